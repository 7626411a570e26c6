package dev.eigendex.feature;

import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.simd.Products;
import java.nio.FloatBuffer;

/**
 * Histograms of oriented gradients: how strongly edges run in each direction, in a grid's cells.
 */
final class Hog {
  static final int DIRECTIONS = 8;

  private static final float ROOT_TWO = (float) Math.sqrt(2);

  private Hog() {}

  /** Returns a vector of length 1. */
  static float[] of(Plane plane, int columns, int rows) {
    Plane across = plane.slopeAcross();
    Plane down = plane.slopeDown();
    FloatBuffer vector = FloatBuffer.allocate(DIRECTIONS * columns * rows);
    Plane strength = new Plane(Products.zeros(plane.height(), plane.width()));
    for (int direction = 0; direction < DIRECTIONS; direction++) {
      strength(direction, across, down, strength);
      // The root keeps a few strong edges from outweighing the rest.
      vector.put(strength.pool(columns, rows).sqrt().flat());
    }
    return Vectors.normalise(vector.array());
  }

  /** The direction that one becomes when up and down are swapped. */
  static int flipped(int direction) {
    return 3 * direction % DIRECTIONS;
  }

  /** Writes the part of each gradient that falls to one direction. */
  static void strength(int direction, Plane across, Plane down, Plane out) {
    for (int y = 0; y < out.height(); y++) {
      share(direction, across.rows()[y], down.rows()[y], out.rows()[y]);
    }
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
