package dev.eigendex.index;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** A balanced k-d tree over rows of vectors. */
final class Tree {
  private static final int LEAF = 128;

  private final float[][] vectors;
  private final Integer[] rows;
  private final float[] cuts;
  private final int axes;

  Tree(float[][] vectors) {
    this.vectors = vectors;
    rows = IntStream.range(0, vectors.length).boxed().toArray(Integer[]::new);
    cuts = new float[rows.length];
    axes = Math.min(8, vectors[0].length);
    split(0, rows.length, 0);
  }

  private void split(int from, int to, int axis) {
    if (to - from > LEAF && axes > 0) {
      Arrays.sort(rows, from, to, Comparator.comparingDouble(row -> vectors[row][axis]));
      int middle = (from + to) >>> 1;
      cuts[middle] = vectors[rows[middle]][axis];
      split(from, middle, (axis + 1) % axes);
      split(middle, to, (axis + 1) % axes);
    }
  }

  /** Reports every row that may lie within the reach of {@code best}. */
  void search(Best<?> best, IntConsumer candidates) {
    visit(0, rows.length, 0, best, candidates);
  }

  private void visit(int from, int to, int axis, Best<?> best, IntConsumer candidates) {
    if (to - from <= LEAF || axes == 0) {
      IntStream.range(from, to).map(slot -> rows[slot]).forEach(candidates);
      return;
    }
    int middle = (from + to) >>> 1;
    float gap = best.query()[axis] - cuts[middle];
    visit(gap < 0 ? from : middle, gap < 0 ? middle : to, (axis + 1) % axes, best, candidates);
    if (Math.sqrt(gap * gap) <= best.reach()) {
      visit(gap < 0 ? middle : from, gap < 0 ? to : middle, (axis + 1) % axes, best, candidates);
    }
  }
}
