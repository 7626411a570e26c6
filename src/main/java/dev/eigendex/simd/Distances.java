package dev.eigendex.simd;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** Euclidean distances that are the same to the last bit on every machine, with or without SIMD. */
public final class Distances {
  /** Squares are added up in this many interleaved sums, whatever the machine's vector width. */
  private static final int SUMS = 16;

  private Distances() {}

  public static float squared(float[] a, float[] b) {
    int whole = a.length - a.length % SUMS;
    float sum = Simd.AVAILABLE ? Vectorized.squared(a, b, whole) : plainSquared(a, b, whole);
    for (int i = whole; i < a.length; i++) {
      sum += square(a[i] - b[i]);
    }
    return sum;
  }

  static float plainSquared(float[] a, float[] b, int length) {
    float total = 0;
    for (int lane = 0; lane < 4; lane++) {
      float s0 = 0;
      float s1 = 0;
      float s2 = 0;
      float s3 = 0;
      for (int i = lane; i < length; i += SUMS) {
        s0 += square(a[i] - b[i]);
        s1 += square(a[i + 4] - b[i + 4]);
        s2 += square(a[i + 8] - b[i + 8]);
        s3 += square(a[i + 12] - b[i + 12]);
      }
      total += (s0 + s1) + (s2 + s3);
    }
    return total;
  }

  private static float square(float x) {
    return x * x;
  }

  private static final class Vectorized {
    /** The width that every SIMD machine has. */
    private static final VectorSpecies<Float> FOUR = FloatVector.SPECIES_128;

    static float squared(float[] a, float[] b, int length) {
      FloatVector s0 = FloatVector.zero(FOUR);
      FloatVector s1 = s0;
      FloatVector s2 = s0;
      FloatVector s3 = s0;
      for (int i = 0; i < length; i += SUMS) {
        FloatVector d0 = FloatVector.fromArray(FOUR, a, i).sub(FloatVector.fromArray(FOUR, b, i));
        FloatVector d1 =
            FloatVector.fromArray(FOUR, a, i + 4).sub(FloatVector.fromArray(FOUR, b, i + 4));
        FloatVector d2 =
            FloatVector.fromArray(FOUR, a, i + 8).sub(FloatVector.fromArray(FOUR, b, i + 8));
        FloatVector d3 =
            FloatVector.fromArray(FOUR, a, i + 12).sub(FloatVector.fromArray(FOUR, b, i + 12));
        s0 = s0.add(d0.mul(d0));
        s1 = s1.add(d1.mul(d1));
        s2 = s2.add(d2.mul(d2));
        s3 = s3.add(d3.mul(d3));
      }
      FloatVector sums = s0.add(s1).add(s2.add(s3));
      return sums.lane(0) + sums.lane(1) + sums.lane(2) + sums.lane(3);
    }
  }
}
