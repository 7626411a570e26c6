package dev.eigendex.bench.search;

import dev.eigendex.bench.Race;
import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.index.VectorIndex;
import java.io.IOException;
import java.util.Locale;
import java.util.function.IntFunction;

/**
 * Search at a promised recall, audits included, against Lucene's graph with the narrowest beam that
 * reaches it. Lucene's beam is chosen on the very queries that measure recall; the product's is
 * chosen on its own points.
 */
public record ApproximateSuite(Scale scale) implements Suite {
  private static final double RECALL = 0.99;

  @Override
  public String name() {
    return "approx-" + scale.label();
  }

  @Override
  public String description() {
    return "Top 10 at recall 0.99 on one thread, against stock Lucene HNSW";
  }

  @Override
  public Score run() throws IOException {
    Workload workload = scale.workload();
    VectorIndex<Integer> index = workload.indexWithGraph();
    Truth truth = new Truth(workload, new PlainScan(workload.points()));
    IntFunction<int[]> search = workload.search(index, RECALL);
    double recallBefore = truth.recall(search);
    try (StockGraph graph = new StockGraph(workload.points())) {
      int beam = narrowestBeam(graph, workload, truth);
      Race race = new Race();
      var ours = race.add("Eigendex", 1000, search::apply);
      var peer = race.add("Lucene HNSW", 1000, i -> graph.search(workload.query(i), beam));
      race.run(11);
      // Audits during the race may have changed the beam.
      return new Score(peer.micros() / ours.micros(), Math.min(recallBefore, truth.recall(search)));
    }
  }

  private static int narrowestBeam(StockGraph graph, Workload workload, Truth truth) {
    for (int next = Workload.TOP; ; next += next / 8) {
      int beam = next;
      double recall = truth.recall(i -> graph.search(workload.query(i), beam));
      if (recall >= RECALL) {
        System.out.printf(Locale.ROOT, "Lucene has recall %.4f with a beam of %d%n", recall, beam);
        return beam;
      }
    }
  }
}
