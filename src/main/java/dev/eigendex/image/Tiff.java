package dev.eigendex.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.SampleModel;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import javax.imageio.ImageReader;
import org.jspecify.annotations.Nullable;

/** The tags of a TIFF's first directory that the plug-in ignores. */
final class Tiff {
  private static final int DNG_VERSION = 50706;
  private static final int WHITE_IS_ZERO = 0;
  private static final int UNSIGNED = 1;

  /** The photometric interpretations of a colour filter array, and of linear raw. */
  private static final Set<Integer> SENSOR_COLOURS = Set.of(32803, 34892);

  /** The compressions of Sony, Epson, Samsung, Nikon, Kodak and Pentax. */
  private static final Set<Integer> RAW_COMPRESSIONS =
      Set.of(32767, 32769, 32770, 32772, 34713, 65000, 65535);

  /** What Canon and Phase One write after TIFF's header. */
  private static final Pattern RAW_SIGNATURE =
      Pattern.compile("(?s).{8}(CR\\x02\\x00|IIII.waR|MMMMRaw)");

  private final Directory tags;

  /** Refuses camera raw, whose first picture is mostly a small preview. */
  Tiff(byte[] file) throws IOException {
    if (RAW_SIGNATURE
        .matcher(new String(file, 0, Math.min(file.length, 16), ISO_8859_1))
        .lookingAt()) {
      throw Format.cameraRaw();
    }
    var pages = (CompoundDirectory) new TIFFReader().read(new FileInput(file));
    tags = pages.getDirectory(0);
    boolean preview = (number(tags, TIFF.TAG_SUBFILE_TYPE, 0) & 1) != 0;
    if (value(tags, DNG_VERSION) != null || (preview && value(tags, TIFF.TAG_SUB_IFD) != null)) {
      throw Format.cameraRaw();
    }
    for (int page = 0; page < pages.directoryCount(); page++) {
      if (holdsSensorData(pages.getDirectory(page))) {
        throw Format.cameraRaw();
      }
    }
  }

  private static boolean holdsSensorData(@Nullable Object value) {
    return switch (value) {
      case Object[] several -> Arrays.stream(several).anyMatch(Tiff::holdsSensorData);
      case Directory tags ->
          SENSOR_COLOURS.contains(number(tags, TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 0))
              || RAW_COMPRESSIONS.contains(number(tags, TIFF.TAG_COMPRESSION, 0))
              || holdsSensorData(value(tags, TIFF.TAG_SUB_IFD));
      case null, default -> false;
    };
  }

  Orientation orientation() {
    int tag = number(tags, TIFF.TAG_ORIENTATION, 0);
    return Orientation.ofTag(
        Orientation.isTag(tag)
            ? tag
            : switch (value(tags, TIFF.TAG_XMP)) {
              case byte[] packet -> Xmp.orientation(packet);
              case String packet -> Xmp.orientation(packet.getBytes(UTF_8));
              case null, default -> 0;
            });
  }

  /**
   * Whether the samples are floats, or unsigned integers of 32 bits, which Java takes as signed.
   */
  boolean needsFloats(ImageReader reader) throws IOException {
    SampleModel samples = reader.getRawImageType(0).getSampleModel();
    return switch (samples.getDataType()) {
      case DataBuffer.TYPE_FLOAT, DataBuffer.TYPE_DOUBLE -> true;
      case DataBuffer.TYPE_INT ->
          samples.getSampleSize(0) == 32
              && number(tags, TIFF.TAG_SAMPLE_FORMAT, UNSIGNED) == UNSIGNED;
      default -> false;
    };
  }

  /** The plug-in clips floats to 1 except in a bare raster, and scientific ones go far past it. */
  BufferedImage readFloats(ImageReader reader) throws IOException {
    ColorModel stored = reader.getRawImageType(0).getColorModel();
    Raster raster = reader.readRaster(0, null);
    boolean integers = raster.getTransferType() == DataBuffer.TYPE_INT;
    boolean inverted = number(tags, TIFF.TAG_PHOTOMETRIC_INTERPRETATION, -1) == WHITE_IS_ZERO;
    var model =
        new ComponentColorModel(
            stored.getColorSpace(),
            stored.hasAlpha(),
            stored.isAlphaPremultiplied(),
            stored.getTransparency(),
            DataBuffer.TYPE_FLOAT);
    WritableRaster floats =
        model.createCompatibleWritableRaster(raster.getWidth(), raster.getHeight());
    double[] row = new double[raster.getWidth()];
    for (int y = 0; y < raster.getHeight(); y++) {
      for (int band = 0; band < floats.getNumBands(); band++) {
        raster.getSamples(0, y, row.length, 1, band, row);
        for (int x = 0; x < row.length; x++) {
          double sample = integers ? Integer.toUnsignedLong((int) row[x]) * 0x1p-32 : row[x];
          row[x] = inverted && band == 0 ? 1 - sample : sample;
        }
        floats.setSamples(0, y, row.length, 1, band, row);
      }
    }
    return new BufferedImage(model, floats, model.isAlphaPremultiplied(), null);
  }

  private static int number(Directory tags, int tag, int otherwise) {
    return switch (value(tags, tag)) {
      case Number number -> number.intValue();
      case int[] oneForEachChannel when oneForEachChannel.length > 0 -> oneForEachChannel[0];
      case null, default -> otherwise;
    };
  }

  private static @Nullable Object value(Directory tags, int tag) {
    Entry entry = tags.getEntryById(tag);
    return entry == null ? null : entry.getValue();
  }
}
