package dev.eigendex.index;

import dev.eigendex.simd.Sieve;
import java.util.function.IntConsumer;
import org.apache.lucene.util.LongHeap;

/** A k-d tree over rows of vectors: cells lead to the near leaves, and codes sift their points. */
final class Tree {
  private final Extent extent;
  private final Cells cells;
  private final Codes codes;

  Tree(float[][] vectors) {
    extent = Extent.of(vectors);
    cells = new Cells(vectors, extent);
    codes = new Codes(vectors, cells.rows(), extent);
  }

  /** Reports every row that may lie within the reach of {@code best}, which shrinks meanwhile. */
  void search(Best<?> best, IntConsumer candidates) {
    float[] offset = extent.offset(best.query(), Sieve.STAGE);
    float[] sketch = Cells.sketch(offset);
    double slack = extent.slack(offset);
    Codes.Probe probe = codes.new Probe(offset, slack, best, candidates);
    LongHeap pending = new LongHeap(256);
    pending.push(Ranked.of(0, 1));
    while (pending.size() > 0) {
      long next = pending.pop();
      double limit = best.reach() * best.reach() + slack;
      if (Ranked.value(next) > limit) {
        return;
      }
      int node = Ranked.index(next);
      if (cells.isLeaf(node)) {
        probe.sift(cells.start(node), cells.end(node));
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
}
