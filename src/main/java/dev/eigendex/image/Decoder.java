package dev.eigendex.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Limits;
import dev.eigendex.Pixels;
import java.awt.Rectangle;
import java.awt.image.DataBuffer;
import java.io.EOFException;
import java.io.IOException;
import java.util.Iterator;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import org.jspecify.annotations.Nullable;

/** One pass of an ImageIO plug-in over a file, with every way it can fail made a clear error. */
final class Decoder implements AutoCloseable {
  /** Real files have about ten scans. Each costs a pass over the picture, however short it is. */
  private static final int MOST_SCANS = 64;

  /** The plug-in keeps several arrays of ints for every 4x4 block of a lossy WebP frame. */
  private static final int LOSSY_WEBP_BYTES_PER_PIXEL = 80;

  private static final Pattern LOSSY_WEBP_FRAME =
      Pattern.compile("VP8 .{10}(.)(.)(.)(.)", Pattern.DOTALL);

  private final Format format;
  private final byte[] file;
  private final FileInput input;
  private ImageReader reader;

  Decoder(Format format, byte[] file) {
    this.format = format;
    this.file = file;
    reader = attempt(format::newReader);
    boolean netpbm = format == Format.PNM || format == Format.PAM;
    input = new FileInput(netpbm ? Netpbm.withSafeMaximum(file) : file);
    reader.setInput(input, false, true);
    if (format == Format.TIFF && attempt(this::holdsFloats)) {
      reader = jdkReader(reader);
    }
    reader.addIIOReadWarningListener((_, warning) -> refuseIfDataIsLost(warning));
  }

  private boolean holdsFloats() throws IOException {
    return reader.getImageTypes(0).next().getSampleModel().getDataType() == DataBuffer.TYPE_FLOAT;
  }

  /** TwelveMonkeys clips floating-point samples to 1, and scientific pictures go far past it. */
  private ImageReader jdkReader(ImageReader plugin) {
    Iterator<ImageReader> readers = ImageIO.getImageReadersByFormatName("tiff");
    ImageReader jdk = readers.next();
    while (jdk.getClass().getModule() != ImageIO.class.getModule()) {
      jdk = readers.next();
    }
    plugin.dispose();
    jdk.setInput(new FileInput(file), false, true);
    return jdk;
  }

  /** The stored size, from the header alone. */
  Area bounds() {
    Area bounds = attempt(() -> new Area(0, 0, reader.getWidth(0), reader.getHeight(0)));
    if (bounds.width() <= 0 || bounds.height() <= 0) {
      throw damaged("its size is " + bounds.width() + "x" + bounds.height(), null);
    }
    Limits.require(bounds.pixels(), Limits.IMAGE_PIXELS, "pixels in an image");
    if (format.isCutOff(file)) {
      throw cutOff(null);
    }
    return bounds;
  }

  /** About the most memory that decoding this many of its pixels takes. */
  long cost(long pixels) {
    int bits = attempt(() -> reader.getImageTypes(0).next().getColorModel().getPixelSize());
    long bytes = pixels * (Math.ceilDiv(bits, 8) + 3);
    if (format == Format.WEBP) {
      // A frame states its own size, which need not be that of the header.
      Matcher frame = LOSSY_WEBP_FRAME.matcher(new String(file, ISO_8859_1));
      bytes += 4 * pixels;
      if (frame.find()) {
        bytes += frameSide(frame, 1) * frameSide(frame, 3) * LOSSY_WEBP_BYTES_PER_PIXEL;
      }
    }
    return bytes;
  }

  private static long frameSide(Matcher frame, int group) {
    return (frame.group(group).charAt(0) | frame.group(group + 1).charAt(0) << 8) & 0x3fff;
  }

  Pixels readAll() {
    return read(reader.getDefaultReadParam());
  }

  /** Reads every nth pixel of an area. */
  Pixels read(Area area, int stepX, int stepY) {
    ImageReadParam part = reader.getDefaultReadParam();
    part.setSourceRegion(new Rectangle(area.x(), area.y(), area.width(), area.height()));
    part.setSourceSubsampling(stepX, stepY, 0, 0);
    return read(part);
  }

  private Pixels read(ImageReadParam part) {
    if (format == Format.JPEG) {
      part.setSourceProgressivePasses(0, MOST_SCANS);
    } else if (format == Format.WEBP || format == Format.TIFF || format == Format.BIG_TIFF) {
      // These plug-ins take a file that is very short for its pixels to be forged, though a
      // drawing on a plain background does compress that well. The budget guards memory instead.
      input.hideLength();
    }
    return attempt(() -> Rasters.toPixels(reader.read(0, part)));
  }

  /** The JPEG decoder only warns of missing data, and goes on to fill the rest with grey. */
  private void refuseIfDataIsLost(String warning) {
    if (warning.startsWith("Truncated")) {
      throw cutOff(null);
    }
    if (warning.startsWith("Corrupt JPEG data") && !warning.contains("extraneous bytes")) {
      throw damaged(warning, null);
    }
  }

  private interface Step<T> {
    T run() throws IOException;
  }

  private <T> T attempt(Step<T> step) {
    try {
      return step.run();
    } catch (EigendexException e) {
      throw e;
    } catch (IOException | RuntimeException | AssertionError | StackOverflowError e) {
      // The plug-ins meet bad data with any of these.
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw switch (cause) {
        case EigendexException refusal -> refusal;
        case EOFException _ -> cutOff(e);
        case IOException _ -> damaged(Objects.toString(cause.getMessage(), "bad data"), e);
        default -> damaged("its data does not fit its header", e);
      };
    } catch (OutOfMemoryError e) {
      throw new EigendexException(
          Reason.OUT_OF_MEMORY, "the " + format + " file asks for more memory than is free", e);
    }
  }

  private EigendexException cutOff(@Nullable Throwable cause) {
    return new EigendexException(
        Reason.UNREADABLE_IMAGE,
        "the %s file is cut off after %d bytes".formatted(format, file.length),
        cause);
  }

  private EigendexException damaged(String detail, @Nullable Throwable cause) {
    // A plug-in may quote bytes of the file.
    String printable = detail.replaceAll("[^ -~]", "?");
    return new EigendexException(
        Reason.UNREADABLE_IMAGE,
        "the %s file is damaged or of an unsupported kind: %.160s".formatted(format, printable),
        cause);
  }

  @Override
  public void close() {
    reader.dispose();
  }
}
