package dev.eigendex.index;

import static dev.eigendex.simd.BoundingBoxes.GROUP;

import dev.eigendex.simd.BoundingBoxes;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.apache.lucene.util.LongHeap;
import org.jspecify.annotations.Nullable;

/** A k-d tree over rows of vectors: cells lead to the near leaves, and codes sift their points. */
record Tree(Extent extent, Cells cells, Codes codes) {
  /** More than any tree has, so that a cell and its level pack into one index. */
  private static final int LEVELS = 16;

  static Tree of(float[][] vectors) {
    Extent extent = Extent.of(vectors);
    Cells cells = new Cells(vectors, extent);
    return new Tree(extent, cells, new Codes(vectors, cells.rows(), extent));
  }

  /**
   * Reports every row that may lie within the reach of {@code best}, which shrinks meanwhile.
   *
   * @param mask the only slots to consider, or null for all
   */
  void search(Best<?> best, @Nullable BitSet mask, IntConsumer candidates) {
    float[] offset = extent.offset(best.query(), BoundingBoxes.AXES);
    float[] sketch = Cells.sketch(offset);
    double squaredTail = Math.pow(sketch[BoundingBoxes.AXES - 1], 2);
    double slack = extent.slack(offset);
    Probe probe = new Probe(codes, offset, slack, best, mask);
    IntConsumer slots = slot -> candidates.accept(cells.rows()[slot]);
    double limit = best.haste().boxLimit(best.reach(), squaredTail) + slack;
    float[] bounds = new float[GROUP];
    LongHeap pending = new LongHeap(256);
    pending.push(Ranked.of(0, cells.rootLevel()));
    while (pending.size() > 0 && !(Ranked.value(pending.top()) > limit)) {
      int index = Ranked.index(pending.pop());
      int level = index % LEVELS;
      int cell = index / LEVELS;
      int near = 0;
      for (int part = cells.bound(level, cell, sketch, bounds) - 1; part >= 0; part--) {
        near = near << 1 | (bounds[part] > limit ? 0 : 1);
      }
      if (level == 1) {
        probe.sift(cell * GROUP, near, slots);
        limit = best.haste().boxLimit(best.reach(), squaredTail) + slack;
        continue;
      }
      for (; near != 0; near &= near - 1) {
        int part = Integer.numberOfTrailingZeros(near);
        pending.push(Ranked.of(bounds[part], (cell * GROUP + part) * LEVELS + level - 1));
      }
    }
  }

  int home(float[] query) {
    return cells.home(Cells.sketch(extent.offset(query, BoundingBoxes.AXES)));
  }
}
