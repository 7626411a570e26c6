package dev.eigendex.model;

import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.feature.Descriptor;
import dev.eigendex.feature.Thumbnail;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The measured examples. The eigenspace must span them all. Everything else is learned from a
 * balanced part, so that no label counts for much more than the others.
 *
 * @param rest the examples outside the balanced part
 */
record TrainingSample(
    List<Observation> balanced, List<Observation> rest, LabelConflicts conflicts) {
  private static final int MOST_BALANCED = 4000;

  /** Every label may give this many to the balanced part, and twice the median if that is more. */
  private static final int FAIR_SHARE = 8;

  /**
   * Augmented pictures in all: enough to show the directions in which pictures vary. Objects, whose
   * covers come in every colour, get twice as many.
   */
  private static final int AUGMENTED = 480;

  static TrainingSample of(List<Example> examples, Descriptor descriptor, Runnable checkCancelled) {
    List<Observation> all =
        examples.parallelStream()
            .map(
                example -> {
                  checkCancelled.run();
                  return measure(example, descriptor);
                })
            .toList();
    Set<Observation> chosen = balance(all);
    int[] places =
        IntStream.range(0, all.size()).filter(i -> chosen.contains(all.get(i))).toArray();
    long augmented =
        descriptor.features().isEmpty()
            ? 0
            : Math.min(
                descriptor.anyAngle() ? 2 * AUGMENTED : AUGMENTED,
                (long) Descriptor.AUGMENTATIONS * places.length);
    List<Observation> balanced =
        IntStream.range(0, places.length)
            .parallel()
            .mapToObj(
                i -> {
                  checkCancelled.run();
                  int first = (int) (i * augmented / places.length);
                  int end = (int) ((i + 1) * augmented / places.length);
                  Observation plain = all.get(places[i]);
                  return first == end
                      ? plain
                      : augment(
                          plain,
                          descriptor.ofAugmented(examples.get(places[i]).master(), first, end));
                })
            .toList();
    LabelConflicts.Audit audit = LabelConflicts.audit(descriptor, balanced, checkCancelled);
    return new TrainingSample(
        audit.observations(),
        all.stream().filter(each -> !chosen.contains(each)).toList(),
        audit.conflicts());
  }

  private static Observation measure(Example example, Descriptor descriptor) {
    float[] thumbnail = example.label() == null ? new float[0] : Thumbnail.of(example.master());
    return new Observation(
        example.label(), descriptor.of(example.master()), List.of(), thumbnail, false);
  }

  private static Observation augment(Observation plain, List<float[][]> copies) {
    for (float[][] copy : copies) {
      for (int feature = 0; feature < copy.length; feature++) {
        Vectors.addScaled(copy[feature], -1, plain.features()[feature]);
      }
    }
    return new Observation(plain.label(), plain.features(), copies, plain.thumbnail(), false);
  }

  /** Labelled examples come first, and those without a label fill what room is left. */
  private static Set<Observation> balance(List<Observation> all) {
    List<List<Observation>> labels = Observation.byLabel(all);
    int[] sizes = labels.stream().mapToInt(List::size).sorted().toArray();
    Set<Observation> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (List<Observation> label : labels) {
      int fair = Math.max(FAIR_SHARE, 2 * sizes[(sizes.length - 1) / 2]);
      int count = Math.min(fair, Math.max(FAIR_SHARE, MOST_BALANCED / labels.size()));
      if (chosen.size() < MOST_BALANCED) {
        chosen.addAll(
            label.size() > fair
                ? farthestFirst(label, count)
                : label.subList(0, Math.min(count, label.size())));
      }
    }
    all.stream()
        .filter(each -> each.label() == null)
        .limit(Math.max(0, MOST_BALANCED - chosen.size()))
        .forEach(chosen::add);
    return chosen;
  }

  /** Takes the most unlike pictures, since an outsized label is often a burst of like frames. */
  private static List<Observation> farthestFirst(List<Observation> label, int count) {
    double[] gaps = new double[label.size()];
    Arrays.fill(gaps, Double.POSITIVE_INFINITY);
    List<Observation> chosen = new ArrayList<>();
    for (int next = 0; chosen.size() < count && gaps[next] > 0; ) {
      float[] latest = label.get(next).thumbnail();
      chosen.add(label.get(next));
      for (int i = 0; i < gaps.length; i++) {
        gaps[i] = Math.min(gaps[i], Vectors.distance(latest, label.get(i).thumbnail()));
      }
      for (int i = 0; i < gaps.length; i++) {
        next = gaps[i] > gaps[next] ? i : next;
      }
    }
    return chosen;
  }

  int size() {
    return balanced.size() + rest.size();
  }

  long unlabelled() {
    return all().stream().filter(each -> each.label() == null).count();
  }

  /** The balanced part comes first. */
  List<Observation> all() {
    return Stream.concat(balanced.stream(), rest.stream()).toList();
  }

  TrainingSample without(Set<String> labels) {
    Predicate<Observation> kept = each -> each.label() == null || !labels.contains(each.label());
    return new TrainingSample(
        balanced.stream().filter(kept).toList(), rest.stream().filter(kept).toList(), conflicts);
  }
}
