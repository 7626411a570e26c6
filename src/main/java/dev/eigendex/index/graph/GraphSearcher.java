package dev.eigendex.index.graph;

import dev.eigendex.index.kdtree.ScoredIndex;
import java.util.Arrays;

/** Greedy beam search of a graph. One thread at a time may use it, for any number of searches. */
final class GraphSearcher {
  /** Nodes that are expanded at once, so that their cache misses overlap. */
  private static final int EXPANDED_AT_ONCE = 2;

  private final RowMajorCodes codes;
  private final AdjacencyLists edges;
  private final RowMajorCodes.Target target;

  /** A bit for each node that was visited. */
  private final long[] seen;

  private int[] visited = new int[1024];
  private float[] squaredDistances = new float[visited.length];
  private int length;
  private int measured;

  /** 1 if the first node visited is to be left out, and otherwise 0. */
  private int skipped;

  /** The nearest so far, ranked by squared distance. The lowest bit marks those yet to expand. */
  private long[] beam = new long[0];

  private int size;

  /** No earlier rank is yet to expand. */
  private int next;

  GraphSearcher(RowMajorCodes codes, AdjacencyLists edges, int size) {
    this.codes = codes;
    this.edges = edges;
    target = codes.newTarget();
    seen = new long[Math.ceilDiv(size, Long.SIZE)];
  }

  RowMajorCodes.Target target() {
    return target;
  }

  /**
   * Starts a search that never reaches {@code leftOut}, which may be {@link DuplicateTable#NONE}.
   */
  void start(int leftOut, int[] entryPoints) {
    for (int i = 0; i < length; i++) {
      seen[visited[i] >>> 6] = 0;
    }
    length = 0;
    if (leftOut != DuplicateTable.NONE) {
      visit(leftOut);
    }
    skipped = length;
    measured = length;
    for (int node : entryPoints) {
      visit(node);
    }
  }

  /**
   * Goes on towards the target. It expands every node that is among the {@code width} nearest, and
   * whose squared distance is within {@code factor} times that of the k-th nearest.
   */
  void run(int k, float factor, int width) {
    if (beam.length <= width) {
      beam = new long[width + 1];
    }
    size = 0;
    next = 0;
    float limit = Float.POSITIVE_INFINITY;
    int ranked = skipped;
    do {
      codes.measure(target, visited, squaredDistances, measured, length);
      measured = length;
      for (; ranked < length; ranked++) {
        if (squaredDistances[ranked] < limit) {
          insert(ScoredIndex.of(squaredDistances[ranked], visited[ranked] << 1 | 1), width);
          if (size >= k) {
            limit = factor * squaredDistance(k - 1);
          }
          if (size == width && squaredDistance(width - 1) < limit) {
            limit = squaredDistance(width - 1);
          }
        }
      }
    } while (expandNearest(limit));
  }

  int size() {
    return size;
  }

  int node(int rank) {
    return ScoredIndex.index(beam[rank]) >>> 1;
  }

  double distance(int rank) {
    return Math.sqrt(squaredDistance(rank));
  }

  float squaredDistance(int rank) {
    return ScoredIndex.score(beam[rank]);
  }

  private void insert(long ranked, int width) {
    int rank = size;
    for (; rank > 0 && beam[rank - 1] > ranked; rank--) {
      beam[rank] = beam[rank - 1];
    }
    beam[rank] = ranked;
    size = Math.min(size + 1, width);
    next = Math.min(next, rank);
  }

  /** Returns false if there was none to expand. */
  private boolean expandNearest(float limit) {
    int expanded = 0;
    for (; expanded < EXPANDED_AT_ONCE && next < size && squaredDistance(next) <= limit; next++) {
      if ((beam[next] & 1) == 1) {
        beam[next]--;
        expand(node(next));
        expanded++;
      }
    }
    return expanded > 0;
  }

  private void expand(int node) {
    if (length + AdjacencyLists.MAX_DEGREE >= visited.length) {
      visited = Arrays.copyOf(visited, 2 * visited.length);
      squaredDistances = Arrays.copyOf(squaredDistances, visited.length);
    }
    for (int i = 0, count = edges.degree(node); i < count; i++) {
      visit(edges.get(node, i));
    }
  }

  /** Has no branch, since none could be predicted. */
  private void visit(int node) {
    long bits = seen[node >>> 6];
    seen[node >>> 6] = bits | 1L << node;
    visited[length] = node;
    length += (int) (~bits >>> node) & 1;
  }
}
