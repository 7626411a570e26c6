package dev.eigendex.bench.search;

import dev.eigendex.index.IndexedVector;
import dev.eigendex.index.KnnQuery;
import dev.eigendex.index.Neighbour;
import dev.eigendex.index.VectorIndex;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Points to search, each known by its row, and queries that are not among them. */
record Workload(float[][] points, float[][] queries) {
  static final int TOP = 10;
  static final KnnQuery<Integer> NEAREST = KnnQuery.nearest(TOP);

  static final int TENANTS = 1000;

  private static final List<Map<String, String>> OF_TENANT =
      IntStream.range(0, TENANTS).mapToObj(i -> Map.of("tenant", "t" + i)).toList();

  /** The rows are dealt out to the tenants in turn. */
  static Map<String, String> attributes(int row) {
    return OF_TENANT.get(row % TENANTS);
  }

  int dimensions() {
    return points[0].length;
  }

  /** Goes round the queries. */
  float[] query(int number) {
    return queries[number % queries.length];
  }

  VectorIndex<Integer> index() {
    long start = System.nanoTime();
    List<IndexedVector<Integer>> added =
        IntStream.range(0, points.length)
            .mapToObj(i -> new IndexedVector<>(i, i, points[i]))
            .toList();
    VectorIndex<Integer> index =
        VectorIndex.<Integer>empty(dimensions(), Comparator.naturalOrder(), Workload::attributes)
            .with(added, new long[0]);
    System.out.printf(
        Locale.ROOT,
        "%,d points of %d components; the tree took %.2f s to build%n",
        points.length,
        dimensions(),
        (System.nanoTime() - start) / 1e9);
    return index;
  }

  VectorIndex<Integer> indexWithGraph() {
    VectorIndex<Integer> bare = index();
    long start = System.nanoTime();
    VectorIndex<Integer> index = bare.merged(true, () -> {});
    System.out.printf(
        Locale.ROOT,
        "The graph took %.1f s to build and measure%n",
        (System.nanoTime() - start) / 1e9);
    return index;
  }

  /** Gives the rows found for each query's number. */
  IntFunction<int[]> search(VectorIndex<Integer> index, double recall) {
    return i -> rows(index.search(query(i), NEAREST, recall));
  }

  static int[] rows(List<Neighbour<Integer>> found) {
    return found.stream().mapToInt(Neighbour::item).toArray();
  }
}
