package dev.eigendex.index;

import dev.eigendex.simd.Distances;

/**
 * Where a tree's points lie. Its bounds work on offsets from the centre, which keeps them precise
 * far from the origin.
 *
 * @param spans the greatest offset in each coordinate
 * @param radius the length of the greatest offset
 */
record Extent(float[] centre, float[] spans, double radius) {
  /** Covers whatever float arithmetic loses to underflow. */
  private static final double TINY = 1e-24;

  static Extent of(float[][] vectors) {
    int dimensions = vectors[0].length;
    float[] centre = new float[dimensions];
    float[] spans = new float[dimensions];
    float share = 1f / vectors.length;
    float[] first = vectors[0];
    for (float[] vector : vectors) {
      for (int i = 0; i < dimensions; i++) {
        centre[i] += share * (vector[i] - first[i]);
      }
    }
    for (int i = 0; i < dimensions; i++) {
      centre[i] += first[i];
    }
    float squaredRadius = 0;
    for (float[] vector : vectors) {
      squaredRadius = Math.max(squaredRadius, Distances.squared(vector, centre));
      for (int i = 0; i < dimensions; i++) {
        spans[i] = Math.max(spans[i], Math.abs(vector[i] - centre[i]));
      }
    }
    return new Extent(centre, spans, Math.sqrt(squaredRadius));
  }

  int dimensions() {
    return centre.length;
  }

  /** Returns a vector's offset from the centre, padded with zeros to at least {@code length}. */
  float[] offset(float[] vector, int length) {
    float[] offset = new float[Math.max(length, vector.length)];
    for (int i = 0; i < vector.length; i++) {
      offset[i] = vector[i] - centre[i];
    }
    return offset;
  }

  /**
   * More than rounding can move a squared distance, or a bound on it, from this query to any of the
   * points. Each is a float sum of about one term a dimension, whose sizes add up to at most the
   * square of the two offsets' lengths together.
   */
  double slack(float[] queryOffset) {
    double longest = norm(queryOffset, 0) + radius;
    return (dimensions() + 32) * 0x1p-22 * longest * longest + TINY;
  }

  /** The length of a vector's coordinates from {@code first} on. */
  static double norm(float[] vector, int first) {
    double sum = 0;
    for (int i = first; i < vector.length; i++) {
      sum += (double) vector[i] * vector[i];
    }
    return Math.sqrt(sum);
  }
}
