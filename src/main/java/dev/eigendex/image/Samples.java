package dev.eigendex.image;

import dev.eigendex.Pixels;
import java.util.Arrays;

/** Small questions and conversions on whole pictures. */
final class Samples {
  private Samples() {}

  /** Whether every pixel is the same. */
  static boolean isBlank(Pixels pixels) {
    byte[] samples = pixels.samples();
    int step = pixels.channels();
    return Arrays.equals(samples, step, samples.length, samples, 0, samples.length - step);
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
    byte[] grey = new byte[rgb.length / 3];
    for (int i = 0; i < grey.length; i++) {
      grey[i] = rgb[3 * i];
    }
    return new Pixels(pixels.width(), pixels.height(), 1, grey);
  }
}
