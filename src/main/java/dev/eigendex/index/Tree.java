package dev.eigendex.index;

import dev.eigendex.simd.Boxes;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.apache.lucene.util.LongHeap;
import org.jspecify.annotations.Nullable;

/** A k-d tree over rows of vectors: cells lead to the near leaves, and codes sift their points. */
record Tree(Extent extent, Cells cells, Codes codes) {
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
    float[] offset = extent.offset(best.query(), Boxes.AXES);
    float[] sketch = Cells.sketch(offset);
    double squaredTail = Math.pow(sketch[Boxes.AXES - 1], 2);
    double slack = extent.slack(offset);
    Probe probe = new Probe(codes, offset, slack, best, mask);
    IntConsumer slots = slot -> candidates.accept(cells.rows()[slot]);
    double limit = best.haste().boxLimit(best.reach(), squaredTail) + slack;
    LongHeap pending = new LongHeap(256);
    pending.push(Ranked.of(0, 1));
    while (pending.size() > 0 && !(Ranked.value(pending.top()) > limit)) {
      int node = Ranked.index(pending.pop());
      if (cells.isLeaf(node)) {
        probe.sift(cells.start(node), cells.end(node), slots);
        limit = best.haste().boxLimit(best.reach(), squaredTail) + slack;
        continue;
      }
      for (int child = 2 * node; child <= 2 * node + 1; child++) {
        float bound = cells.bound(child, sketch);
        if (!(bound > limit)) {
          pending.push(Ranked.of(bound, child));
        }
      }
    }
  }

  int home(float[] query) {
    return cells.home(Cells.sketch(extent.offset(query, Boxes.AXES)));
  }
}
