package dev.eigendex.bench.search;

import dev.eigendex.bench.Race;
import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.index.KnnQuery;
import dev.eigendex.index.VectorIndex;
import java.io.IOException;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.lucene.store.ByteBuffersDataOutput;

/**
 * Search at a recall straight after its graph is read back, and with a different filter each time,
 * against the same search long in use. The JVM is warm throughout.
 */
public record RestartSuite(Scale scale) implements Suite {
  private static final double RECALL = 0.99;
  private static final int SEARCHES = 2000;

  @Override
  public String name() {
    return "restart-" + scale.label();
  }

  @Override
  public String description() {
    return "Recall 0.99 after a restart and under 1,000 filters, against the same long in use";
  }

  @Override
  public Score run() throws IOException {
    Workload workload = scale.workload();
    Truth truth = new Truth(workload, new PlainScan(workload.points()));
    VectorIndex<Integer> built = workload.indexWithGraph();
    Race race = new Race();
    race.add("Exact", 200, workload.search(built, 1)::apply);
    var inUse = race.add("Long in use", SEARCHES, workload.search(built, RECALL)::apply);
    race.add("1,000 filters in turn", SEARCHES, filtered(workload, built, RECALL)::apply);
    race.add("1,000 filters in turn, exact", SEARCHES, filtered(workload, built, 1)::apply);
    race.run(11);

    VectorIndex<Integer> restarted = restart(workload, built);
    double first = once("After a restart, the first 2,000", workload.search(restarted, RECALL));
    once("After a restart, 1,000 filters", filtered(workload, restarted, RECALL));
    return new Score(inUse.micros() / first, truth.recall(workload.search(restarted, RECALL)));
  }

  private static IntFunction<int[]> filtered(
      Workload workload, VectorIndex<Integer> index, double recall) {
    return i -> {
      var ofTenant =
          new KnnQuery<Integer>(
              Workload.TOP, Double.POSITIVE_INFINITY, Workload.attributes(i), null);
      return Workload.rows(index.search(workload.query(i), ofTenant, recall));
    };
  }

  private static VectorIndex<Integer> restart(Workload workload, VectorIndex<Integer> built)
      throws IOException {
    ByteBuffersDataOutput saved = new ByteBuffersDataOutput();
    built.segments().getFirst().writeGraph(saved);
    long start = System.nanoTime();
    VectorIndex<Integer> index =
        VectorIndex.empty(workload.dimensions(), Integer::compare, Workload::attributes);
    index =
        index.withSaved(
            saved.toDataInput(),
            key -> new IndexedVector<>(key, (int) key, workload.points()[(int) key]));
    System.out.printf(
        Locale.ROOT,
        "Building the tree and reading the graph's %.0f MB took %.1f s%n",
        saved.size() / 1e6,
        (System.nanoTime() - start) / 1e9);
    return index;
  }

  /** First searches cannot be repeated, so this is the mean of one turn. */
  private static double once(String name, IntFunction<int[]> search) {
    long start = System.nanoTime();
    var _ = IntStream.range(0, SEARCHES).mapToObj(search).toList();
    double micros = (System.nanoTime() - start) / 1e3 / SEARCHES;
    System.out.printf(Locale.ROOT, "%-44s %,12.1f µs%n", name, micros);
    return micros;
  }
}
