package dev.eigendex.model;

import dev.eigendex.Settings;
import dev.eigendex.eigenspace.Eigenspace;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.feature.Descriptor;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Learns an embedding, and how near strangers come in it. Labels that an eigenspace was learned on
 * lie unusually far apart in it, so only labels held out of learning can play the strangers.
 */
record Calibration(Settings settings, Descriptor descriptor, Runnable checkCancelled) {
  /** With fewer labels none can be held out, and a prior stands in for strangers. */
  private static final int FEWEST_LABELS = 8;

  private static final int FOLDS = 5;

  /** With this many labels some can be spared for good, and one round of learning does. */
  private static final int PLENTY_OF_LABELS = 250;

  private static final int MOST_IN_FOLDS = 750;
  private static final int MOST_SPARED_LABELS = 200;

  /**
   * A stranger's median score with a single label, in features that are not centred. Its first
   * percentile is much the same for faces and objects, and the width is fitted to that.
   */
  private static final float PRIOR_MEDIAN = 0.335f;

  private static final float PRIOR_WIDTH = 0.08f;

  /** That median is at most this multiple of the distance between the gallery's own labels. */
  private static final double PRIOR_PER_DISTANCE = 1.55;

  /** So many unlabelled pictures count as one label does. */
  private static final float PICTURES_A_CHANCE = 4;

  /** What a gallery without labels lacks is null. Novelty also needs {@link #FEWEST_LABELS}. */
  record Result(
      Embedding embedding,
      int learnedFrom,
      @Nullable Strangers strangers,
      @Nullable Novelty novelty) {}

  /** A held-out picture, as a gallery of the others sees it. */
  private record Stranger(
      double score, double colourlessScore, double residual, double thumbnailResidual) {}

  Result learn(TrainingSample sample) {
    List<List<Observation>> labels = Observation.byLabel(sample.balanced());
    if (labels.isEmpty()) {
      return new Result(embed(sample, true).embedding(), sample.size(), null, null);
    }
    if (labels.size() < FEWEST_LABELS) {
      return byPrior(sample, labels);
    }
    return labels.size() < PLENTY_OF_LABELS ? byFolds(sample, labels) : bySparing(sample, labels);
  }

  /** Labels that lie nearer to each other than the prior expects make it stricter. */
  private Result byPrior(TrainingSample sample, List<List<Observation>> labels) {
    Embedding.Learned learned = embed(sample, false);
    float[][] entries = learned.coordinates();
    double[] apart =
        IntStream.range(0, Math.min(MOST_IN_FOLDS, sample.balanced().size()))
            .parallel()
            .filter(i -> learned.observations().get(i).label() != null)
            .mapToDouble(
                i ->
                    nearest(
                        entries[i],
                        learned.observations().get(i),
                        learned,
                        entries,
                        sample.conflicts()))
            .sorted()
            .toArray();
    double seen =
        PRIOR_PER_DISTANCE * apart[apart.length / 2] * Math.pow(labels.size(), PRIOR_WIDTH);
    Tail tail =
        new Tail(
            (float) Math.clamp(seen, PRIOR_MEDIAN / 20, PRIOR_MEDIAN), PRIOR_WIDTH, new float[0]);
    // A label's pictures are one chance between them.
    float among = sample.size() / (labels.size() + sample.unlabelled() / PICTURES_A_CHANCE);
    return new Result(
        learned.embedding(), sample.size(), new Strangers(tail, tail, among, 1), null);
  }

  private Result byFolds(TrainingSample sample, List<List<Observation>> labels) {
    List<Observation> some = evenly(labels);
    float residualWeight = residualWeight(labels.size());
    IntStream folds = IntStream.range(0, FOLDS);
    // Each fold copies the vectors, and those of pixels may be very long.
    List<Stranger> strangers =
        (descriptor.features().isEmpty() ? folds : folds.parallel())
            .mapToObj(
                fold -> {
                  List<Observation> copies = some.stream().map(Observation::copy).toList();
                  var whole = new TrainingSample(copies, List.of(), sample.conflicts());
                  Set<String> held =
                      names(
                          IntStream.range(0, labels.size())
                              .filter(i -> i % FOLDS == fold)
                              .mapToObj(labels::get)
                              .toList());
                  return meet(
                      embed(whole.without(held), true),
                      copies.stream().filter(each -> held.contains(each.label())).toList(),
                      sample.conflicts(),
                      residualWeight);
                })
            .flatMap(List::stream)
            .toList();
    // More pictures of the same labels add far fewer chances than more labels do.
    double depth = (double) sample.balanced().size() / some.size();
    float among = (float) (sample.size() * labelledShare(sample) / Math.sqrt(Math.sqrt(depth)));
    return new Result(
        embed(sample, true).embedding(),
        sample.size(),
        strangers(strangers, labels.size(), among, residualWeight),
        novelty(strangers, some));
  }

