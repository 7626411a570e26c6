package dev.eigendex.image;

import dev.eigendex.Pixels;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorConvertOp;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.Raster;

/** Turns whatever layout a decoder chose into 8-bit grey or sRGB, with transparency as black. */
final class Rasters {
  private static final int OPAQUE = 255;

  private Rasters() {}

  static Pixels toPixels(BufferedImage image) {
    int width = image.getWidth();
    int height = image.getHeight();
    if (image.getType() == BufferedImage.TYPE_BYTE_GRAY) {
      var grey = (byte[]) image.getRaster().getDataElements(0, 0, width, height, null);
      return new Pixels(width, height, 1, grey);
    }
    if (image.getType() == BufferedImage.TYPE_3BYTE_BGR) {
      return new Pixels(width, height, 3, swapRedAndBlue(image));
    }
    Pixels onBlack = flatten(image, 0);
    // A drawing in nothing but black lives in its alpha channel.
    return image.getColorModel().hasAlpha() && Samples.isBlank(onBlack)
        ? flatten(image, 255)
        : onBlack;
  }

  private static byte[] swapRedAndBlue(BufferedImage image) {
    byte[] samples = ((DataBufferByte) image.getRaster().getDataBuffer()).getData();
    for (int i = 0; i < samples.length; i += 3) {
      byte blue = samples[i];
      samples[i] = samples[i + 2];
      samples[i + 2] = blue;
    }
    return samples;
  }

  private static Pixels flatten(BufferedImage image, int backdrop) {
    int width = image.getWidth();
    int channels = isGrey(image.getColorModel()) ? 1 : 3;
    Rows rows = rows(image);
    int[] row = new int[width];
    byte[] out = new byte[width * image.getHeight() * channels];
    for (int y = 0, at = 0; y < image.getHeight(); y++) {
      rows.read(y, row);
      for (int argb : row) {
        int alpha = argb >>> 24;
        for (int shift = 8 * (channels - 1); shift >= 0; shift -= 8) {
          int sample = (argb >> shift) & 0xff;
          out[at++] = (byte) ((sample * alpha + backdrop * (OPAQUE - alpha) + 127) / OPAQUE);
        }
      }
    }
    return new Pixels(width, image.getHeight(), channels, out);
  }

  /** Reads one row as packed ARGB. */
  private interface Rows {
    void read(int y, int[] argb);
  }

  private static Rows rows(BufferedImage image) {
    ColorModel model = image.getColorModel();
    ColorSpace space = model.getColorSpace();
    if (model instanceof ComponentColorModel && (isGrey(model) || space.isCS_sRGB())) {
      return storedSamples(image);
    }
    BufferedImage rgb =
        space instanceof ICC_ColorSpace && !space.isCS_sRGB() ? toSrgb(image) : image;
    return (y, argb) -> rgb.getRGB(0, y, argb.length, 1, argb, 0, argb.length);
  }

  private static BufferedImage toSrgb(BufferedImage image) {
    var rgb = new BufferedImage(image.getWidth(), image.getHeight(), BufferedImage.TYPE_INT_ARGB);
    return new ColorConvertOp(null).filter(image, rgb);
  }

  /** Java takes grey to be linear, and getRGB would bend it through a gamma curve. */
  private static Rows storedSamples(BufferedImage image) {
    ColorModel model = image.getColorModel();
    Raster raster = image.getRaster();
    int bands = raster.getNumBands();
    int colours = model.getNumColorComponents();
    int green = colours == 1 ? 0 : 1;
    float toColour = 255 / white(image);
    float toAlpha = 255 / fullScale(model);
    float[] samples = new float[image.getWidth() * bands];
    return (y, argb) -> {
      raster.getPixels(0, y, argb.length, 1, samples);
      for (int x = 0, i = 0; x < argb.length; x++, i += bands) {
        int alpha = model.hasAlpha() ? level(samples[i + colours] * toAlpha) : OPAQUE;
        float scale = model.isAlphaPremultiplied() ? toColour * OPAQUE / alpha : toColour;
        argb[x] =
            alpha << 24
                | level(samples[i] * scale) << 16
                | level(samples[i + green] * scale) << 8
                | level(samples[i + 2 * green] * scale);
      }
    };
  }

  private static float fullScale(ColorModel model) {
    return switch (model.getTransferType()) {
      case DataBuffer.TYPE_FLOAT, DataBuffer.TYPE_DOUBLE -> 1;
      case DataBuffer.TYPE_SHORT -> Short.MAX_VALUE;
      default -> (1L << model.getComponentSize(0)) - 1;
    };
  }

  /**
   * The sample that stands for white. Cameras store 10 or 12 bits in 16, and scientific programs
   * any range in 32: by their full scale such pictures would be all but blank.
   */
  private static float white(BufferedImage image) {
    ColorModel model = image.getColorModel();
    float full = fullScale(model);
    if (model.getTransferType() == DataBuffer.TYPE_BYTE) {
      return full;
    }
    float peak = 0;
    float[] row = new float[image.getWidth()];
    for (int y = 0; y < image.getHeight(); y++) {
      for (int band = 0; band < model.getNumColorComponents(); band++) {
        for (float sample : image.getRaster().getSamples(0, y, row.length, 1, band, row)) {
          peak = sample > peak && Float.isFinite(sample) ? sample : peak;
        }
      }
    }
    return peak > full || peak < full / 16 ? Math.max(peak, Float.MIN_NORMAL) : full;
  }

  private static int level(float value) {
    return Math.clamp((int) (value + 0.5f), 0, 255);
  }

  private static boolean isGrey(ColorModel model) {
    return model.getColorSpace().getType() == ColorSpace.TYPE_GRAY;
  }
}
