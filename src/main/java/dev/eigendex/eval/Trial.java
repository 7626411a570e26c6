package dev.eigendex.eval;

import dev.eigendex.Enrollment;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Image;
import dev.eigendex.Limits;
import dev.eigendex.Reindex;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.Search;
import dev.eigendex.Settings;
import dev.eigendex.Settings.Crop;
import dev.eigendex.Settings.Features;
import dev.eigendex.Status;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.lucene.util.IOUtils;

/** A real gallery of a split's enrolled pictures, in a temporary folder. */
record Trial(Gallery gallery, Split split, Watcher watcher, List<String> ids) {
  private static final int MASTERS_A_BATCH = 2000;
  private static final int ORIGINALS_A_BATCH = 64;

  /** Distances kept for the ROC. Past that, each probe's farthest labels are left out. */
  private static final int MOST_DISTANCES = 20_000_000;

  /** Enrolls, does some work with the gallery, and deletes it. */
  static <T> T run(Split split, Settings settings, Watcher watcher, Function<Trial, T> work) {
    try {
      Path folder = Files.createTempDirectory("eigendex-trial-");
      try (Galleries galleries = Galleries.open(folder, RelearnPolicy.MANUAL)) {
        Gallery gallery = galleries.create("trial", equivalent(settings));
        var trial = new Trial(gallery, split, watcher, new ArrayList<>());
        trial.enroll();
        return work.apply(trial);
      } finally {
        IOUtils.rm(folder);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Settings that give the same answers. The samples are cropped already, so the crop is left out,
   * unless it chooses the features: then the gallery keeps it and is given the originals.
   */
  private static Settings equivalent(Settings settings) {
    boolean choosesFeatures =
        settings.crop() == Crop.OBJECT && settings.features() == Features.AUTO;
    return choosesFeatures ? settings : settings.withCrop(Crop.NONE);
  }

  private boolean crops() {
    return gallery.settings().crop() != Crop.NONE;
  }

  private Image picture(Sample sample) {
    return crops() ? sample.original().get() : sample.pixels();
  }

  private int batch() {
    return crops() ? ORIGINALS_A_BATCH : MASTERS_A_BATCH;
  }

  private void enroll() {
    watcher.inParts(
        "enrolling",
        Split.usable(split.enrolled()),
        batch(),
        part ->
            gallery
                .enroll(part.stream().map(this::enrollment).toList())
                .forEach(outcome -> ids.add(outcome.get().entry().id())));
  }

  private Enrollment enrollment(Sample sample) {
    return new Enrollment(picture(sample), null, sample.label(), sample.pose(), Map.of());
  }

  Status learn(Settings settings) {
    Reindex reindex = gallery.reindex(equivalent(settings));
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
        Math.min(batch(), Limits.MATCHES / top),
        part -> {
          List<Image> queries = part.stream().map(this::picture).toList();
          var results = gallery.search(queries, Search.top(top).byLabel());
          for (int i = 0; i < part.size(); i++) {
            tally.add(part.get(i), results.get(i).get());
          }
        });
    return tally;
  }

  /** The mean squared residual of the enrolled pictures. */
  double reconstructionError() {
    return ids.parallelStream()
        .mapToDouble(id -> Math.pow(gallery.projectById(id).residual(), 2))
        .average()
        .orElseThrow();
  }
}
