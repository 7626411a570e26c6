package dev.eigendex.eval;

import dev.eigendex.Pixels;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A small change to a picture, which should move its projection little. */
enum Disturbance {
  /** To the right and down by 1/32 of each side, with the edge repeated. */
  TRANSLATION,
  /** A gain that rises from 0.7 at the left edge to 1.3 at the right. */
  LIGHTING,
  /** Gaussian, with a standard deviation of 20 levels. */
  NOISE;

  Pixels applyTo(Pixels picture) {
    int width = picture.width();
    int channels = picture.channels();
    int right = this == TRANSLATION ? Math.max(1, Math.round(width / 32f)) : 0;
    int down = this == TRANSLATION ? Math.max(1, Math.round(picture.height() / 32f)) : 0;
    byte[] in = picture.samples();
    byte[] out = new byte[in.length];
    var random = new SplittableRandom(Arrays.hashCode(in));
    for (int y = 0, at = 0; y < picture.height(); y++) {
      for (int x = 0; x < width; x++) {
        int from = (Math.max(0, y - down) * width + Math.max(0, x - right)) * channels;
        double gain = this == LIGHTING ? 0.7 + 0.6 * x / (width - 1) : 1;
        double noise = this == NOISE ? random.nextGaussian(0, 20) : 0;
        for (int channel = 0; channel < channels; channel++) {
          long level = Math.round((in[from + channel] & 0xff) * gain + noise);
          out[at++] = (byte) Math.clamp(level, 0, 255);
        }
      }
    }
    return new Pixels(width, picture.height(), channels, out);
  }
}
