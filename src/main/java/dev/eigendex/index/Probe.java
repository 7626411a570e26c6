package dev.eigendex.index;

import static dev.eigendex.simd.BlockScorer.BLOCK;
import static dev.eigendex.simd.BlockScorer.STAGE;

import dev.eigendex.simd.BlockScorer;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.apache.lucene.util.LongHeap;
import org.jspecify.annotations.Nullable;

/**
 * One query's view of a tree's codes. A twin's score is its squared distance less the query's
 * squared norm, and the Cauchy-Schwarz inequality bounds what unread stages can take from it.
 */
final class Probe {
  private static final int INTS_IN_A_CACHE_LINE = 16;

  private final Codes codes;
  private final Best<?> best;
  private final @Nullable BitSet mask;
  private final float[] weights;
  private final float[] tailWeights;
  private final float[] limits;
  private final float[] scores = new float[BLOCK];
  private final LongHeap passed = new LongHeap(256);
  private final double margin;

  /** The reach that the limits were set for. */
  private double reach = -1;

  /** Keeps the compiler from dropping the reads of {@link #prefetch}. */
  @SuppressWarnings("unused")
  private int prefetched;

  Probe(Codes codes, float[] offset, double slack, Best<?> best, @Nullable BitSet mask) {
    this.mask = mask;
    this.codes = codes;
    this.best = best;
    weights = new float[codes.stages() * STAGE];
    tailWeights = new float[codes.stages()];
    limits = new float[codes.stages()];
    for (int i = 0; i < offset.length; i++) {
      weights[i] = -2 * offset[i] * codes.unit(i);
    }
    double squaredTail = 0;
    for (int stage = codes.stages() - 1; stage >= 0; stage--) {
      tailWeights[stage] = (float) (-2 * Math.sqrt(squaredTail));
      for (int i = stage * STAGE; i < Math.min(offset.length, (stage + 1) * STAGE); i++) {
        squaredTail += (double) offset[i] * offset[i];
      }
    }
    margin = slack - squaredTail;
  }

  /**
   * Reports the slots of a leaf whose points may be within reach, the likeliest first.
   *
   * @param near a bit for each block from {@code first} on that is to be read
   */
  void sift(int first, int near, IntConsumer slots) {
    if (reach != best.reach()) {
      setLimits();
    }
    float limit = limit(best.reach());
    int blocks = masked(first, near);
    prefetch(first, blocks);
    for (; blocks != 0; blocks &= blocks - 1) {
      int start = lowest(first, blocks);
      if (BlockScorer.score(codes.block(start), weights, tailWeights, limits, scores)) {
        for (int i = 0; i < Math.min(BLOCK, codes.size() - start); i++) {
          if (!(scores[i] > limit) && (mask == null || mask.get(start + i))) {
            passed.push(Ranked.of(scores[i], start + i));
          }
        }
      }
    }
    while (passed.size() > 0 && !(Ranked.value(passed.top()) > limit(best.reach()))) {
      slots.accept(Ranked.index(passed.pop()));
    }
    passed.clear();
  }

  /** The first slot of the lowest of some blocks. */
  private static int lowest(int first, int blocks) {
    return (first + Integer.numberOfTrailingZeros(blocks)) * BLOCK;
  }

  /** Leaves out the blocks that hold no slot of the mask. */
  private int masked(int first, int blocks) {
    if (mask == null) {
      return blocks;
    }
    int held = 0;
    for (int slot = mask.nextSetBit(first * BLOCK);
        slot >= 0 && slot < first * BLOCK + Cells.LEAF;
        slot = mask.nextSetBit((slot / BLOCK + 1) * BLOCK)) {
      held |= 1 << (slot / BLOCK - first);
    }
    return blocks & held;
  }

  /** Reads every cache line of the blocks' first stages, so that their misses overlap. */
  private void prefetch(int first, int blocks) {
    int sum = 0;
    for (int rest = blocks; rest != 0; rest &= rest - 1) {
      int[] block = codes.block(lowest(first, rest));
      for (int i = 0; i < BlockScorer.start(1); i += INTS_IN_A_CACHE_LINE) {
        sum += block[i];
      }
    }
    prefetched = sum;
  }

  private void setLimits() {
    reach = best.reach();
    for (int stage = 0; stage < limits.length; stage++) {
      double squaredTail = Math.pow(tailWeights[stage] / 2.0, 2);
      limits[stage] = limit(Math.sqrt(best.haste().pointLimit(reach, squaredTail)));
    }
  }

  /** The highest score of a twin whose point is within a distance. */
  private float limit(double distance) {
    return (float) (Math.pow(distance + codes.error(), 2) + margin);
  }
}
