package dev.eigendex.bench.search;

import dev.eigendex.index.VectorIndex;
import dev.eigendex.index.Pilot;
import java.util.Locale;
import java.util.function.IntFunction;

/** Brings a search at a promised recall to where it stands once it has been in use a while. */
final class InUse {
  private static final int SEARCHES = 30_000;

  private InUse() {}

  /** The search has seen none of the queries that measure recall. */
  static IntFunction<int[]> search(VectorIndex<Integer> index, Workload workload, double recall) {
    Pilot pilot = new Pilot(recall);
    int others = workload.queries().length - Truth.QUERIES;
    long start = System.nanoTime();
    int meanwhile = 0;
    for (; !index.hasMesh(); meanwhile++) {
      index.search(workload.query(Truth.QUERIES + meanwhile % others), Workload.NEAREST, pilot);
    }
    if (meanwhile > 0) {
      double seconds = (System.nanoTime() - start) / 1e9;
      System.out.printf(
          Locale.ROOT,
          "The mesh took %.1f s to build; meanwhile the tree answered in %.0f µs%n",
          seconds,
          1e6 * seconds / meanwhile);
    }
    for (int i = 0; i < SEARCHES; i++) {
      index.search(workload.query(Truth.QUERIES + i % others), Workload.NEAREST, pilot);
    }
    return i -> Workload.rows(index.search(workload.query(i), Workload.NEAREST, pilot));
  }
}
