package dev.eigendex.image;

import dev.eigendex.Pixels;
import java.util.Arrays;

/** Shrinks by area averaging: every source pixel counts, so fine patterns do not alias. */
final class Resampler {
  private Resampler() {}

  /** Shrinks, keeping the proportions, until no side is longer than {@code maxSide}. */
  static Pixels shrink(Pixels source, int maxSide) {
    double scale = (double) maxSide / Math.max(source.width(), source.height());
    if (scale >= 1) {
      return source;
    }
    int width = (int) Math.max(1, Math.round(source.width() * scale));
    int height = (int) Math.max(1, Math.round(source.height() * scale));
    int channels = source.channels();
    int stride = source.width() * channels;
    double tall = (double) source.height() / height;
    double wide = (double) source.width() / width;
    byte[] in = source.samples();
    byte[] out = new byte[width * height * channels];
    float[] band = new float[stride];
    for (int y = 0; y < height; y++) {
      Arrays.fill(band, 0);
      for (int row = (int) (y * tall); row < Math.min((y + 1) * tall, source.height()); row++) {
        float weight = share(row, y, tall);
        for (int i = 0, start = row * stride; i < stride; i++) {
          band[i] += weight * (in[start + i] & 0xff);
        }
      }
      for (int x = 0; x < width; x++) {
        for (int channel = 0; channel < channels; channel++) {
          float sum = 0;
          for (int at = (int) (x * wide); at < Math.min((x + 1) * wide, source.width()); at++) {
            sum += share(at, x, wide) * band[at * channels + channel];
          }
          out[(y * width + x) * channels + channel] = (byte) Math.round(sum);
        }
      }
    }
    return new Pixels(width, height, channels, out);
  }

  /** How much of a target pixel, which spans {@code span} source pixels, one of them covers. */
  private static float share(int source, int target, double span) {
    return (float)
        ((Math.min(source + 1, (target + 1) * span) - Math.max(source, target * span)) / span);
  }
}
