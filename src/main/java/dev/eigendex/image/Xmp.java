package dev.eigendex.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.adobe.internal.xmp.XMPConst;
import com.adobe.internal.xmp.XMPException;
import com.adobe.internal.xmp.XMPMetaFactory;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;

/** Reads the orientation in an XMP packet. */
final class Xmp {
  /** Parsing costs more than decoding a small picture, so it waits for a sign of a turn. */
  private static final Pattern TURNED =
      Pattern.compile(":Orientation(?:\\s*+=\\s*+[\"']|[^<>]{0,200}+>)\\s*+[2-8]");

  private Xmp() {}

  /** As the value of the EXIF tag, or 0. */
  static int orientation(byte[] packet) {
    String text = new String(packet, ISO_8859_1);
    if (!TURNED.matcher(text).find()) {
      return 0;
    }
    try {
      // Some writers end the packet with a zero, which XML does not allow.
      byte[] xml = Arrays.copyOf(packet, text.lastIndexOf('>') + 1);
      return Objects.requireNonNullElse(
          XMPMetaFactory.parseFromBuffer(xml).getPropertyInteger(XMPConst.NS_TIFF, "Orientation"),
          0);
    } catch (XMPException | RuntimeException | StackOverflowError e) {
      // Viewers show a picture with damaged metadata as it is stored.
      return 0;
    }
  }
}
