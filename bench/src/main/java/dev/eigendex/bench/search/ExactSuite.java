package dev.eigendex.bench.search;

import dev.eigendex.bench.Race;
import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.index.VectorIndex;
import java.io.IOException;

/** The tree against the faster of two plain SIMD scans. */
public record ExactSuite(Scale scale) implements Suite {
  @Override
  public String name() {
    return "exact-" + scale.label();
  }

  @Override
  public String description() {
    return "Exact top 10 on one thread, against a plain SIMD scan";
  }

  @Override
  public Score run() throws IOException {
    return race(scale.workload(), scale == Scale.MILLION ? 200 : 1000);
  }

  static Score race(Workload workload, int searchesPerTurn) throws IOException {
    VectorIndex<Integer> index = workload.index();
    PlainScan scan = new PlainScan(workload.points());
    double recall =
        new Truth(workload, scan)
            .recall(i -> Workload.rows(index.search(workload.query(i), Workload.NEAREST)));
    int scans = Math.max(1, 1_000_000 / workload.points().length);
    Race race = new Race();
    var tree =
        race.add("Tree", searchesPerTurn, i -> index.search(workload.query(i), Workload.NEAREST));
    var plain = race.add("Scan of one array", scans, i -> scan.overOneArray(workload.query(i)));
    var lucene =
        race.add("Scan with Lucene's VectorUtil", scans, i -> scan.withLucene(workload.query(i)));
    race.run(11);
    return new Score(Math.min(plain.micros(), lucene.micros()) / tree.micros(), recall);
  }
}
