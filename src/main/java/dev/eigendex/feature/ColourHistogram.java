package dev.eigendex.feature;

import dev.eigendex.eigenspace.Vectors;
import java.util.List;

/** How much a picture has of each colour, anywhere: a soft RGB histogram, with its root taken. */
final class ColourHistogram {
  private static final int LEVELS = 6;
  static final int BINS = LEVELS * LEVELS * LEVELS;

  /** The top level, as a multiple of the picture's brightness. */
  private static final double HEADROOM = 1.4;

  /** Every other row and column is enough for so few bins. */
  private static final int STRIDE = 2;

  private ColourHistogram() {}

  /** Returns a vector of length 1, which does not change with the picture's gain. */
  static float[] of(Planes picture) {
    List<Plane> rgb = picture.rgb();
    float scale = (float) ((LEVELS - 1) / (HEADROOM * brightness(rgb) + 1e-3));
    float[] bins = new float[BINS];
    for (int y = 0; y < picture.grey().height(); y += STRIDE) {
      float[] red = rgb.get(0).rows()[y];
      float[] green = rgb.get(1).rows()[y];
      float[] blue = rgb.get(2).rows()[y];
      for (int x = 0; x < red.length; x += STRIDE) {
        float amount = Planes.coverage(Math.max(red[x], Math.max(green[x], blue[x])));
        if (amount > 0) {
          add(bins, red[x] * scale, green[x] * scale, blue[x] * scale, amount);
        }
      }
    }
    for (int i = 0; i < BINS; i++) {
      bins[i] = (float) Math.sqrt(bins[i]);
    }
    return Vectors.normalise(bins);
  }

  /** The mean of the fourth power, which follows the lit parts more than the shaded ones. */
  private static double brightness(List<Plane> rgb) {
    double sum = 0;
    double area = 1e-3;
    for (int y = 0; y < rgb.getFirst().height(); y += STRIDE) {
      float[] red = rgb.get(0).rows()[y];
      float[] green = rgb.get(1).rows()[y];
      float[] blue = rgb.get(2).rows()[y];
      for (int x = 0; x < red.length; x += STRIDE) {
        float most = Math.max(red[x], Math.max(green[x], blue[x]));
        sum += most * most * most * most;
        area += Planes.coverage(most);
      }
    }
    return Math.sqrt(Math.sqrt(sum / area));
  }

  /** Shares an amount among the eight nearest bins. */
  private static void add(float[] bins, float red, float green, float blue, float amount) {
    int r = Math.min((int) red, LEVELS - 2);
    int g = Math.min((int) green, LEVELS - 2);
    int b = Math.min((int) blue, LEVELS - 2);
    float redder = Math.min(1, red - r);
    float greener = Math.min(1, green - g);
    float bluer = Math.min(1, blue - b);
    for (int corner = 0; corner < 4; corner++) {
      float share =
          amount * (corner < 2 ? 1 - redder : redder) * (corner % 2 == 0 ? 1 - greener : greener);
      int bin = ((r + corner / 2) * LEVELS + g + corner % 2) * LEVELS + b;
      bins[bin] += share * (1 - bluer);
      bins[bin + 1] += share * bluer;
    }
  }
}