  private Result bySparing(TrainingSample sample, List<List<Observation>> labels) {
    List<List<Observation>> spared =
        labels.subList(0, Math.min(MOST_SPARED_LABELS, labels.size() / FOLDS));
    TrainingSample known = sample.without(names(spared));
    Embedding.Learned learned = embed(known, true);
    float residualWeight = residualWeight(labels.size());
    List<Stranger> strangers = meet(learned, evenly(spared), sample.conflicts(), residualWeight);
    return new Result(
        learned.embedding(),
        known.size(),
        strangers(strangers, spared.size(), known.size() * labelledShare(known), residualWeight),
        novelty(strangers, known.balanced()));
  }

  /** Strangers meet only the labelled entries, which are this share of their chances. */
  private static float labelledShare(TrainingSample sample) {
    return 1 - (float) sample.unlabelled() / sample.size();
  }

  /** The few components of a few labels say little, so there the residual must count. */
  private static float residualWeight(int labels) {
    return (float) Math.pow(Math.min(1, 10.0 / labels), 3);
  }

  private List<Stranger> meet(
      Embedding.Learned known,
      List<Observation> unknown,
      LabelConflicts conflicts,
      float residualWeight) {
    Embedding embedding = known.embedding();
    float[][] entries = known.coordinates();
    Eigenspace thumbnails = Novelty.learnThumbnails(known.observations(), checkCancelled);
    List<float[][]> features = unknown.stream().map(Observation::features).toList();
    List<Embedded> queries = Chunks.map(features, embedding::embed);
    List<Embedded> colourless =
        descriptor.inColour()
            ? Chunks.map(
                features.stream().map(Descriptor::withoutColour).toList(), embedding::embed)
            : queries;
    return IntStream.range(0, unknown.size())
        .parallel()
        .mapToObj(
            i -> {
              Observation each = unknown.get(i);
              ToDoubleFunction<Embedded> score =
                  query ->
                      embedding.score(
                          query,
                          nearest(
                              query.projection().coordinates(), each, known, entries, conflicts),
                          residualWeight);
              double plain = score.applyAsDouble(queries.get(i));
              return new Stranger(
                  plain,
                  descriptor.inColour() ? score.applyAsDouble(colourless.get(i)) : plain,
                  queries.get(i).projection().residual(),
                  Novelty.residual(thumbnails, each.thumbnail()));
            })
        .toList();
  }

  /** The distance to the nearest entry that is surely of another subject, or 2 if there is none. */
  private static double nearest(
      float[] query,
      Observation of,
      Embedding.Learned known,
      float[][] entries,
      LabelConflicts conflicts) {
    double nearest = 2;
    for (int i = 0; i < entries.length; i++) {
      double distance = Vectors.distance(query, entries[i]);
      String label = known.observations().get(i).label();
      if (distance < nearest
          && label != null
          && !label.equals(of.label())
          && !conflicts.between(label, Objects.requireNonNull(of.label()))) {
        nearest = distance;
      }
    }
    return nearest;
  }

  private static Strangers strangers(
      List<Stranger> met, int labels, float among, float residualWeight) {
    return new Strangers(
        Tail.fit(values(met, Stranger::score), labels),
        Tail.fit(values(met, Stranger::colourlessScore), labels),
        among,
        residualWeight);
  }

  private Novelty novelty(List<Stranger> met, List<Observation> known) {
    return Novelty.of(
        values(met, Stranger::residual),
        Novelty.learnThumbnails(known, checkCancelled),
        values(met, Stranger::thumbnailResidual));
  }

  private static double[] values(List<Stranger> met, ToDoubleFunction<Stranger> value) {
    return met.stream().mapToDouble(value).toArray();
  }

  private Embedding.Learned embed(TrainingSample sample, boolean centred) {
    return Embedding.learn(settings, descriptor, sample, centred, checkCancelled);
  }

  /** Takes as many from each label, to bound the work. */
  private static List<Observation> evenly(List<List<Observation>> labels) {
    return labels.stream()
        .flatMap(label -> label.stream().limit(MOST_IN_FOLDS / labels.size()))
        .toList();
  }

  private static Set<String> names(List<List<Observation>> labels) {
    return labels.stream()
        .map(label -> Objects.requireNonNull(label.getFirst().label()))
        .collect(Collectors.toSet());
  }
}
