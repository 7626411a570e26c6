package dev.eigendex.model;

import dev.eigendex.Components;
import dev.eigendex.Settings;
import dev.eigendex.eigenspace.Eigenspace;
import dev.eigendex.eigenspace.Keep;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.feature.Thumbnail;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Learns an embedding with its thresholds. Labels that an eigenspace was learned on lie unusually
 * far apart in it, so only labels held out of learning can play the strangers.
 */
final class Calibration {
  static final int FEWEST_LABELS = 8;
  private static final int FOLDS = 5;

  /** With this many labels some can be spared for good, and one round of learning does. */
  private static final int PLENTY_OF_LABELS = 250;

  private static final int MOST_IN_FOLDS = 750;
  private static final int MOST_SPARED_LABELS = 200;
  private static final int THUMBNAIL_COMPONENTS = 8;

  /** The share of pictures of the gallery's own kind that each residual may call foreign. */
  private static final double FALSE_FOREIGN = 0.005;

  /** A few held-out labels understate how much pictures of one kind differ. */
  private static final double MARGIN = 1.05;

  record Result(Embedding embedding, @Nullable Thresholds thresholds) {}

  /** A held-out picture, as seen by a gallery of {@code among} others. */
  private record Stranger(double distance, int among, double residual, double thumbnailResidual) {}

  private final Settings settings;
  private final Runnable checkCancelled;

  Calibration(Settings settings, Runnable checkCancelled) {
    this.settings = settings;
    this.checkCancelled = checkCancelled;
  }

  Result learn(List<Lesson> lessons) {
    List<List<Lesson>> labels = Lesson.byLabel(lessons);
    if (labels.size() < FEWEST_LABELS) {
      return new Result(embed(lessons).embedding(), null);
    }
    if (labels.size() >= PLENTY_OF_LABELS) {
      List<List<Lesson>> spared =
          labels.subList(0, Math.min(MOST_SPARED_LABELS, labels.size() / FOLDS));
      List<Lesson> known = without(lessons, spared);
      Embedding.Learned learned = embed(known);
      Eigenspace thumbnails = thumbnails(known);
      return new Result(
          learned.embedding(), thresholds(meet(learned, thumbnails, few(spared)), thumbnails));
    }
    List<Lesson> few = few(labels);
    List<Stranger> strangers =
        IntStream.range(0, FOLDS)
            .parallel()
            .mapToObj(fold -> holdOut(few.stream().map(Lesson::copy).toList(), fold))
            .flatMap(List::stream)
            .toList();
    return new Result(embed(lessons).embedding(), thresholds(strangers, thumbnails(few)));
  }

  private List<Stranger> holdOut(List<Lesson> lessons, int fold) {
    List<List<Lesson>> labels = Lesson.byLabel(lessons);
    List<List<Lesson>> held =
        IntStream.range(0, labels.size())
            .filter(i -> i % FOLDS == fold)
            .mapToObj(labels::get)
            .toList();
    List<Lesson> known = without(lessons, held);
    return meet(embed(known), thumbnails(known), held.stream().flatMap(List::stream).toList());
  }

  private static List<Stranger> meet(
      Embedding.Learned known, Eigenspace thumbnails, List<Lesson> unknown) {
    float[][] entries = known.coordinates();
    List<Projection> queries =
        Chunks.map(unknown.stream().map(Lesson::cues).toList(), known.embedding()::project);
    Projection[] coarse = thumbnails.project(copyThumbnails(unknown));
    return IntStream.range(0, unknown.size())
        .parallel()
        .mapToObj(
            i ->
                new Stranger(
                    Arrays.stream(entries)
                        .mapToDouble(entry -> Vectors.distance(queries.get(i).coordinates(), entry))
                        .min()
                        .orElseThrow(),
                    entries.length,
                    queries.get(i).residual(),
                    coarse[i].residual()))
        .toList();
  }

  private Thresholds thresholds(List<Stranger> strangers, Eigenspace thumbnails) {
    return new Thresholds(
        Tail.fit(
            strangers.stream().mapToDouble(Stranger::distance).toArray(), settings.falseAccept()),
        (int) strangers.stream().mapToInt(Stranger::among).average().orElseThrow(),
        (float) strangers.stream().mapToDouble(Stranger::residual).average().orElseThrow(),
        ceiling(strangers, Stranger::residual),
        thumbnails,
        ceiling(strangers, Stranger::thumbnailResidual));
  }

  private static float ceiling(List<Stranger> strangers, ToDoubleFunction<Stranger> residual) {
    double[] sorted = strangers.stream().mapToDouble(residual).sorted().toArray();
    return (float) (MARGIN * sorted[(int) ((1 - FALSE_FOREIGN) * sorted.length)]);
  }

  private Embedding.Learned embed(List<Lesson> lessons) {
    return Embedding.learn(settings, lessons, checkCancelled);
  }

  private Eigenspace thumbnails(List<Lesson> lessons) {
    return Eigenspace.learn(
        copyThumbnails(lessons),
        Thumbnail.SHAPE,
        Settings.Method.KLT,
        new Components.Count(THUMBNAIL_COMPONENTS),
        Keep.ALL,
        checkCancelled);
  }

  /** Copies, since an eigenspace centres what it is given in place. */
  private static float[][] copyThumbnails(List<Lesson> lessons) {
    return lessons.stream()
        .filter(lesson -> lesson.label() != null)
        .map(lesson -> lesson.thumbnail().clone())
        .toArray(float[][]::new);
  }

  /** Takes evenly from each label, to bound the work. */
  private static List<Lesson> few(List<List<Lesson>> labels) {
    return labels.stream()
        .flatMap(label -> label.stream().limit(MOST_IN_FOLDS / labels.size()))
        .toList();
  }

  private static List<Lesson> without(List<Lesson> lessons, List<List<Lesson>> labels) {
    Set<@Nullable String> names = new HashSet<>();
    labels.forEach(label -> names.add(label.getFirst().label()));
    return lessons.stream().filter(lesson -> !names.contains(lesson.label())).toList();
  }
}
