package dev.eigendex.index;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Points in rows by ascending key, with a tree over them and a mask of those since removed. */
final class Part<T> {
  private final long[] keys;
  private final List<T> items;
  private final float[][] vectors;
  private final Tree tree;
  private final LazyMesh mesh;
  private final Masks<T> masks;
  private final BitSet removed;
  private final int size;

  /** Takes at least one point, by ascending key. */
  static <T> Part<T> of(List<Point<T>> points) {
    float[][] vectors = points.stream().map(Point::vector).toArray(float[][]::new);
    List<T> items = points.stream().map(Point::item).toList();
    Tree tree = Tree.of(vectors);
    return new Part<>(
        points.stream().mapToLong(Point::key).toArray(),
        items,
        vectors,
        tree,
        new LazyMesh(tree, vectors),
        new Masks<>(items, tree.cells().rows()),
        new BitSet());
  }

  private Part(
      long[] keys,
      List<T> items,
      float[][] vectors,
      Tree tree,
      LazyMesh mesh,
      Masks<T> masks,
      BitSet removed) {
    this.keys = keys;
    this.items = items;
    this.vectors = vectors;
    this.tree = tree;
    this.mesh = mesh;
    this.masks = masks;
    this.removed = removed;
    size = keys.length - removed.cardinality();
  }

  Part<T> without(long[] removedKeys) {
    int[] rows = Arrays.stream(removedKeys).mapToInt(this::row).filter(row -> row >= 0).toArray();
    if (rows.length == 0) {
      return this;
    }
    BitSet mask = new BitSet(keys.length);
    mask.or(removed);
    Arrays.stream(rows).forEach(mask::set);
    return new Part<>(keys, items, vectors, tree, mesh, masks, mask);
  }

  int size() {
    return size;
  }

  double removedShare() {
    return 1 - (double) size / keys.length;
  }

  boolean contains(long key) {
    return row(key) >= 0;
  }

  @Nullable Point<T> get(long key) {
    int row = row(key);
    return row < 0 ? null : point(row);
  }

  Stream<Point<T>> points() {
    return IntStream.range(0, keys.length).filter(row -> !removed.get(row)).mapToObj(this::point);
  }

  void search(Best<T> best) {
    Predicate<T> filter = best.wanted().filter();
    int refusedBefore = best.refused();
    tree.search(best, filter == null ? null : masks.of(filter), row -> offer(row, best));
    if (filter != null) {
      masks.charge(filter, best.refused() - refusedBefore);
    }
  }

  /** Starts to build the mesh if there is none. */
  boolean hasMesh() {
    return mesh.get() != null;
  }

  /** Searches the mesh, or the tree if the mesh is not ready or cannot fill the answer. */
  void walk(Best<T> best, int rung) {
    Mesh ready = mesh.get();
    if (ready == null || !ready.search(best, rung, row -> offer(row, best))) {
      search(best);
    }
  }

  int home(float[] query) {
    return tree.home(query);
  }

  void scan(Best<T> best) {
    scanFrom(0, best);
  }

  void rank(Best<T> best, long[] candidateKeys, long afterKey) {
    for (long key : candidateKeys) {
      int row = row(key);
      if (row >= 0) {
        offer(row, best);
      }
    }
    int last = Arrays.binarySearch(keys, afterKey);
    scanFrom(last >= 0 ? last + 1 : -last - 1, best);
  }

  private void scanFrom(int first, Best<T> best) {
    for (int row = first; row < keys.length; row++) {
      offer(row, best);
    }
  }

  private void offer(int row, Best<T> best) {
    if (!removed.get(row)) {
      best.offer(keys[row], items.get(row), vectors[row]);
    }
  }

  private Point<T> point(int row) {
    return new Point<>(keys[row], items.get(row), vectors[row]);
  }

  /** Negative if the key is absent or removed. */
  private int row(long key) {
    int row = Arrays.binarySearch(keys, key);
    return row >= 0 && removed.get(row) ? -1 : row;
  }
}
