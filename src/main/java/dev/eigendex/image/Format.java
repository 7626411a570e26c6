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
import java.util.regex.Pattern;

/** The file formats that can be read, each known by its first bytes. */
public enum Format {
  JPEG("JPEG", "\\xFF\\xD8\\xFF"),
  PNG("PNG", "\\x89PNG"),
  // Text can start with "P5" or "BM" too, so these signatures reach into the header.
  NETPBM("Netpbm", "P[1-6]\\s*(#|\\s\\d+(\\s+\\d|\\s*#))|P7\\r?\\n[A-Z#]"),
  BMP("BMP", "BM.{13}\\x00{3}"),
  GIF("GIF", "GIF8[79]a"),
  TIFF("TIFF", "II[*+]\\x00|MM\\x00[*+]"),
  WEBP("WebP", "RIFF.{4}WEBP");

  private static final int SIGNATURE_BYTES = 48;
  private static final String CONVERT = "convert it to JPEG or PNG";

  private final String title;
  private final Pattern signature;

  Format(String title, String signature) {
    this.title = title;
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
      return unsupported("JPEG XL", CONVERT);
    }
    if (head.startsWith("\377O\377Q") || head.startsWith("jP  ", 4)) {
      return unsupported("JPEG 2000", CONVERT);
    }
    if (head.startsWith("ftypavis", 4)) {
      return unsupported("AVIF", CONVERT);
    }
    if (head.startsWith("FOVb") || head.startsWith("\0MRM")) {
      return cameraRaw();
    }
    return switch (detect(file)) {
      // Not a picture, so that a folder import still skips documents, many of which are zip files.
      case Zip ->
          new EigendexException(
              Reason.NOT_AN_IMAGE,
              "a zip archive is not a picture; unpack it, and give the folder or its pictures");
      case Heif -> unsupported("HEIC", CONVERT);
      case Avif -> unsupported("AVIF", CONVERT);
      case Psd -> unsupported("Photoshop", CONVERT);
      case Crw, Crx, Orf, Raf, Rw2 -> cameraRaw();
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

  static EigendexException cameraRaw() {
    return unsupported("camera raw", "export it as JPEG or PNG from a photo editor");
  }

  static EigendexException unsupported(String kind, String remedy) {
    return new EigendexException(
        Reason.UNREADABLE_IMAGE, kind + " pictures cannot be read; " + remedy);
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
