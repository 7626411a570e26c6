package dev.eigendex.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Limits;
import dev.eigendex.Pixels;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  /** The JPEG decoder gives only its first warning, so after any of these a loss is not told. */
  private static final Pattern JPEG_WARNING =
      Pattern.compile("Corrupt JPEG|Invalid SOS|Inconsistent progression|Unknown Adobe");

  private final Format format;
  private final byte[] file;
  private final @Nullable Tiff tiff;
  private final boolean lacksEndMarker;
  private final FileInput input;
  private final ImageReader reader;

  Decoder(Format format, byte[] file) {
    this.format = format;
    this.file = file;
    tiff = format == Format.TIFF ? attempt(() -> new Tiff(file)) : null;
    byte[] ended = format == Format.JPEG ? Jpeg.withEndMarker(file) : file;
    lacksEndMarker = !Arrays.equals(ended, file);
    input = new FileInput(format == Format.JPEG ? Jpeg.withUsualHeader(ended) : file);
    reader = attempt(() -> Plugins.newReader(format, file));
    reader.setInput(input, false, true);
    reader.addIIOReadWarningListener((_, warning) -> refuseIfDataIsLost(warning));
  }

  Orientation orientation() {
    return tiff == null ? OrientationTags.read(format, file) : tiff.orientation();
  }

  /** The stored size, from the header alone. */
  Area bounds() {
    Area bounds =
        attempt(
            () ->
                format == Format.GIF
                    ? Gif.canvas(file, reader)
                    : new Area(0, 0, reader.getWidth(0), reader.getHeight(0)));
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
    if (format == Format.GIF) {
      bytes += 4 * pixels; // The canvas.
    } else if (attempt(() -> tiff != null && tiff.needsFloats(reader))) {
      bytes += pixels * bits / 8; // The plug-in copies a bare raster.
    } else if (format == Format.WEBP) {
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
    } else if (format == Format.WEBP || format == Format.TIFF) {
      // These plug-ins take a file that is very short for its pixels to be forged, though a
      // drawing on a plain background does compress that well. The budget guards memory instead.
      input.hideLength();
    }
    return attempt(() -> Rasters.toPixels(decode(part)));
  }

  private BufferedImage decode(ImageReadParam part) throws IOException {
    if (tiff != null && tiff.needsFloats(reader)) {
      return tiff.readFloats(reader);
    }
    return format == Format.GIF ? Gif.read(file, reader) : reader.read(0, part);
  }

  /** The JPEG decoder only warns of missing data, and goes on to fill the rest with grey. */
  private void refuseIfDataIsLost(String warning) {
    boolean padding = warning.endsWith("extraneous bytes before marker 0xd9");
    if (warning.startsWith("Truncated")
        || (lacksEndMarker && !padding && JPEG_WARNING.matcher(warning).lookingAt())) {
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
