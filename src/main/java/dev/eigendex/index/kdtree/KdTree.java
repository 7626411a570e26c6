package dev.eigendex.index.kdtree;

import static dev.eigendex.simd.BoundingBoxes.GROUP;

import dev.eigendex.simd.BlockScorer;
import dev.eigendex.simd.BoundingBoxes;
import org.apache.lucene.util.LongHeap;
import org.jspecify.annotations.Nullable;

/**
 * A k-d tree with best-first branch-and-bound search. Bounding boxes rule out cells, and quantized
 * vectors rule out most points of the leaves that remain.
 *
 * <p>A <i>row</i> is a vector's position in the caller's array, and a <i>slot</i> its position in
 * the tree's order. That order depends on the processor's SIMD width, so slots are never saved.
 */
public final class KdTree {
  /** More than any tree has, so that a cell and its level pack into one index. */
  private static final int LEVELS = 16;

  /** Measuring every match beats the tree, up to this many times the root of the tree's size. */
  private static final int FEW_MATCHES = 2;

  private final Extent extent;
  private final CellHierarchy cells;
  private final QuantizedBlocks codes;

  /** Takes at least one vector. */
  public KdTree(float[][] vectors) {
    extent = Extent.of(vectors);
    cells = new CellHierarchy(vectors, extent);
    codes = new QuantizedBlocks(vectors, cells.rows(), extent);
  }

  /** Collects every row that passes the filter and may lie within the collector's radius. */
  public void search(float[] query, @Nullable SlotFilter filter, RowCollector collector) {
    if (filter != null && filter.maxCount() <= FEW_MATCHES * Math.sqrt(size())) {
      for (int slot : filter.toArray()) {
        collector.collect(row(slot));
      }
      return;
    }
    float[] offset = offset(query);
    float[] sketch = CellHierarchy.sketch(offset);
    double slack = slack(offset);
    BlockScanner scanner = new BlockScanner(codes, cells.rows(), offset, slack, filter, collector);
    double limit = collector.radius() * collector.radius() + slack;
    float[] bounds = new float[GROUP];
    LongHeap pending = new LongHeap(256);
    pending.push(ScoredIndex.of(0, cells.rootLevel()));
    while (pending.size() > 0 && !(ScoredIndex.score(pending.top()) > limit)) {
      int index = ScoredIndex.index(pending.pop());
      int level = index % LEVELS;
      int cell = index / LEVELS;
      int near = 0;
      for (int child = cells.bound(level, cell, sketch, bounds) - 1; child >= 0; child--) {
        near = near << 1 | (bounds[child] > limit ? 0 : 1);
      }
      if (level == 1) {
        scanner.scanLeaf(cell * GROUP, near);
        limit = collector.radius() * collector.radius() + slack;
        continue;
      }
      for (; near != 0; near &= near - 1) {
        int child = Integer.numberOfTrailingZeros(near);
        pending.push(ScoredIndex.of(bounds[child], (cell * GROUP + child) * LEVELS + level - 1));
      }
    }
  }

  /** A vector less the centre of the points, which is the origin of the quantized vectors. */
  public float[] offset(float[] vector) {
    return extent.offset(vector, BoundingBoxes.AXES);
  }

  /** A bound on the rounding error of a squared distance from an offset to a quantized vector. */
  public double slack(float[] offset) {
    return extent.slack(offset);
  }

  /** The first slot of a block near an offset. Close slots tend to be close in space. */
  public int descend(float[] offset) {
    return cells.descend(CellHierarchy.sketch(offset)) * BlockScorer.BLOCK;
  }

  public QuantizedBlocks codes() {
    return codes;
  }

  public int size() {
    return codes.size();
  }

  public int row(int slot) {
    return cells.rows()[slot];
  }

  /** Computes each row's slot. */
  public int[] slots() {
    int[] slots = new int[size()];
    for (int slot = 0; slot < slots.length; slot++) {
      slots[row(slot)] = slot;
    }
    return slots;
  }
}
