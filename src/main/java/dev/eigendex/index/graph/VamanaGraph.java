package dev.eigendex.index.graph;

import dev.eigendex.index.kdtree.KdTree;
import dev.eigendex.index.kdtree.RowCollector;
import dev.eigendex.index.kdtree.ScoredIndex;
import dev.eigendex.index.kdtree.SlotFilter;
import dev.eigendex.simd.BlockScorer;
import java.io.IOException;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.util.LongHeap;
import org.jspecify.annotations.Nullable;

/**
 * A Vamana proximity graph (the index of DiskANN) over a k-d tree's slots. The tree gives the entry
 * points, a beam search reads quantized vectors, and the collector re-ranks what it finds. Equal
 * vectors share one node, since many of them would link only to each other.
 */
public final class VamanaGraph {
  /**
   * At each beam level, a search expands the nodes whose squared distance is within this factor of
   * the k-th nearest's. So the beam is wider for a query whose neighbours are hard to tell apart.
   */
  private static final float[] BEAM_FACTORS = {
    1, 1.02f, 1.04f, 1.06f, 1.075f, 1.09f, 1.105f, 1.12f, 1.14f, 1.17f, 1.22f, 1.32f
  };

  /** Where distances are all alike, the beam holds no more than this many nodes beyond k. */
  private static final int MAX_EXTRA_WIDTH = 640;

  private static final int MIN_K = 10;
  private static final int ENTRY_POINTS = 16;

  /** Quantization error has no one direction, so it seldom moves a distance by this share of it. */
  private static final double LIKELY_ERROR = 0.25;

  /** A search for k nodes takes as long as a scan of about this many times k quantized vectors. */
  private static final int SCANNED_PER_NODE = 150;

  /** Up to here the tree's boxes are so tight that no scan beats it. */
  private static final int MAX_TREE_DIMENSIONS = 24;

  private static final int SCAN_BATCH = 128;
  private static final int FLOATS_IN_A_CACHE_LINE = 16;

  private final KdTree tree;
  private final float[][] vectors;
  private final RowMajorCodes codes;
  private final AdjacencyLists edges;
  private final DuplicateTable duplicates;

  /** The node of each slot, which is the first slot with the same vector. */
  private final int[] nodes;

  private final Queue<GraphSearcher> idle = new ConcurrentLinkedQueue<>();

  private VamanaGraph(KdTree tree, float[][] vectors) {
    this.tree = tree;
    this.vectors = vectors;
    codes = new RowMajorCodes(tree.codes());
    edges = new AdjacencyLists(tree.size());
    duplicates = new DuplicateTable(tree.size(), slot -> vectors[tree.row(slot)]);
    nodes = new int[tree.size()];
    Arrays.setAll(nodes, duplicates::add);
  }

  /** Calls {@code checkCancelled} for each node, which may throw to stop the build. */
  public static VamanaGraph build(KdTree tree, float[][] vectors, Runnable checkCancelled) {
    VamanaGraph graph = new VamanaGraph(tree, vectors);
    new GraphBuilder(graph.codes, graph.edges, graph.nodes).build(checkCancelled);
    return graph;
  }

  /** Reads what {@link #write} wrote for the same rows, whatever order this tree has them in. */
  public static VamanaGraph read(KdTree tree, float[][] vectors, DataInput in) throws IOException {
    VamanaGraph graph = new VamanaGraph(tree, vectors);
    int[] nodeOfRow = Arrays.stream(tree.slots()).map(slot -> graph.nodes[slot]).toArray();
    for (int node : nodeOfRow) {
      for (int degree = in.readByte(); degree > 0; degree--) {
        graph.edges.add(node, nodeOfRow[in.readInt()]);
      }
    }
    return graph;
  }

  /** Writes each row's degree and its neighbours' rows. */
  public void write(DataOutput out) throws IOException {
    for (int slot : tree.slots()) {
      out.writeByte((byte) edges.degree(slot));
      for (int i = 0; i < edges.degree(slot); i++) {
        out.writeInt(tree.row(edges.get(slot, i)));
      }
    }
  }

  /** About how much heap a graph takes. */
  public static long bytes(int points, int dimensions) {
    return points * (dimensions + Integer.BYTES * (AdjacencyLists.MAX_DEGREE + 10L));
  }

  /** The greatest k for which a search is likely to be quicker than the tree's. */
  public int maxK() {
    return (int) (Math.sqrt(nodes.length) / 2);
  }

  /** Whether {@link #scan} is likely to be quicker than the tree, and than a search for k nodes. */
  public boolean prefersScan(SlotFilter filter, int k) {
    return vectors[0].length > MAX_TREE_DIMENSIONS
        && filter.maxCount() <= SCANNED_PER_NODE * Math.min(k, Math.sqrt(nodes.length) / 5);
  }

