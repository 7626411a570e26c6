package dev.eigendex.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Works around the Netpbm plug-in, which scales samples as signed numbers and so garbles the bright
 * ones when a file's maximum is from 128 to 254, or from 32768 to 65534.
 */
final class Netpbm {
  private static final int HEADER_BYTES = 4096;
  private static final String GAP = "(?:\\s|#[^\\r\\n]*+)++";
  private static final Pattern MAXIMUM =
      Pattern.compile(
          "(?:P[2356]"
              + GAP
              + "\\d++"
              + GAP
              + "\\d++"
              + GAP
              + "|P7(?s:.*?)\\nMAXVAL\\s++)(\\d{1,5})\\s");

  private Netpbm() {}

  /**
   * Returns such a file as one that claims the full range, which the plug-in leaves unscaled. The
   * picture comes out darker, by at most half, and recognition ignores gain.
   */
  static byte[] withSafeMaximum(byte[] file) {
    Matcher header =
        MAXIMUM.matcher(new String(file, 0, Math.min(file.length, HEADER_BYTES), ISO_8859_1));
    int maximum = header.lookingAt() ? Integer.parseInt(header.group(1)) : 0;
    int full = maximum <= 0xff ? 0xff : 0xffff;
    if (maximum <= full / 2 || maximum >= full) {
      return file;
    }
    byte[] digits = Integer.toString(full).getBytes(ISO_8859_1);
    byte[] patched = file.clone();
    System.arraycopy(digits, 0, patched, header.end(1) - digits.length, digits.length);
    return patched;
  }
}
