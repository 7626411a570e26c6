package dev.eigendex.index;

import dev.eigendex.simd.BlockScorer;
import dev.eigendex.simd.RowScorer;

/** A tree's {@link Codes} laid out point by point, so that any one is a few cache lines. */
final class Twins {
  private static final int INTS_IN_A_CACHE_LINE = 16;

  /** A place from which twins are measured. */
  static final class Origin {
    private final float[] weights;
    private float squaredNorm;

    /** Keeps the compiler from dropping reads that only fill the cache. */
    int prefetched;

    private Origin(int run) {
      weights = new float[4 * run];
    }
  }

  private final int words;
  private final int run;
  private final int[] rows;

  /** In the order of an origin's weights. */
  private final float[] units;

  Twins(Codes codes) {
    words = codes.stages() * BlockScorer.WORDS;
    run = RowScorer.padded(words);
    rows = new int[start(codes.size()) + run];
    for (int slot = 0; slot < codes.size(); slot++) {
      codes.copy(slot, rows, start(slot));
    }
    units = new float[4 * run];
    for (int i = 0; i < 4 * words; i++) {
      units[place(i)] = codes.unit(i);
    }
  }

  Origin newOrigin() {
    return new Origin(run);
  }

  /** Puts an origin at an offset from the tree's centre. */
  void move(Origin origin, float[] offset) {
    for (int i = 0; i < offset.length; i++) {
      origin.weights[place(i)] = -2 * offset[i] * units[place(i)];
    }
    origin.squaredNorm = (float) Math.pow(Extent.norm(offset, 0), 2);
  }

  /** Puts an origin at a twin. */
  void move(Origin origin, int slot) {
    int at = start(slot);
    origin.squaredNorm = Float.intBitsToFloat(rows[at]);
    for (int c = 0; c < 4; c++) {
      for (int w = 0; w < words; w++) {
        float unit = units[c * run + w];
        origin.weights[c * run + w] = -2 * (BlockScorer.decode(rows[at + 1 + w], c) * unit) * unit;
      }
    }
  }

  /** For each index from {@code from} up to {@code to}, gives that slot's squared distance. */
  void measure(Origin origin, int[] slots, float[] squaredDistances, int from, int to) {
    // Reading each cache line first lets the misses overlap.
    int sum = 0;
    for (int i = from; i < to; i++) {
      int at = start(slots[i]);
      sum += rows[at + words];
      for (int w = 0; w < words; w += INTS_IN_A_CACHE_LINE) {
        sum += rows[at + w];
      }
    }
    origin.prefetched = sum;
    RowScorer.score(rows, 1 + words, origin.weights, slots, squaredDistances, from, to);
    for (int i = from; i < to; i++) {
      squaredDistances[i] = Math.abs(squaredDistances[i] + origin.squaredNorm);
    }
  }

  private int start(int slot) {
    return slot * (1 + words);
  }

  private int place(int coordinate) {
    return (coordinate & 3) * run + (coordinate >> 2);
  }
}
