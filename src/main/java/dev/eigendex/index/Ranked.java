package dev.eigendex.index;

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

  private static int flipNegative(int bits) {
    return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
  }
}
