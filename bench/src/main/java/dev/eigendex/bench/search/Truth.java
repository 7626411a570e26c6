package dev.eigendex.bench.search;

import dev.eigendex.bench.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The plain scan's answers to a workload's first queries, against which recall is measured. */
final class Truth {
  /** Rounding may order distances this close either way. */
  private static final double TIE = 1 + 1e-6;

  static final int QUERIES = 1000;

  private final Workload workload;
  private final PlainScan scan;
  private final float[][] least;

  /** The answers are kept between runs. */
  Truth(Workload workload, PlainScan scan) throws IOException {
    this.workload = workload;
    this.scan = scan;
    int hash = Arrays.deepHashCode(new Object[] {workload.points(), workload.queries()});
    Path file = Folders.cache("truth").resolve("%08x".formatted(hash));
    if (!Files.exists(file)) {
      Vectors.write(
          file,
          IntStream.range(0, QUERIES)
              .parallel()
              .mapToObj(i -> scan.overOneArray(workload.query(i)))
              .toArray(float[][]::new));
    }
    least = Vectors.read(file);
  }

  /** The share of the true nearest among the rows found for each query's number. */
  double recall(IntFunction<int[]> found) {
    long hits =
        IntStream.range(0, QUERIES)
            .mapToLong(
                i ->
                    Arrays.stream(found.apply(i))
                        .distinct()
                        .filter(
                            row ->
                                scan.squaredDistance(workload.query(i), row)
                                    <= TIE * least[i][Workload.TOP - 1])
                        .limit(Workload.TOP)
                        .count())
            .sum();
    return (double) hits / (QUERIES * Workload.TOP);
  }
}
