package dev.eigendex.bench.search;

import dev.eigendex.bench.Folders;
import dev.eigendex.bench.Race;
import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.bench.search.Plot.Dot;
import dev.eigendex.bench.search.Plot.Panel;
import dev.eigendex.index.VectorIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Measures both sides at several recalls and on both galleries, and draws the README's plot. */
public final class RecallPlotSuite implements Suite {
  private static final double[] RECALLS = {0.9, 0.97, 0.99, 0.995};
  private static final int[] BEAMS = {10, 16, 25, 50, 100, 200, 400};

  @Override
  public String name() {
    return "recall-plot";
  }

  @Override
  public String description() {
    return "Draws docs/recall.svg; the worst ratio to Lucene HNSW at no lower recall counts";
  }

  @Override
  public Score run() throws IOException {
    List<Panel> panels = new ArrayList<>();
    for (Scale scale : Scale.values()) {
      panels.add(measure(scale.workload()));
    }
    Files.writeString(Folders.docs().resolve("recall.svg"), Plot.svg(panels));
    return new Score(
        panels.stream().mapToDouble(RecallPlotSuite::worstRatio).min().orElseThrow(), null);
  }

  private static Panel measure(Workload workload) throws IOException {
    VectorIndex<Integer> index = workload.indexWithGraph();
    Truth truth = new Truth(workload, new PlainScan(workload.points()));
    try (StockGraph graph = new StockGraph(workload.points())) {
      Race race = new Race();
      List<Supplier<Dot>> ours = new ArrayList<>();
      for (double recall : RECALLS) {
        ours.add(enter(race, "--recall " + recall, workload.search(index, recall), truth));
      }
      ours.add(enter(race, "Exact", workload.search(index, 1), truth));
      List<Supplier<Dot>> theirs = new ArrayList<>();
      for (int beam : BEAMS) {
        theirs.add(
            enter(race, "Lucene, beam " + beam, i -> graph.search(workload.query(i), beam), truth));
      }
      race.run(3);
      return new Panel(
          String.format(Locale.ROOT, "%,d images", workload.points().length),
          ours.stream().map(Supplier::get).toList(),
          theirs.stream().map(Supplier::get).toList());
    }
  }

  /** The dot can be had once the race is run. */
  private static Supplier<Dot> enter(
      Race race, String name, IntFunction<int[]> search, Truth truth) {
    double recall = truth.recall(search);
    Race.Lane lane =
        race.add(String.format(Locale.ROOT, "%s: recall %.4f", name, recall), 1000, search::apply);
    return () -> new Dot(recall, 1e6 / lane.micros());
  }

  private static double worstRatio(Panel panel) {
    return panel.lucene().stream()
        .mapToDouble(
            theirs ->
                panel.eigendex().stream()
                    .filter(ours -> ours.recall() >= theirs.recall())
                    .mapToDouble(ours -> ours.perSecond() / theirs.perSecond())
                    .max()
                    .orElse(0))
        .min()
        .orElseThrow();
  }
}
