package dev.eigendex.eval;

import dev.eigendex.Enrollment;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Image;
import dev.eigendex.Limits;
import dev.eigendex.Outcome;
import dev.eigendex.Reindex;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.Search;
import dev.eigendex.Settings;
import dev.eigendex.Status;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.lucene.util.IOUtils;

/** A real gallery of a split's enrolled pictures, in a temporary folder. */
record Trial(Gallery gallery, Split split, Watcher watcher) {
  private static final int BATCH = 2000;

  /** Distances kept for the ROC. Past that, each probe's farthest labels are left out. */
  private static final int MOST_DISTANCES = 20_000_000;

  /** Enrolls, does some work with the gallery, and deletes it. */
  static <T> T run(Split split, Settings settings, Watcher watcher, Function<Trial, T> work) {
    try {
      Path folder = Files.createTempDirectory("eigendex-trial-");
      try (Galleries galleries = Galleries.open(folder, RelearnPolicy.MANUAL)) {
        var trial = new Trial(galleries.create("trial", uncropped(settings)), split, watcher);
        trial.enroll();
        return work.apply(trial);
      } finally {
        IOUtils.rm(folder);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The samples are cropped already. */
  private static Settings uncropped(Settings settings) {
    return settings.withCrop(Settings.Crop.NONE);
  }

  private void enroll() {
    watcher.inParts(
        "enrolling",
        Split.usable(split.enrolled()),
        BATCH,
        part ->
            gallery.enroll(part.stream().map(Trial::enrollment).toList()).forEach(Outcome::get));
  }

  private static Enrollment enrollment(Sample sample) {
    return new Enrollment(sample.pixels(), null, sample.label(), sample.pose(), Map.of());
  }

  Status learn(Settings settings) {
    Reindex reindex = gallery.reindex(uncropped(settings));
    CompletableFuture<Long> done = reindex.completion().toCompletableFuture();
    while (!done.isDone()) {
      watcher.reached("learning", 0, 0);
      done.copy().exceptionally(_ -> 0L).completeOnTimeout(0L, 100, TimeUnit.MILLISECONDS).join();
    }
    reindex.await();
    return gallery.status();
  }

  /** Searches with every probe, for its distance to every label. */
  Tally search() {
    int labels = split.labels().size();
    int top = Math.clamp(MOST_DISTANCES / split.probes().size(), 1, Math.min(labels, Limits.TOP));
    var tally = new Tally(split.labels());
    split.probes().stream().filter(Sample::missed).forEach(tally::miss);
    watcher.inParts(
        "searching",
        Split.usable(split.probes()),
        Math.min(BATCH, Limits.MATCHES / top),
        part -> {
          List<Image> queries = part.stream().<Image>map(Sample::pixels).toList();
          var results = gallery.search(queries, Search.top(top).byLabel());
          for (int i = 0; i < part.size(); i++) {
            tally.add(part.get(i), results.get(i).get());
          }
        });
    return tally;
  }

  /** The mean squared residual of the enrolled pictures. */
  double reconstructionError() {
    return Split.usable(split.enrolled()).parallelStream()
        .mapToDouble(sample -> Math.pow(gallery.project(sample.pixels()).residual(), 2))
        .average()
        .orElseThrow();
  }
}
