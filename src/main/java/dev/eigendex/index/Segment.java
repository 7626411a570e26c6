package dev.eigendex.index;

import dev.eigendex.index.graph.VamanaGraph;
import dev.eigendex.index.kdtree.InvertedIndex;
import dev.eigendex.index.kdtree.KdTree;
import dev.eigendex.index.kdtree.RowCollector;
import dev.eigendex.index.kdtree.SlotFilter;
import dev.eigendex.index.recall.RecallAudit;
import dev.eigendex.index.recall.RecallProfile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;
import org.jspecify.annotations.Nullable;

/**
 * An immutable part of a {@link VectorIndex}: points in rows by ascending key, a k-d tree over
 * them, and perhaps a graph. A deleted point stays in both until a merge, and is never returned.
 */
public final class Segment<T> {
  /** A smaller tree is as quick as its graph. */
  static final int MIN_GRAPH_SIZE = 4096;

  /** An eighth of the heap, and no more than an array holds. */
  private static final long MAX_GRAPH_BYTES =
      Math.min(Runtime.getRuntime().maxMemory() / 8, 8L << 30);

  private final long[] keys;
  private final List<T> items;
  private final float[][] vectors;
  private final KdTree tree;
  private final InvertedIndex attributes;
  private final @Nullable MeasuredGraph graph;
  private final BitSet deleted;
  private final int size;

  /** Takes at least one point, by ascending key. */
  Segment(List<IndexedVector<T>> points, Function<T, Map<String, String>> attributesOf) {
    keys = points.stream().mapToLong(IndexedVector::key).toArray();
    items = points.stream().map(IndexedVector::item).toList();
    vectors = points.stream().map(IndexedVector::vector).toArray(float[][]::new);
    tree = new KdTree(vectors);
    attributes = new InvertedIndex(tree, row -> attributesOf.apply(points.get(row).item()));
    graph = null;
    deleted = new BitSet();
    size = keys.length;
  }

  private Segment(Segment<T> old, @Nullable MeasuredGraph graph, BitSet deleted) {
    keys = old.keys;
    items = old.items;
    vectors = old.vectors;
    tree = old.tree;
    attributes = old.attributes;
    this.graph = graph;
    this.deleted = deleted;
    size = keys.length - deleted.cardinality();
  }

  Segment<T> without(long[] deletedKeys) {
    int[] rows = Arrays.stream(deletedKeys).mapToInt(this::row).filter(row -> row >= 0).toArray();
    if (rows.length == 0) {
      return this;
    }
    BitSet mask = new BitSet(keys.length);
    mask.or(deleted);
    Arrays.stream(rows).forEach(mask::set);
    return new Segment<>(this, graph, mask);
  }

  /** Whether the two differ at most in their deletions and their graph. */
  boolean isVersionOf(Segment<T> other) {
    return tree.equals(other.tree);
  }

  LongStream deletedSince(Segment<T> earlier) {
    return deleted.stream().filter(row -> !earlier.deleted.get(row)).mapToLong(row -> keys[row]);
  }

  int size() {
    return size;
  }

  /** Deleted points included. */
  int rows() {
    return keys.length;
  }

  boolean contains(long key) {
    return row(key) >= 0;
  }

  @Nullable IndexedVector<T> get(long key) {
    int row = row(key);
    return row < 0 ? null : point(row);
  }

  Stream<IndexedVector<T>> points() {
    return IntStream.range(0, keys.length).filter(row -> !deleted.get(row)).mapToObj(this::point);
  }

  /** Deleted points included, which {@link VectorIndex#withSaved} needs as the graph's nodes. */
  public Stream<IndexedVector<T>> allPoints() {
    return IntStream.range(0, keys.length).mapToObj(this::point);
  }

  public boolean hasGraph() {
    return graph != null;
  }

  /** Whether it has no graph, and one would be quicker than the tree and fit in the heap. */
  boolean lacksGraph() {
    return graph == null
        && keys.length >= MIN_GRAPH_SIZE
        && vectors[0].length > 0
        && VamanaGraph.bytes(keys.length, vectors[0].length) < MAX_GRAPH_BYTES;
  }

