package dev.eigendex.index.kdtree;

import java.util.SplittableRandom;

/** Packs a score and an index into one long that sorts by the score. */
public final class ScoredIndex {
  private ScoredIndex() {}

  public static long of(float score, int index) {
    return (long) flipNegative(Float.floatToRawIntBits(score)) << 32 | index;
  }

  public static float score(long packed) {
    return Float.intBitsToFloat(flipNegative((int) (packed >> 32)));
  }

  public static int index(long packed) {
    return (int) packed;
  }

  /** Moves the {@code count} least of some distinct values to the front, by quickselect. */
  static void select(long[] packed, int count) {
    SplittableRandom random = new SplittableRandom(1);
    for (int from = 0, to = packed.length; from < count && count < to; ) {
      long pivot = packed[random.nextInt(from, to)];
      int low = from;
      // Always swaps, since a branch here could not be predicted.
      for (int i = from; i < to; i++) {
        long value = packed[i];
        packed[i] = packed[low];
        packed[low] = value;
        low += value < pivot ? 1 : 0;
      }
      if (low <= count) {
        from = low;
      } else {
        to = low;
      }
    }
  }

  private static int flipNegative(int bits) {
    return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
  }
}