  /**
   * Collects every row that passes a filter and may lie within the collector's radius. It follows
   * no edge but reads each match's quantized vector, and is exact by the same bound as the tree.
   */
  public void scan(float[] query, SlotFilter filter, RowCollector collector) {
    float[] offset = tree.offset(query);
    int[] slots = filter.toArray();
    float[] squares = new float[slots.length];
    RowMajorCodes.Target target = codes.newTarget();
    codes.setTarget(target, offset);
    double slack = tree.slack(offset);
    DoubleSupplier limit = () -> Math.pow(collector.radius() + tree.codes().error(), 2) + slack;
    LongHeap near = new LongHeap(SCAN_BATCH);
    for (int from = 0; from < slots.length; from += SCAN_BATCH) {
      int to = Math.min(slots.length, from + SCAN_BATCH);
      codes.measure(target, slots, squares, from, to);
      double before = limit.getAsDouble();
      for (int i = from; i < to; i++) {
        if (!(squares[i] > before)) {
          near.push(ScoredIndex.of(squares[i], slots[i]));
        }
      }
      while (near.size() > 0 && !(ScoredIndex.score(near.top()) > limit.getAsDouble())) {
        collector.collect(tree.row(ScoredIndex.index(near.pop())));
      }
      near.clear();
    }
  }

  /** One row for each distinct vector. */
  public IntStream distinctRows() {
    return IntStream.range(0, nodes.length).filter(slot -> nodes[slot] == slot).map(tree::row);
  }

  /**
   * Collects the rows that equal the query, and those likely to lie within the collector's radius.
   * It looks for the k nearest nodes, and doubles k while the radius reaches beyond them.
   *
   * @return false if k passed {@link #maxK} first, so that the caller must search the tree
   */
  public boolean search(
      float[] query, int k, int level, @Nullable SlotFilter filter, RowCollector collector) {
    collect(duplicates.first(query), filter, collector);
    return search(query, DuplicateTable.NONE, k, level, filter, collector);
  }

  /** Searches for one of the graph's own vectors as if its node were not there. */
  public boolean searchLeavingOut(float[] vector, int k, int level, RowCollector collector) {
    return search(vector, duplicates.first(vector), k, level, null, collector);
  }

  private boolean search(
      float[] query,
      int leftOut,
      int firstK,
      int level,
      @Nullable SlotFilter filter,
      RowCollector collector) {
    float[] offset = tree.offset(query);
    GraphSearcher spare = idle.poll();
    GraphSearcher searcher = spare != null ? spare : new GraphSearcher(codes, edges, nodes.length);
    try {
      codes.setTarget(searcher.target(), offset);
      searcher.start(leftOut, entryPoints(offset));
      double margin = LIKELY_ERROR * tree.codes().error();
      for (int k = Math.max(firstK, MIN_K); k <= maxK(); k *= 2) {
        searcher.run(k, BEAM_FACTORS[level], k + MAX_EXTRA_WIDTH);
        if (searcher.size() < k) {
          return false;
        }
        if (filter == null) {
          prefetch(searcher, firstK);
        }
        for (int rank = 0;
            rank < searcher.size() && searcher.distance(rank) <= collector.radius() + margin;
            rank++) {
          collect(searcher.node(rank), filter, collector);
        }
        if (collector.radius() <= searcher.distance(k - 1) + margin) {
          return true;
        }
      }
      return false;
    } finally {
      idle.add(searcher);
    }
  }

  /** Nodes spread through the block of the tree that the query falls in. */
  private int[] entryPoints(float[] offset) {
    int from = tree.descend(offset);
    int size = Math.min(BlockScorer.BLOCK, nodes.length - from);
    int[] entries = new int[ENTRY_POINTS];
    for (int i = 0; i < ENTRY_POINTS; i++) {
      entries[i] = nodes[from + i * size / ENTRY_POINTS];
    }
    return entries;
  }

  private void collect(int node, @Nullable SlotFilter filter, RowCollector collector) {
    for (int slot = node; slot != DuplicateTable.NONE; slot = duplicates.next(slot)) {
      if (filter == null || filter.test(slot)) {
        collector.collect(tree.row(slot));
      }
    }
  }

  /** Reads the nearest nodes' floats side by side, so that their cache misses overlap. */
  private void prefetch(GraphSearcher searcher, int count) {
    float sum = 0;
    for (int i = 0; i < vectors[0].length; i += FLOATS_IN_A_CACHE_LINE) {
      for (int rank = 0; rank < count; rank++) {
        sum += vectors[tree.row(searcher.node(rank))][i];
      }
    }
    searcher.target().prefetched = (int) sum;
  }
}
