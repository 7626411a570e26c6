package dev.eigendex.index.kdtree;

import static dev.eigendex.simd.BlockScorer.BLOCK;
import static dev.eigendex.simd.BoundingBoxes.AXES;
import static dev.eigendex.simd.BoundingBoxes.GROUP;

import dev.eigendex.simd.BoundingBoxes;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The shape of a k-d tree: an order of the rows in which every cell is a run of slots, and a box
 * around each cell. It divides the points' {@link #sketch}es, whose distances are lower bounds on
 * the points' own.
 *
 * <p>The cells of level 0 are the blocks. Those of level 1, the leaves, are groups of blocks, and
 * so on up to the root. Cell n is made of group n of the level below.
 */
final class CellHierarchy {
  /** Slots in a leaf. */
  static final int LEAF = GROUP * BLOCK;

  private static final int SAMPLES = 64;
  private static final int WORTH_A_THREAD = 4096;

  private final int[] rows;

  /** Every level below the root. */
  private final BoundingBoxes[] levels;

  private final int[] counts;

  CellHierarchy(float[][] vectors, Extent extent) {
    float[] sketches = new float[vectors.length * AXES];
    IntStream.range(0, vectors.length)
        .parallel()
        .forEach(
            row ->
                System.arraycopy(
                    sketch(extent.offset(vectors[row], AXES)), 0, sketches, row * AXES, AXES));
    rows = IntStream.range(0, vectors.length).toArray();
    order(0, rows.length, sketches);
    counts =
        IntStream.iterate(Math.ceilDiv(rows.length, BLOCK), count -> Math.ceilDiv(count, GROUP))
            .limit(height(rows.length))
            .toArray();
    levels = IntStream.of(counts).mapToObj(BoundingBoxes::new).toArray(BoundingBoxes[]::new);
    for (int slot = 0; slot < rows.length; slot++) {
      levels[0].include(slot / BLOCK, sketches, rows[slot] * AXES);
    }
    for (int level = 1; level < levels.length; level++) {
      for (int child = 0; child < counts[level - 1]; child++) {
        levels[level].include(child / GROUP, levels[level - 1], child);
      }
    }
  }

  private static int height(int slots) {
    return slots <= LEAF ? 1 : 1 + height(Math.ceilDiv(slots, GROUP));
  }

  /** An offset's leading coordinates, then the norm of the rest. */
  static float[] sketch(float[] offset) {
    float[] sketch = Arrays.copyOf(offset, AXES);
    sketch[AXES - 1] = (float) Extent.norm(offset, AXES - 1);
    return sketch;
  }

  int[] rows() {
    return rows;
  }

  int rootLevel() {
    return levels.length;
  }

  /**
   * Gives, for each child of a cell, at most the squared distance from the sketched query to any of
   * its points. Returns the number of children.
   */
  int bound(int level, int cell, float[] sketch, float[] bounds) {
    levels[level - 1].measure(cell, sketch, bounds);
    return Math.min(GROUP, counts[level - 1] - cell * GROUP);
  }

  /** The block reached by taking the nearest child at each level. */
  int descend(float[] sketch) {
    float[] bounds = new float[GROUP];
    int cell = 0;
    for (int level = rootLevel(); level > 0; level--) {
      int nearest = 0;
      for (int child = bound(level, cell, sketch, bounds) - 1; child > 0; child--) {
        nearest = bounds[child] < bounds[nearest] ? child : nearest;
      }
      cell = cell * GROUP + nearest;
    }
    return cell;
  }

  /** Cuts after a power of two of blocks, so that no cut runs through a smaller cell. */
  private void order(int from, int to, float[] sketches) {
    if (to - from <= BLOCK) {
      return;
    }
    int middle = from + Integer.highestOneBit(to - from - 1);
    divide(from, middle, to, sketches);
    if (to - from < WORTH_A_THREAD) {
      order(from, middle, sketches);
      order(middle, to, sketches);
    } else {
      int[] cuts = {from, middle, to};
      IntStream.of(0, 1).parallel().forEach(side -> order(cuts[side], cuts[side + 1], sketches));
    }
  }

  /** Puts the slots that are lowest along the widest axis before the middle. */
  private void divide(int from, int middle, int to, float[] sketches) {
    int axis = widestAxis(from, to, sketches);
    long[] order = new long[to - from];
    for (int i = 0; i < order.length; i++) {
      order[i] = ScoredIndex.of(sketches[rows[from + i] * AXES + axis], rows[from + i]);
    }
    ScoredIndex.select(order, middle - from);
    for (int i = 0; i < order.length; i++) {
      rows[from + i] = ScoredIndex.index(order[i]);
    }
  }

  private int widestAxis(int from, int to, float[] sketches) {
    double[] sums = new double[AXES];
    double[] squares = new double[AXES];
    int count = 0;
    for (int slot = from; slot < to; slot += Math.ceilDiv(to - from, SAMPLES), count++) {
      for (int axis = 0; axis < AXES; axis++) {
        double value = sketches[rows[slot] * AXES + axis];
        sums[axis] += value;
        squares[axis] += value * value;
      }
    }
    int widest = 0;
    for (int axis = 0; axis < AXES; axis++) {
      squares[axis] -= sums[axis] * sums[axis] / count;
      if (squares[axis] > squares[widest]) {
        widest = axis;
      }
    }
    return widest;
  }
}
