package dev.eigendex.index;

import dev.eigendex.index.graph.VamanaGraph;
import dev.eigendex.index.kdtree.KdTree;
import dev.eigendex.index.kdtree.RowCollector;
import dev.eigendex.index.kdtree.SlotFilter;
import dev.eigendex.index.recall.RecallCurve;
import dev.eigendex.index.recall.RecallProfile;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A graph with its recall, which is measured by leave-one-out searches for its own vectors. */
record MeasuredGraph(VamanaGraph graph, RecallProfile recall) {
  /** Caps the neighbours sought for one curve, since a long answer is slow and varies little. */
  private static final int MAX_NEIGHBOURS = 30_000;

  static MeasuredGraph build(KdTree tree, float[][] vectors, Runnable checkCancelled) {
    VamanaGraph graph = VamanaGraph.build(tree, vectors, checkCancelled);
    int[] rows = graph.distinctRows().toArray();
    RecallProfile recall =
        RecallProfile.measure(
            k -> {
              RecallCurve curve = new RecallCurve();
              int samples = Math.min(RecallCurve.WINDOW, MAX_NEIGHBOURS / k);
              if (k <= graph.maxK() && k < rows.length) {
                // In the tree's order, so that each search finds its neighbourhood in the cache.
                for (int pick :
                    new SplittableRandom(k).ints(samples, 0, rows.length).sorted().toArray()) {
                  checkCancelled.run();
                  curve.add(misses(graph, tree, vectors, vectors[rows[pick]], k));
                }
              }
              return curve;
            });
    return new MeasuredGraph(graph, recall);
  }

  /** Whether a search for the k nearest nodes is likely to be the quickest route. */
  boolean suits(int k, @Nullable SlotFilter filter) {
    return k <= graph.maxK() && (filter == null || !graph.prefersScan(filter, k));
  }

  private static double[] misses(
      VamanaGraph graph, KdTree tree, float[][] vectors, float[] query, int k) {
    List<Neighbour<Integer>> exact =
        others(vectors, query, k, rows -> tree.search(query, null, rows));
    return RecallCurve.misses(
        exact,
        level -> others(vectors, query, k, rows -> graph.searchLeavingOut(query, k, level, rows)));
  }

  /** The k nearest that a search collects, apart from those that equal the query. */
  private static List<Neighbour<Integer>> others(
      float[][] vectors, float[] query, int k, Consumer<RowCollector> search) {
    TopKCollector<Integer> best =
        new TopKCollector<>(query, KnnQuery.nearest(k), Integer::compare, _ -> Map.of());
    search.accept(
        best.ofRows(
            row -> {
              if (!Arrays.equals(vectors[row], query)) {
                best.offer(row, row, vectors[row]);
              }
            }));
    return best.neighbours();
  }
}
