package dev.eigendex.bench.search;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The plain scan's answers to a workload's first queries, against which recall is measured. */
final class Truth {
  /** Rounding may order distances this close either way. */
  private static final double TIE = 1 + 1e-6;

  private static final long DISTANCES = 100_000_000;

  private final Workload workload;
  private final PlainScan scan;
  private final double[] reaches;

  Truth(Workload workload, PlainScan scan) {
    this.workload = workload;
    this.scan = scan;
    reaches =
        IntStream.range(0, Math.clamp(DISTANCES / workload.points().length, 100, 1000))
            .parallel()
            .mapToDouble(i -> TIE * scan.overOneArray(workload.query(i))[Workload.TOP - 1])
            .toArray();
  }

  int queries() {
    return reaches.length;
  }

  /** The share of the true nearest among the rows found for each query's number. */
  double recall(IntFunction<int[]> found) {
    long hits =
        IntStream.range(0, reaches.length)
            .mapToLong(
                i ->
                    Arrays.stream(found.apply(i))
                        .distinct()
                        .filter(row -> scan.squaredDistance(workload.query(i), row) <= reaches[i])
                        .limit(Workload.TOP)
                        .count())
            .sum();
    return (double) hits / (reaches.length * Workload.TOP);
  }
}
