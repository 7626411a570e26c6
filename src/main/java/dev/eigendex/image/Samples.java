package dev.eigendex.image;

import dev.eigendex.Pixels;
import java.util.Arrays;

/** Tests and conversions on all the samples of a picture. */
public final class Samples {
  private Samples() {}

  /** Whether every pixel is the same. */
  public static boolean isBlank(Pixels pixels) {
    byte[] samples = pixels.samples();
    int step = pixels.channels();
    return Arrays.equals(samples, step, samples.length, samples, 0, samples.length - step);
  }

  static Pixels grey(Pixels pixels) {
    if (pixels.channels() == 1) {
      return pixels;
    }
    byte[] rgb = pixels.samples();
    byte[] grey = new byte[rgb.length / 3];
    for (int i = 0; i < grey.length; i++) {
      int luma =
          77 * (rgb[3 * i] & 0xff) + 150 * (rgb[3 * i + 1] & 0xff) + 29 * (rgb[3 * i + 2] & 0xff);
      grey[i] = (byte) (luma >> 8);
    }
    return new Pixels(pixels.width(), pixels.height(), 1, grey);
  }

  /** Keeps one channel of three that are equal throughout. */
  static Pixels greyIfColourless(Pixels pixels) {
    if (pixels.channels() == 1) {
      return pixels;
    }
    byte[] rgb = pixels.samples();
    for (int i = 0; i < rgb.length; i += 3) {
      if (rgb[i] != rgb[i + 1] || rgb[i] != rgb[i + 2]) {
        return pixels;
      }
    }
    return grey(pixels);
  }
}
