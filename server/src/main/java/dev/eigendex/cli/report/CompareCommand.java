package dev.eigendex.cli.report;

import dev.eigendex.Settings;
import dev.eigendex.cli.output.Text;
import dev.eigendex.eval.Comparison;
import dev.eigendex.eval.Split;
import dev.eigendex.eval.Watcher;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
    name = "compare",
    header = "Set the KLT against the VKLT at 16, 25, 36 and 49 coefficients.",
    description = {TrialCommand.HELP + " The features are pixels, unless others are given.", ""})
public final class CompareCommand extends TrialCommand<List<Comparison>> {
  private static final String KEY =
      "Translation, lighting and noise are how far such a change moves a projection, on average.";

  private record Compared(List<Comparison> results) {}

  @Override
  Settings settings() {
    for (String option : List.of("--method", "--components", "--variance")) {
      requireUsage(!isGiven(option), "compare varies the method and its size; leave out " + option);
    }
    Settings given = super.settings();
    return isGiven("--features") ? given : given.withFeatures(Settings.Features.PIXELS);
  }

  @Override
  List<Comparison> measure(Split split, Settings settings, Watcher watcher) {
    return Comparison.of(split, settings, watcher);
  }

  @Override
  void show(List<Comparison> rows) {
    if (globals().json()) {
      output().json(new Compared(rows));
    } else {
      output().table(grid(rows).table());
      output().line("");
      output().line(KEY);
    }
  }

  @Override
  Page page(List<Comparison> rows, Settings settings) {
    return new Page("KLT against VKLT")
        .text(
            "Features: %s. Frame: %s. Crop: %s."
                .formatted(
                    Text.word(settings.features()), settings.frame(), Text.word(settings.crop())))
        .table("Measures", grid(rows))
        .text(KEY)
        .charts(
            chart(rows, "Named", "Known probes, %", row -> percent(row.acceptedKnown())),
            chart(rows, "Rank-1", "Known probes, %", row -> percent(row.rank1())),
            chart(rows, "Reconstruction", "Mean squared error", Comparison::reconstructionError),
            chart(rows, "Translation", "Distance moved", Comparison::translation),
            chart(rows, "Lighting", "Distance moved", Comparison::lighting),
            chart(rows, "Noise", "Distance moved", Comparison::noise));
  }

  private static Grid grid(List<Comparison> rows) {
    Grid grid =
        new Grid(
            "Coefficients",
            "Method",
            "Named",
            "Strangers accepted",
            "Rank-1",
            "Reconstruction error",
            "Translation",
            "Lighting",
            "Noise");
    for (Comparison row : rows) {
      grid.row(
          row.coefficients()
              + (row.components() < row.coefficients() ? " (has " + row.components() + ")" : ""),
          row.method(),
          cell(row.acceptedKnown()),
          cell(row.acceptedStrangers()),
          cell(row.rank1()),
          Text.decimal(row.reconstructionError(), 4),
          Text.decimal(row.translation(), 4),
          Text.decimal(row.lighting(), 4),
          Text.decimal(row.noise(), 4));
    }
    return grid;
  }

  private static String cell(@Nullable Double rate) {
    return rate == null ? "-" : Text.percent(rate);
  }

  private static double percent(@Nullable Double rate) {
    return 100 * Objects.requireNonNullElse(rate, 0.0);
  }

  private static Chart chart(
      List<Comparison> rows, String title, String unit, ToDoubleFunction<Comparison> value) {
    Chart chart = new Chart(title, "Coefficients", unit);
    for (Settings.Method method : Settings.Method.values()) {
      List<Comparison> own = rows.stream().filter(row -> row.method() == method).toList();
      chart.line(
          method.name(),
          own.stream().mapToDouble(Comparison::coefficients).toArray(),
          own.stream().mapToDouble(value).toArray());
    }
    return chart;
  }
}