  Segment<T> withGraph(Runnable checkCancelled) {
    return new Segment<>(this, MeasuredGraph.build(tree, vectors, checkCancelled), deleted);
  }

  /** Differs between segments with different keys, so long as keys are given in rising order. */
  public String name() {
    return keys[0] + "-" + keys[keys.length - 1] + "-" + keys.length;
  }

  /** Writes the keys, the recall curves and the edges of a segment that has a graph. */
  public void writeGraph(DataOutput out) throws IOException {
    MeasuredGraph measured = Objects.requireNonNull(graph);
    out.writeInt(keys.length);
    for (long key : keys) {
      out.writeLong(key);
    }
    measured.recall().write(out);
    measured.graph().write(out);
  }

  static <T> Segment<T> read(
      DataInput in,
      LongFunction<IndexedVector<T>> pointOfKey,
      Function<T, Map<String, String>> attributesOf)
      throws IOException {
    List<IndexedVector<T>> points = new ArrayList<>();
    for (int count = in.readInt(); count > 0; count--) {
      points.add(pointOfKey.apply(in.readLong()));
    }
    Segment<T> bare = new Segment<>(points, attributesOf);
    if (!bare.lacksGraph()) {
      return bare; // This heap is smaller than the one that built it.
    }
    RecallProfile recall = RecallProfile.read(in);
    VamanaGraph graph = VamanaGraph.read(bare.tree, bare.vectors, in);
    return new Segment<>(bare, new MeasuredGraph(graph, recall), bare.deleted);
  }

  void scan(TopKCollector<T> best) {
    for (int row = 0; row < keys.length; row++) {
      if (best.accepts(items.get(row))) {
        offer(row, best);
      }
    }
  }

  void searchTree(TopKCollector<T> best) {
    tree.search(best.vector(), filter(best.query()), best.ofRows(row -> offer(row, best)));
  }

  /**
   * Exact like the tree, but scans the graph's quantized vectors if few of them pass the filter.
   */
  void searchSelective(TopKCollector<T> best) {
    SlotFilter filter = filter(best.query());
    if (graph != null && filter != null && graph.graph().prefersScan(filter, Integer.MAX_VALUE)) {
      graph.graph().scan(best.vector(), filter, best.ofRows(row -> offer(row, best)));
    } else {
      searchTree(best);
    }
  }

  /** Searches exactly instead if the graph does not suit the query, or cannot fill the answer. */
  void searchGraph(TopKCollector<T> best, int level) {
    SlotFilter filter = filter(best.query());
    RowCollector rows = best.ofRows(row -> offer(row, best));
    int k = nodesNeeded(best.query(), filter);
    if (graph == null
        || !graph.suits(k, filter)
        || !graph.graph().search(best.vector(), k, level, filter, rows)) {
      searchSelective(best);
    }
  }

  /** The audit for a query, or null if its answer would be exact anyway. */
  @Nullable RecallAudit audit(KnnQuery<T> query) {
    SlotFilter filter = filter(query);
    int k = nodesNeeded(query, filter);
    return graph != null && graph.suits(k, filter)
        ? graph.recall().audit(k, filter != null || query.group() != null)
        : null;
  }

  /** How many of the nearest nodes are expected to hold the answer. */
  private static int nodesNeeded(KnnQuery<?> query, @Nullable SlotFilter filter) {
    return filter == null ? query.top() : (int) Math.ceil(query.top() / filter.selectivity());
  }

  private @Nullable SlotFilter filter(KnnQuery<T> query) {
    return query.where().isEmpty() ? null : attributes.matching(query.where());
  }

  /** A number that tends to be close for vectors that are close. */
  int locality(float[] vector) {
    return tree.descend(tree.offset(vector));
  }

  private void offer(int row, TopKCollector<T> best) {
    if (!deleted.get(row)) {
      best.offer(keys[row], items.get(row), vectors[row]);
    }
  }

  private IndexedVector<T> point(int row) {
    return new IndexedVector<>(keys[row], items.get(row), vectors[row]);
  }

  /** Negative if the key is absent or deleted. */
  private int row(long key) {
    int row = Arrays.binarySearch(keys, key);
    return row >= 0 && deleted.get(row) ? -1 : row;
  }
}
