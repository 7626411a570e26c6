package dev.eigendex.image;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.drew.imaging.FileType;
import com.drew.imaging.FileTypeDetector;
import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Outcome;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.spi.ImageReaderSpi;

/** The file formats that can be read, each known by its first bytes. */
public enum Format {
  JPEG("JPEG", "jpeg", "\\xFF\\xD8\\xFF"),
  PNG("PNG", "png", "\\x89PNG"),
  // Text can start with "P5" or "BM" too, so these signatures reach into the header.
  PNM("Netpbm", "pnm", "P[1-6]\\s*(#|\\s\\d+\\s+[\\d#])"),
  PAM("Netpbm", "pam", "P7\\n[A-Z#]"),
  BMP("BMP", "bmp", "BM.{13}\\x00{3}"),
  GIF("GIF", "gif", "GIF8[79]a"),
  TIFF("TIFF", "tiff", "II\\*\\x00|MM\\x00\\*"),
  BIG_TIFF("TIFF", "bigtiff", "II\\+\\x00|MM\\x00\\+"),
  WEBP("WebP", "webp", "RIFF.{4}WEBP");

  private static final int SIGNATURE_BYTES = 48;

  /** Looking a plug-in up costs more than decoding a small picture. */
  private static final Map<Format, ImageReaderSpi> PLUGINS = new ConcurrentHashMap<>();

  private final String title;
  private final String pluginName;
  private final Pattern signature;

  Format(String title, String pluginName, String signature) {
    this.title = title;
    this.pluginName = pluginName;
    this.signature = Pattern.compile(signature, Pattern.DOTALL);
  }

  /** Whether a file's first 64 or more bytes are those of a picture, readable or not. */
  public static boolean isPicture(byte[] head) {
    return !(Outcome.of(() -> of(head)) instanceof Outcome.Failure<Format>(var refusal))
        || refusal.reason() != Reason.NOT_AN_IMAGE;
  }

  static Format of(byte[] file) {
    if (file.length == 0) {
      throw new EigendexException(Reason.UNREADABLE_IMAGE, "the file is empty");
    }
    String head = new String(file, 0, Math.min(file.length, SIGNATURE_BYTES), ISO_8859_1);
    for (Format format : values()) {
      if (format.signature.matcher(head).lookingAt()) {
        return format;
      }
    }
    throw refusal(file, head);
  }

  private static EigendexException refusal(byte[] file, String head) {
    if (head.startsWith("\377\n") || head.startsWith("JXL ", 4)) {
      return unsupported("JPEG XL");
    }
    if (head.startsWith("\377O\377Q") || head.startsWith("jP  ", 4)) {
      return unsupported("JPEG 2000");
    }
    return switch (detect(file)) {
      case Heif -> unsupported("HEIC");
      case Avif -> unsupported("AVIF");
      case Psd -> unsupported("Photoshop");
      case Crw, Crx, Orf, Raf, Rw2 -> unsupported("camera raw");
      default ->
          new EigendexException(
              Reason.NOT_AN_IMAGE, "not a JPEG, PNG, BMP, GIF, TIFF, WebP or Netpbm picture");
    };
  }

  private static FileType detect(byte[] file) {
    try {
      return FileTypeDetector.detectFileType(new ByteArrayInputStream(file));
    } catch (IOException e) {
      return FileType.Unknown;
    }
  }

  private static EigendexException unsupported(String name) {
    return new EigendexException(
        Reason.UNREADABLE_IMAGE, name + " pictures cannot be read; save it as JPEG or PNG");
  }

  ImageReader newReader() throws IOException {
    return PLUGINS.computeIfAbsent(this, Format::findPlugin).createReaderInstance();
  }

  private ImageReaderSpi findPlugin() {
    // ImageIO has only the plug-ins that its first caller's class loader could see.
    if (!ImageIO.getImageReadersByFormatName(WEBP.pluginName).hasNext()) {
      ImageIO.scanForPlugins();
    }
    ImageReader reader = ImageIO.getImageReadersByFormatName(pluginName).next();
    return Objects.requireNonNull(reader.getOriginatingProvider());
  }

  /** Whether a file ends early, in the formats whose plug-ins would not notice. */
  boolean isCutOff(byte[] file) {
    return switch (this) {
      // What follows the pixels can be the orientation.
      case PNG -> new String(file, ISO_8859_1).lastIndexOf("IEND", file.length - 8) < 0;
      case WEBP -> ByteBuffer.wrap(file).order(LITTLE_ENDIAN).getInt(4) > file.length - 8;
      default -> false;
    };
  }

  /** Whether the plug-in can be trusted to decode only a part, or only every nth pixel. */
  boolean decodesInPart() {
    return this == JPEG || this == PNG;
  }

  @Override
  public String toString() {
    return title;
  }
}
