package dev.eigendex.image;

import dev.eigendex.Pixels;
import java.util.Arrays;

/** Shrinks by area averaging: every source pixel counts, so fine patterns do not alias. */
final class Resampler {
  private Resampler() {}

  /** Cuts an area out and shrinks it, in proportion, until no side is longer than maxSide. */
  static Pixels shrink(Pixels source, Area area, int maxSide) {
    return resize(
        source, area, fit(area.width(), area, maxSide), fit(area.height(), area, maxSide));
  }

  /** What {@link #shrink} makes of one side of an area. A thin strip stays thick enough to use. */
  static int fit(int side, Area area, int maxSide) {
    long scaled = Math.round((double) side * maxSide / area.longerSide());
    return (int) Math.min(side, Math.max(Masters.LEAST_SIDE, scaled));
  }

  static Pixels resize(Pixels source, Area area, int width, int height) {
    if (area.equals(new Area(0, 0, width, height))
        && width == source.width()
        && height == source.height()) {
      return source;
    }
    int channels = source.channels();
    if (width == area.width() && height == area.height()) {
      return copy(source, area);
    }
    Taps[] rows = Taps.along(area.height(), height);
    Taps[] columns = Taps.along(area.width(), width);
    byte[] out = new byte[width * height * channels];
    float[] band = new float[area.width() * channels];
    for (int y = 0; y < height; y++) {
      Arrays.fill(band, 0);
      float[] weights = rows[y].weights;
      for (int tap = 0; tap < weights.length; tap++) {
        int row = area.y() + rows[y].first + tap;
        add(source.samples(), (row * source.width() + area.x()) * channels, weights[tap], band);
      }
      if (channels == 1) {
        narrowGrey(band, columns, out, y * width);
      } else {
        narrowColour(band, columns, out, y * width * channels);
      }
    }
    return new Pixels(width, height, channels, out);
  }

  private static Pixels copy(Pixels source, Area area) {
    int stride = area.width() * source.channels();
    byte[] out = new byte[stride * area.height()];
    for (int y = 0; y < area.height(); y++) {
      int start = ((area.y() + y) * source.width() + area.x()) * source.channels();
      System.arraycopy(source.samples(), start, out, y * stride, stride);
    }
    return new Pixels(area.width(), area.height(), source.channels(), out);
  }

  private static void add(byte[] samples, int start, float weight, float[] band) {
    for (int i = 0; i < band.length; i++) {
      band[i] += weight * (samples[start + i] & 0xff);
    }
  }

  private static void narrowGrey(float[] band, Taps[] columns, byte[] out, int at) {
    for (Taps column : columns) {
      float sum = 0.5f;
      int i = column.first;
      for (float weight : column.weights) {
        sum += weight * band[i++];
      }
      out[at++] = (byte) (int) sum;
    }
  }

  private static void narrowColour(float[] band, Taps[] columns, byte[] out, int at) {
    for (Taps column : columns) {
      float red = 0.5f;
      float green = 0.5f;
      float blue = 0.5f;
      int i = column.first * 3;
      for (float weight : column.weights) {
        red += weight * band[i];
        green += weight * band[i + 1];
        blue += weight * band[i + 2];
        i += 3;
      }
      out[at] = (byte) (int) red;
      out[at + 1] = (byte) (int) green;
      out[at + 2] = (byte) (int) blue;
      at += 3;
    }
  }

  /** The source pixels under one target pixel, with the share of it that each covers. */
  private record Taps(int first, float[] weights) {
    static Taps[] along(int sources, int targets) {
      Taps[] all = new Taps[targets];
      for (int target = 0; target < targets; target++) {
        // In these units a source pixel is `targets` long, and a target pixel `sources`.
        long from = (long) target * sources;
        long to = from + sources;
        int first = (int) (from / targets);
        float[] weights = new float[(int) Math.ceilDiv(to, targets) - first];
        for (int tap = 0; tap < weights.length; tap++) {
          long start = (long) (first + tap) * targets;
          weights[tap] = (float) (Math.min(to, start + targets) - Math.max(from, start)) / sources;
        }
        all[target] = new Taps(first, weights);
      }
      return all;
    }
  }
}
