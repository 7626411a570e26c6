package dev.eigendex.cli.report;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Outcome;
import dev.eigendex.Settings;
import dev.eigendex.cli.Subcommand;
import dev.eigendex.cli.option.SettingsOptions;
import dev.eigendex.cli.output.Destination;
import dev.eigendex.cli.output.Progress;
import dev.eigendex.cli.source.FolderLayout;
import dev.eigendex.cli.source.Found;
import dev.eigendex.cli.source.Sources;
import dev.eigendex.eval.Sample;
import dev.eigendex.eval.Split;
import dev.eigendex.eval.Watcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that measures recognition on pictures of its own, in this process. */
abstract class TrialCommand<T> extends Subcommand {
  static final String HELP =
      "It works in a temporary gallery on this machine, and leaves nothing behind. Without --probe, it holds some labels out as strangers, and splits the other labels' pictures at random.";

  private static final int READ_TOGETHER = 64;

  @Parameters(paramLabel = "SOURCE", description = "The same as --enroll. " + Sources.HELP)
  private List<Path> sources = List.of();

  @Option(
      names = "--enroll",
      paramLabel = "SOURCE",
      arity = "1..*",
      order = 1,
      description = "The pictures to enroll.")
  private List<Path> enroll = List.of();

  @Option(
      names = "--probe",
      paramLabel = "SOURCE",
      arity = "1..*",
      order = 2,
      description = "The pictures to search with. Those of no enrolled label are strangers.")
  private List<Path> probe = List.of();

  @Option(
      names = "--per-label",
      paramLabel = "N",
      order = 3,
      description = "Without --probe: how many pictures of each label to enroll. Default: half.")
  private @Nullable Integer perLabel;

  @Option(
      names = "--strangers",
      paramLabel = "N|SHARE",
      order = 4,
      description =
          "Without --probe: how many labels to hold out as strangers, or their share, rounded down. Default: "
              + Split.USUAL_STRANGERS
              + ".")
  private double strangers = Split.USUAL_STRANGERS;

  @Option(
      names = "--seed",
      paramLabel = "N",
      order = 5,
      description = "Without --probe: picks the random split. Default: 1.")
  private @Nullable Long seed;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      order = 6,
      description = "Also write one self-contained HTML page with plots.")
  private @Nullable Path report;

  @Mixin private final SettingsOptions settingsOptions = new SettingsOptions();

  /** Returns the settings to measure with. */
  Settings settings() {
    return settingsOptions.orDefaults();
  }

  abstract T measure(Split split, Settings settings, Watcher watcher);

  abstract void show(T result);

  abstract Page page(T result, Settings settings);

  @Override
  protected final void run() throws IOException {
    refuseUnused("--gallery", "--server");
    List<Path> enrolled = Stream.concat(sources.stream(), enroll.stream()).toList();
    requireUsage(!enrolled.isEmpty(), "give a SOURCE to split, or --enroll and --probe");
    requireUsage(
        probe.isEmpty() || (perLabel == null && seed == null && !isGiven("--strangers")),
        "--per-label, --strangers and --seed split one source, and do not go with --probe");
    requireUsage(perLabel == null || perLabel > 0, "--per-label must be at least 1");
    requireUsage(
        strangers >= 0 && (strangers < 1 || strangers % 1 == 0),
        "--strangers must be a number of labels, or a share from 0 to below 1");
    Settings settings = settings();
    if (report != null) {
      List<Path> inputs = Stream.concat(enrolled.stream(), probe.stream()).toList();
      Destination.of(report, globals().data())
          .spareSources(inputs)
          .spareFolders(inputs, Page.start())
          .sparePictures();
    }
    FolderLayout.warnings(enrolled, globals().data()).forEach(output()::note);
    T result;
    try (Progress bar = output().progress()) {
      Watcher watcher =
          (stage, done, total) -> {
            if (Thread.interrupted()) {
              throw new EigendexException(Reason.CANCELLED, "interrupted");
            }
            bar.show(stage, done, () -> total);
          };
      List<Sample> samples = read(enrolled, settings, watcher);
      Split split =
          probe.isEmpty()
              ? Split.atRandom(samples, perLabel, strangers, Objects.requireNonNullElse(seed, 1L))
              : new Split(samples, read(probe, settings, watcher));
      result = measure(split, settings, watcher);
    }
    show(result);
    if (report != null) {
      Files.writeString(report, page(result, settings).html());
      output().note("Wrote " + report + ".");
    }
  }

  private List<Sample> read(List<Path> paths, Settings settings, Watcher watcher) {
    List<Found.Picture> pictures = new ArrayList<>();
    for (Found found : Sources.read(paths, globals().data())) {
      switch (found) {
        case Found.Picture picture -> pictures.add(picture);
        case Found.Failed failed -> fail(failed.toString());
        case Found.Skipped _ -> {}
      }
    }
    List<Sample> samples = new ArrayList<>();
    watcher.inParts(
        "reading",
        pictures,
        READ_TOGETHER,
        part -> {
          List<Outcome<Sample>> outcomes =
              part.parallelStream()
                  .map(picture -> Outcome.of(() -> Sample.of(picture::enrollment, settings)))
                  .toList();
          for (int i = 0; i < part.size(); i++) {
            keep(part.get(i).file().toString(), outcomes.get(i), samples);
          }
        });
    if (samples.isEmpty()) {
      throw new EigendexException(Reason.NOT_AN_IMAGE, "found no picture in " + paths.getFirst());
    }
    return samples;
  }

  private void keep(String path, Outcome<Sample> outcome, List<Sample> samples) {
    switch (outcome) {
      case Outcome.Success<Sample>(Sample sample) -> {
        samples.add(sample);
        if (sample.missed()) {
          output().note(path + ": no subject to recognise");
        }
      }
      case Outcome.Failure<Sample>(EigendexException error) ->
          fail(new Found.Failed(path, String.valueOf(error.getMessage())).toString());
    }
  }
}
