package dev.eigendex.index.graph;

import dev.eigendex.index.kdtree.ScoredIndex;
import java.util.Arrays;

/**
 * Builds a Vamana graph in one pass. Each node is searched for, linked to the results that survive
 * robust pruning, and linked back from them.
 */
final class GraphBuilder {
  private static final int BEAM = 96;

  /** Leaves room for reverse edges. */
  private static final int MAX_PRUNED_DEGREE = 24;

  /** An edge is pruned if a shorter one ends this many times nearer to its end, in squares. */
  private static final float ALPHA = 1.2f;

  /** Recall on far queries, whose neighbours are outliers, rises with this up to about 10. */
  private static final int MIN_IN_DEGREE = 10;

  private final RowMajorCodes codes;
  private final AdjacencyLists edges;
  private final int[] nodes;
  private final GraphSearcher searcher;
  private final RowMajorCodes.Target target;

  /** The slots that a node might be linked to, nearest first. */
  private final int[] candidates = new int[BEAM];

  private final float[] fromNode = new float[BEAM];
  private final float[] fromChosen = new float[BEAM];

  /** Takes, for each slot, the first slot with the same vector. Only those are nodes. */
  GraphBuilder(RowMajorCodes codes, AdjacencyLists edges, int[] nodes) {
    this.codes = codes;
    this.edges = edges;
    this.nodes = nodes;
    searcher = new GraphSearcher(codes, edges, nodes.length);
    target = codes.newTarget();
  }

  /**
   * Inserts the slots in passes of halving stride. The early, sparse passes make the long edges,
   * and within a pass each node finds most of its neighbours in the cache, from the one before.
   */
  void build(Runnable checkCancelled) {
    for (int step = Integer.highestOneBit(nodes.length); step > 0; step /= 2) {
      int previous = 0;
      for (int slot = step; slot < nodes.length; slot += 2 * step) {
        if (nodes[slot] == slot) {
          checkCancelled.run();
          add(slot, previous);
          previous = slot;
        }
      }
    }
    raiseInDegrees(checkCancelled);
  }

  private void add(int node, int previous) {
    codes.setTarget(searcher.target(), node);
    searcher.start(DuplicateTable.NONE, new int[] {previous, 0});
    searcher.run(BEAM, 1, BEAM);
    for (int rank = 0; rank < searcher.size(); rank++) {
      candidates[rank] = searcher.node(rank);
      fromNode[rank] = searcher.squaredDistance(rank);
    }
    robustPrune(node, searcher.size());
    for (int i = 0; i < edges.degree(node); i++) {
      addReverseEdge(edges.get(node, i), node);
    }
  }

  private void addReverseEdge(int node, int newcomer) {
    if (edges.degree(node) < AdjacencyLists.MAX_DEGREE) {
      edges.add(node, newcomer);
      return;
    }
    long[] order = new long[AdjacencyLists.MAX_DEGREE + 1];
    for (int i = 0; i < order.length; i++) {
      candidates[i] = i < AdjacencyLists.MAX_DEGREE ? edges.get(node, i) : newcomer;
    }
    codes.setTarget(target, node);
    codes.measure(target, candidates, fromNode, 0, order.length);
    Arrays.setAll(order, i -> ScoredIndex.of(fromNode[i], candidates[i]));
    Arrays.sort(order);
    for (int i = 0; i < order.length; i++) {
      candidates[i] = ScoredIndex.index(order[i]);
      fromNode[i] = ScoredIndex.score(order[i]);
    }
    robustPrune(node, order.length);
  }

  /** Links a node to the nearest candidate, drops those that this edge prunes, and so on. */
  private void robustPrune(int node, int count) {
    edges.clear(node);
    for (int chosen = 0, end = count; chosen < Math.min(end, MAX_PRUNED_DEGREE); chosen++) {
      edges.add(node, candidates[chosen]);
      codes.setTarget(target, candidates[chosen]);
      codes.measure(target, candidates, fromChosen, chosen + 1, end);
      int kept = chosen + 1;
      for (int i = kept; i < end; i++) {
        candidates[kept] = candidates[i];
        fromNode[kept] = fromNode[i];
        kept += ALPHA * fromChosen[i] < fromNode[i] ? 0 : 1;
      }
      end = kept;
    }
  }

  /** Pruning leaves an outlier few incoming edges, so it gets more from near nodes with room. */
  private void raiseInDegrees(Runnable checkCancelled) {
    int[] incoming = new int[nodes.length];
    for (int node = 0; node < nodes.length; node++) {
      for (int i = 0; i < edges.degree(node); i++) {
        incoming[edges.get(node, i)]++;
      }
    }
    for (int node = 0; node < nodes.length; node++) {
      if (nodes[node] == node && incoming[node] < MIN_IN_DEGREE) {
        codes.setTarget(searcher.target(), node);
        checkCancelled.run();
        searcher.start(DuplicateTable.NONE, new int[] {node});
        searcher.run(AdjacencyLists.MAX_DEGREE, 1, AdjacencyLists.MAX_DEGREE);
        for (int rank = 0; rank < searcher.size() && incoming[node] < MIN_IN_DEGREE; rank++) {
          int near = searcher.node(rank);
          if (near != node
              && edges.degree(near) < AdjacencyLists.MAX_DEGREE
              && !edges.has(near, node)) {
            edges.add(near, node);
            incoming[node]++;
          }
        }
      }
    }
  }
}
