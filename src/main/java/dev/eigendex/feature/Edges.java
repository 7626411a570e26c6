package dev.eigendex.feature;

import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.simd.Products;

/** How strongly edges run in each of eight directions, in each cell of a grid. */
final class Edges {
  static final int DIRECTIONS = 8;

  /** The side of the grid in which all features are laid out, one row of cells for each measure. */
  static final int GRID = 6;

  private static final float ROOT_TWO = (float) Math.sqrt(2);

  private Edges() {}

  /** Measures on a grid {@code fineness} times as fine as {@link #GRID}. The length is 1. */
  static float[] of(Plane plane, int fineness) {
    float[][] across = plane.slopeAcross().rows();
    float[][] down = plane.slopeDown().rows();
    int cells = GRID * fineness;
    float[] vector = new float[DIRECTIONS * cells * cells];
    float[][] strength = Products.zeros(plane.height(), plane.width());
    for (int direction = 0; direction < DIRECTIONS; direction++) {
      for (int y = 0; y < strength.length; y++) {
        share(direction, across[y], down[y], strength[y]);
      }
      // The root keeps a few strong edges from outweighing the rest.
      float[][] pooled = new Plane(strength).pool(cells).sqrt().rows();
      for (int y = 0; y < cells; y++) {
        for (int x = 0; x < cells; x++) {
          int measure = (direction * fineness + y % fineness) * fineness + x % fineness;
          vector[(measure * GRID + y / fineness) * GRID + x / fineness] = pooled[y][x];
        }
      }
    }
    return Vectors.normalise(vector);
  }

  /**
   * Splits each gradient between the axis and the diagonal on either side of it. That takes no
   * arctangent, and maxima written with absolute values become SIMD instructions.
   */
  private static void share(int direction, float[] across, float[] down, float[] out) {
    float signX = direction < 4 ? 1 : -1;
    if (direction % 2 == 0) {
      float[] along = direction % 4 == 0 ? across : down;
      float[] athwart = direction % 4 == 0 ? down : across;
      for (int x = 0; x < out.length; x++) {
        float excess = signX * along[x] - Math.abs(athwart[x]);
        out[x] = excess + Math.abs(excess);
      }
    } else {
      float signY = direction % 4 == 1 ? signX : -signX;
      for (int x = 0; x < out.length; x++) {
        float a = signX * across[x];
        float b = signY * down[x];
        float least = (a + b - Math.abs(a - b)) * (ROOT_TWO / 2);
        out[x] = least + Math.abs(least);
      }
    }
  }
}
