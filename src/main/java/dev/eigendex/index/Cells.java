package dev.eigendex.index;

import dev.eigendex.simd.Boxes;
import dev.eigendex.simd.Sieve;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The shape of a k-d tree: an order of the rows in which every node is a run of slots, and a box
 * around each node. It divides the points' sketches, which are never farther apart than the points.
 * Node 1 is the root, and node n has the children 2n and 2n + 1.
 */
final class Cells {
  private static final int LEAF = Math.max(128, Sieve.BLOCK);

  private static final int AXES = Boxes.AXES;
  private static final int SAMPLES = 128;
  private static final int WORTH_A_THREAD = 4096;

  private final int[] rows;
  private final float[] boxes;
  private final int[] starts;

  /** Nodes from this one on are leaves. */
  private final int firstLeaf;

  Cells(float[][] vectors, Extent extent) {
    float[] sketches = new float[vectors.length * AXES];
    IntStream.range(0, vectors.length)
        .parallel()
        .forEach(
            row ->
                System.arraycopy(
                    sketch(extent.offset(vectors[row], AXES)), 0, sketches, row * AXES, AXES));
    rows = IntStream.range(0, vectors.length).toArray();
    int blocks = Math.ceilDiv(rows.length, Sieve.BLOCK);
    firstLeaf = Integer.highestOneBit(Math.max(1, rows.length / LEAF));
    starts = new int[firstLeaf + 1];
    Arrays.setAll(
        starts,
        leaf -> Math.min(rows.length, (int) ((long) leaf * blocks / firstLeaf) * Sieve.BLOCK));
    boxes = new float[2 * firstLeaf * Boxes.SIZE];
    build(1, 0, firstLeaf, sketches);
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

  /** Also the number of leaves. */
  int firstLeaf() {
    return firstLeaf;
  }

  boolean isLeaf(int node) {
    return node >= firstLeaf;
  }

  int start(int leaf) {
    return starts[leaf - firstLeaf];
  }

  int end(int leaf) {
    return starts[leaf - firstLeaf + 1];
  }

  /** At most the squared distance from the sketched query to any point of the node. */
  float bound(int node, float[] sketch) {
    return Boxes.squaredDistance(boxes, node, sketch);
  }

  /** A leaf near the sketched query. Leaves with close numbers tend to be close in space. */
  int home(float[] sketch) {
    int node = 1;
    while (!isLeaf(node)) {
      node = bound(2 * node, sketch) <= bound(2 * node + 1, sketch) ? 2 * node : 2 * node + 1;
    }
    return node;
  }

  private void build(int node, int first, int last, float[] sketches) {
    int from = starts[first];
    int to = starts[last];
    Boxes.clear(boxes, node);
    if (isLeaf(node)) {
      gather(from, to, sketches);
      for (int slot = from; slot < to; slot++) {
        Boxes.include(boxes, node, sketches, rows[slot] * AXES);
      }
      return;
    }
    int[] cuts = {first, (first + last) / 2, last};
    divide(from, starts[cuts[1]], to, sketches);
    IntStream sides = IntStream.of(0, 1);
    (to - from >= WORTH_A_THREAD ? sides.parallel() : sides)
        .forEach(side -> build(2 * node + side, cuts[side], cuts[side + 1], sketches));
    for (int corner = 0; corner < 4; corner++) {
      Boxes.include(boxes, node, boxes, 2 * node * Boxes.SIZE + corner * AXES);
    }
  }

  /** Puts near points in the same block, so that blocks tend to be ruled out whole. */
  private void gather(int from, int to, float[] sketches) {
    if (to - from > Sieve.BLOCK) {
      int middle = from + Math.ceilDiv(to - from, Sieve.BLOCK) / 2 * Sieve.BLOCK;
      divide(from, middle, to, sketches);
      gather(from, middle, sketches);
      gather(middle, to, sketches);
    }
  }

  /** Puts the slots that are lowest along the widest axis before the middle. */
  private void divide(int from, int middle, int to, float[] sketches) {
    int axis = widestAxis(from, to, sketches);
    long[] order = new long[to - from];
    for (int i = 0; i < order.length; i++) {
      order[i] = Ranked.of(sketches[rows[from + i] * AXES + axis], rows[from + i]);
    }
    Ranked.select(order, middle - from);
    for (int i = 0; i < order.length; i++) {
      rows[from + i] = Ranked.index(order[i]);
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
