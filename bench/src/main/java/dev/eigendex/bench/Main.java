package dev.eigendex.bench;

import dev.eigendex.bench.accuracy.AccuracySuite;
import dev.eigendex.bench.accuracy.OpenCvSuite;
import dev.eigendex.bench.cluster.ClusterSuite;
import dev.eigendex.bench.gallery.IngestSuite;
import dev.eigendex.bench.gallery.LearnSuite;
import dev.eigendex.bench.gallery.RelearnSuite;
import dev.eigendex.bench.search.ApproximateSuite;
import dev.eigendex.bench.search.BatchSuite;
import dev.eigendex.bench.search.ExactSuite;
import dev.eigendex.bench.search.FlatSuite;
import dev.eigendex.bench.search.RecallPlotSuite;
import dev.eigendex.bench.search.RestartSuite;
import dev.eigendex.bench.search.Scale;
import dev.eigendex.bench.server.GrpcSuite;
import dev.eigendex.bench.server.OverloadSuite;
import dev.eigendex.bench.wide.GrowthSuite;
import dev.eigendex.bench.wide.WideSuite;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What {@code bench/run} starts. */
public final class Main {
  private static final List<Suite> SUITES =
      Stream.concat(
              Stream.of(
                  new ExactSuite(Scale.SIXTY_THOUSAND),
                  new ExactSuite(Scale.MILLION),
                  new FlatSuite(),
                  new BatchSuite(),
                  new ApproximateSuite(Scale.SIXTY_THOUSAND),
                  new ApproximateSuite(Scale.MILLION),
                  new RestartSuite(Scale.SIXTY_THOUSAND),
                  new RestartSuite(Scale.MILLION),
                  new RecallPlotSuite(),
                  new LearnSuite(),
                  new IngestSuite(),
                  new RelearnSuite(),
                  new OpenCvSuite(),
                  new GrpcSuite(),
                  new OverloadSuite(),
                  new ClusterSuite(),
                  new WideSuite(),
                  GrowthSuite.million(),
                  GrowthSuite.millionWithDefaults(),
                  GrowthSuite.withDefaults(),
                  new AccuracySuite()),
              AccuracySuite.groups().stream())
          .toList();

  private Main() {}

  public static void main(String[] args) throws Exception {
    List<String> names = new ArrayList<>(List.of(args));
    boolean json = names.remove("--json");
    for (Suite suite : SUITES) {
      if (names.equals(List.of(suite.name()))) {
        System.exit(run(suite, json));
      }
    }
    System.out.println("Usage: bench/run SUITE [--json]\n");
    SUITES.forEach(suite -> System.out.printf("  %-12s %s%n", suite.name(), suite.description()));
    if (!names.isEmpty() && !names.equals(List.of("--help"))) {
      System.err.println("bench: there is no suite named " + String.join(" ", names));
      System.exit(2);
    }
  }

  private static int run(Suite suite, boolean json) throws Exception {
    try {
      Score score = suite.run();
      System.out.println(json ? score.json() : score.text());
      return 0;
    } catch (Missing e) {
      System.err.println("bench: " + e.getMessage());
      return 1;
    }
  }
}
