package dev.eigendex.index.kdtree;

import static dev.eigendex.simd.BlockScorer.BLOCK;
import static dev.eigendex.simd.BlockScorer.STAGE;

import dev.eigendex.simd.BlockScorer;
import java.util.BitSet;
import org.apache.lucene.util.LongHeap;
import org.jspecify.annotations.Nullable;

/**
 * Scores a tree's quantized vectors for one query. A vector's score is its squared distance less
 * the query's squared norm, and the Cauchy-Schwarz inequality bounds what unread stages can take
 * from it.
 */
final class BlockScanner {
  private static final int INTS_IN_A_CACHE_LINE = 16;

  private final QuantizedBlocks codes;
  private final int[] rows;
  private final @Nullable SlotFilter filter;
  private final RowCollector collector;
  private final float[] weights;
  private final float[] tailWeights;
  private final float[] scores = new float[BLOCK];
  private final LongHeap passed = new LongHeap(256);
  private final double margin;

  /** Keeps the compiler from dropping the reads of {@link #prefetch}. */
  @SuppressWarnings("unused")
  private int prefetched;

  BlockScanner(
      QuantizedBlocks codes,
      int[] rows,
      float[] offset,
      double slack,
      @Nullable SlotFilter filter,
      RowCollector collector) {
    this.codes = codes;
    this.rows = rows;
    this.filter = filter;
    this.collector = collector;
    weights = new float[codes.stages() * STAGE];
    tailWeights = new float[codes.stages()];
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
   * Collects the rows of a leaf whose points may be within the radius, the likeliest first.
   *
   * @param near a bit for each block from {@code first} on that is to be read
   */
  void scanLeaf(int first, int near) {
    float limit = limit(collector.radius());
    BitSet mask =
        filter == null || near == 0 ? null : filter.window(first * BLOCK, CellHierarchy.LEAF);
    int blocks = mask == null ? near : near & occupiedBlocks(mask);
    prefetch(first, blocks);
    for (; blocks != 0; blocks &= blocks - 1) {
      int start = lowest(first, blocks);
      if (BlockScorer.score(codes.block(start), weights, tailWeights, limit, scores)) {
        for (int i = 0; i < Math.min(BLOCK, codes.size() - start); i++) {
          if (!(scores[i] > limit) && (mask == null || mask.get(start + i - first * BLOCK))) {
            passed.push(ScoredIndex.of(scores[i], start + i));
          }
        }
      }
    }
    while (passed.size() > 0 && !(ScoredIndex.score(passed.top()) > limit(collector.radius()))) {
      collector.collect(rows[ScoredIndex.index(passed.pop())]);
    }
    passed.clear();
  }

  /** The first slot of the lowest of some blocks. */
  private static int lowest(int first, int blocks) {
    return (first + Integer.numberOfTrailingZeros(blocks)) * BLOCK;
  }

  /** A bit for each block of a leaf that holds a slot of its mask. */
  private static int occupiedBlocks(BitSet mask) {
    int occupied = 0;
    for (int slot = mask.nextSetBit(0);
        slot >= 0;
        slot = mask.nextSetBit((slot / BLOCK + 1) * BLOCK)) {
      occupied |= 1 << (slot / BLOCK);
    }
    return occupied;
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

  /** The highest score of a quantized vector whose point is within a distance. */
  private float limit(double distance) {
    return (float) (Math.pow(distance + codes.error(), 2) + margin);
  }
}
