package dev.eigendex.index;

import java.util.SplittableRandom;

/** Packs a value and an index into one long that sorts by the value. */
final class Ranked {
  private Ranked() {}

  static long of(float value, int index) {
    return (long) flipNegative(Float.floatToRawIntBits(value)) << 32 | index;
  }

  static float value(long ranked) {
    return Float.intBitsToFloat(flipNegative((int) (ranked >> 32)));
  }

  static int index(long ranked) {
    return (int) ranked;
  }

  /** Moves the {@code count} least of some distinct values to the front, in linear time. */
  static void select(long[] ranked, int count) {
    SplittableRandom random = new SplittableRandom(1);
    for (int from = 0, to = ranked.length; from < count && count < to; ) {
      long pivot = ranked[random.nextInt(from, to)];
      int low = from;
      // Always swaps, since a branch here could not be predicted.
      for (int i = from; i < to; i++) {
        long value = ranked[i];
        ranked[i] = ranked[low];
        ranked[low] = value;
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
