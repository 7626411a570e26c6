package dev.eigendex.index.graph;

import dev.eigendex.index.kdtree.QuantizedBlocks;
import dev.eigendex.simd.BlockScorer;
import dev.eigendex.simd.RowScorer;

/**
 * A tree's {@link QuantizedBlocks} laid out point by point, so that any one is a few cache lines.
 */
final class RowMajorCodes {
  private static final int INTS_IN_A_CACHE_LINE = 16;

  /** The point that distances are measured from, as weights on the codes. */
  static final class Target {
    private final float[] weights;
    private float squaredNorm;

    /** Keeps the compiler from dropping reads that only fill the cache. */
    int prefetched;

    private Target(int run) {
      weights = new float[4 * run];
    }
  }

  private final int words;
  private final int run;
  private final int[] rows;

  /** In the order of a target's weights. */
  private final float[] units;

  RowMajorCodes(QuantizedBlocks codes) {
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

  Target newTarget() {
    return new Target(run);
  }

  /** Puts a target at an offset from the tree's centre. */
  void setTarget(Target target, float[] offset) {
    double squaredNorm = 0;
    for (int i = 0; i < offset.length; i++) {
      squaredNorm += (double) offset[i] * offset[i];
      target.weights[place(i)] = -2 * offset[i] * units[place(i)];
    }
    target.squaredNorm = (float) squaredNorm;
  }

  /** Puts a target at a slot's quantized vector. */
  void setTarget(Target target, int slot) {
    int at = start(slot);
    target.squaredNorm = Float.intBitsToFloat(rows[at]);
    for (int c = 0; c < 4; c++) {
      for (int w = 0; w < words; w++) {
        float unit = units[c * run + w];
        target.weights[c * run + w] = -2 * (BlockScorer.decode(rows[at + 1 + w], c) * unit) * unit;
      }
    }
  }

  /** For each index from {@code from} up to {@code to}, gives that slot's squared distance. */
  void measure(Target target, int[] slots, float[] squaredDistances, int from, int to) {
    // Reading each cache line first lets the misses overlap.
    int sum = 0;
    for (int i = from; i < to; i++) {
      int at = start(slots[i]);
      sum += rows[at + words];
      for (int w = 0; w < words; w += INTS_IN_A_CACHE_LINE) {
        sum += rows[at + w];
      }
    }
    target.prefetched = sum;
    RowScorer.score(rows, 1 + words, target.weights, slots, squaredDistances, from, to);
    for (int i = from; i < to; i++) {
      squaredDistances[i] = Math.abs(squaredDistances[i] + target.squaredNorm);
    }
  }

  private int start(int slot) {
    return slot * (1 + words);
  }

  private int place(int coordinate) {
    return (coordinate & 3) * run + (coordinate >> 2);
  }
}
