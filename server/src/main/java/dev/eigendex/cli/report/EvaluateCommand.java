package dev.eigendex.cli.report;

import dev.eigendex.Settings;
import dev.eigendex.cli.output.Text;
import dev.eigendex.eval.Evaluation;
import dev.eigendex.eval.Evaluation.Confusion;
import dev.eigendex.eval.Evaluation.RocPoint;
import dev.eigendex.eval.Evaluation.Verdicts;
import dev.eigendex.eval.Split;
import dev.eigendex.eval.Watcher;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
    name = "evaluate",
    header = "Measure how well some settings recognise your pictures.",
    description = {TrialCommand.HELP, ""})
public final class EvaluateCommand extends TrialCommand<Evaluation> {
  @Override
  Evaluation measure(Split split, Settings settings, Watcher watcher) {
    return Evaluation.of(split, settings, watcher);
  }

  @Override
  void show(Evaluation result) {
    if (result.repeats() > 0) {
      output().note(repeats(result));
    }
    if (globals().json()) {
      output().json(result);
      return;
    }
    output().line(summary(result));
    for (Grid grid : List.of(measures(result), verdicts(result), confusions(result))) {
      if (!grid.rows().isEmpty()) {
        output().line("");
        output().table(grid.table());
      }
    }
  }

  @Override
  Page page(Evaluation result, Settings settings) {
    Page page = new Page("Evaluation").text(summary(result)).settings(settings);
    if (result.repeats() > 0) {
      page.text(repeats(result));
    }
    page.table("Measures", measures(result));
    if (!result.roc().isEmpty()) {
      page.charts(cmc(result), roc(result.roc()), errors(result.roc()));
    }
    return page.table("Verdicts", verdicts(result)).table("Most confused", confusions(result));
  }

  private static String summary(Evaluation result) {
    return "Enrolled %s of %s, and searched with %s%s. Learned %s, on %s."
        .formatted(
            Text.count(result.enrolled(), "picture"),
            Text.count(result.labels(), "label"),
            Text.count(result.probes(), "probe"),
            result.strangerLabels() == 0
                ? ""
                : ", with %s as strangers"
                    .formatted(Text.count(result.strangerLabels(), "other label")),
            Text.count(result.components(), "component"),
            result.features());
  }

  private static String repeats(Evaluation result) {
    return "The figures flatter: %d of the probes are copies of enrolled pictures."
        .formatted(result.repeats());
  }

  private static Grid measures(Evaluation result) {
    Grid grid = new Grid("Measure", "Value", "Meaning");
    if (result.known().undecided() + result.strangers().undecided() == 0) {
      rate(
          grid,
          "Named",
          result.acceptedKnown(),
          "known probes given the verdict match, with their own label");
      if (result.acceptedStrangers() == null) {
        grid.row("Strangers accepted", "-", "no probe is a stranger; see --strangers and --probe");
      }
      rate(
          grid,
          "Strangers accepted",
          result.acceptedStrangers(),
          "probes of no enrolled label given the verdict match");
    }
    rate(grid, "Rank-1", result.rank1(), "known probes whose nearest label is their own");
    rate(grid, "Pixel rank-1", result.pixelRank1(), "the same, by plain pixel correlation");
    if (result.cmc().size() > 5) {
      rate(grid, "Rank-5", result.cmc().get(4), "their own label is among the nearest five");
    }
    rate(grid, "Equal error rate", result.eer(), "of verifying each probe against each label");
    if (result.poseError() != null) {
      grid.row("Pose error", Text.decimal(result.poseError(), 2), "degrees, on average");
    }
    return grid.row(
        "Reconstruction error",
        Text.decimal(result.reconstructionError(), 4),
        "mean squared residual of the enrolled pictures");
  }

  private static void rate(Grid grid, String name, @Nullable Double rate, String meaning) {
    if (rate != null) {
      grid.row(name, Text.percent(rate), meaning);
    }
  }

  private static Grid verdicts(Evaluation result) {
    Grid grid = new Grid("Probes", "All", "Match", "Unknown", "Foreign", "Undecided", "No subject");
    verdicts(grid, "Known", result.known());
    verdicts(grid, "Strangers", result.strangers());
    return grid;
  }

  private static void verdicts(Grid grid, String kind, Verdicts got) {
    if (got.total() > 0) {
      grid.row(
          kind,
          got.total(),
          got.match(),
          got.unknown(),
          got.foreign(),
          got.undecided(),
          got.missed());
    }
  }

  private static Grid confusions(Evaluation result) {
    Grid grid = new Grid("Label", "Taken for", "Probes");
    for (Confusion pair : result.confused()) {
      grid.row(
          pair.label(), Objects.requireNonNullElse(pair.takenFor(), "(no label)"), pair.probes());
    }
    return grid;
  }

  private static Chart cmc(Evaluation result) {
    double[] ranks = IntStream.rangeClosed(1, result.cmc().size()).asDoubleStream().toArray();
    return new Chart("Cumulative match (CMC)", "Rank", "Own label found, %")
        .line("", ranks, result.cmc().stream().mapToDouble(share -> 100 * share).toArray());
  }

  private static Chart roc(List<RocPoint> curve) {
    return new Chart("Verification (ROC)", "False claims accepted, %", "True claims accepted, %")
        .logarithmicX()
        .line("", each(curve, p -> 100 * p.falseAccept()), each(curve, p -> 100 * p.trueAccept()));
  }

  private static Chart errors(List<RocPoint> curve) {
    double[] distances = each(curve, RocPoint::distance);
    return new Chart("Errors by threshold", "Distance", "Claims, %")
        .line("True, rejected", distances, each(curve, p -> 100 - 100 * p.trueAccept()))
        .line("False, accepted", distances, each(curve, p -> 100 * p.falseAccept()));
  }

  private static double[] each(List<RocPoint> curve, ToDoubleFunction<RocPoint> value) {
    return curve.stream().mapToDouble(value).toArray();
  }
}
