package dev.eigendex.index.kdtree;

import java.util.stream.IntStream;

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

  private static final int SAMPLES = 1024;
  private static final int CHUNK = 4096;

  static Extent of(float[][] vectors) {
    float[] centre = roughMean(vectors);
    return IntStream.range(0, Math.ceilDiv(vectors.length, CHUNK))
        .parallel()
        .mapToObj(chunk -> around(centre, vectors, chunk * CHUNK))
        .reduce(Extent::union)
        .orElseThrow();
  }

  private static float[] roughMean(float[][] vectors) {
    int step = Math.ceilDiv(vectors.length, SAMPLES);
    double[] sums = new double[vectors[0].length];
    for (int row = 0; row < vectors.length; row += step) {
      for (int i = 0; i < sums.length; i++) {
        sums[i] += vectors[row][i];
      }
    }
    float[] mean = new float[sums.length];
    for (int i = 0; i < mean.length; i++) {
      mean[i] = (float) (sums[i] / Math.ceilDiv(vectors.length, step));
    }
    return mean;
  }

  private static Extent around(float[] centre, float[][] vectors, int from) {
    float[] spans = new float[centre.length];
    double squaredRadius = 0;
    for (int row = from; row < Math.min(vectors.length, from + CHUNK); row++) {
      squaredRadius = Math.max(squaredRadius, widen(spans, centre, vectors[row]));
    }
    return new Extent(centre, spans, Math.sqrt(squaredRadius));
  }

  /** Returns the squared offset. In plain loops, since SIMD code is slow until it is compiled. */
  private static double widen(float[] spans, float[] centre, float[] vector) {
    double squared = 0;
    for (int i = 0; i < spans.length; i++) {
      float gap = Math.abs(vector[i] - centre[i]);
      squared += (double) gap * gap;
      if (gap > spans[i]) {
        spans[i] = gap;
      }
    }
    return squared;
  }

  private Extent union(Extent other) {
    float[] both = new float[spans.length];
    for (int i = 0; i < both.length; i++) {
      both[i] = Math.max(spans[i], other.spans[i]);
    }
    return new Extent(centre, both, Math.max(radius, other.radius));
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
