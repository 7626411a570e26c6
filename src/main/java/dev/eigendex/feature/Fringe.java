package dev.eigendex.feature;

import dev.eigendex.Pixels;
import java.util.Arrays;

/**
 * The outermost rows and columns of a cropped object. They keep some of the table's colour, which
 * shows as a line if the object lies square to the picture, and so would make its angle count.
 */
final class Fringe {
  /** A smaller object cannot spare them. */
  private static final int LEAST_SIDE = 8;

  private Fringe() {}

  static Pixels removed(Pixels master) {
    byte[] samples = master.samples().clone();
    int channels = master.channels();
    int stride = master.width() * channels;
    byte[] black = new byte[stride];
    int top = master.height();
    int bottom = -1;
    int left = stride;
    int right = -1;
    for (int y = 0, start = 0; y < master.height(); y++, start += stride) {
      int first = Arrays.mismatch(samples, start, start + stride, black, 0, stride);
      if (first >= 0) {
        int last = stride - 1;
        while (last > right && samples[start + last] == 0) {
          last--;
        }
        top = Math.min(top, y);
        bottom = y;
        left = Math.min(left, first);
        right = last;
      }
    }
    if (Math.min(bottom - top, (right - left) / channels) < LEAST_SIDE) {
      return master;
    }
    System.arraycopy(black, 0, samples, top * stride, stride);
    System.arraycopy(black, 0, samples, bottom * stride, stride);
    for (int start = top * stride; start < bottom * stride; start += stride) {
      System.arraycopy(black, 0, samples, start + left - left % channels, channels);
      System.arraycopy(black, 0, samples, start + right - right % channels, channels);
    }
    return new Pixels(master.width(), master.height(), channels, samples);
  }
}
