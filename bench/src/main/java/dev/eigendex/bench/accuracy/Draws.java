package dev.eigendex.bench.accuracy;

import static dev.eigendex.Settings.DEFAULTS;
import static dev.eigendex.bench.PublicSets.enrolled;
import static dev.eigendex.bench.PublicSets.probes;

import dev.eigendex.Enrollment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Seeded choices of the labels that are enrolled and those that play strangers. */
final class Draws {
  private static final int FOLDS = 4;

  private Draws() {}

  static List<String> labels(List<Enrollment> pictures) {
    return pictures.stream().map(Enrollment::label).filter(Objects::nonNull).distinct().toList();
  }

  static <T> List<T> shuffled(List<T> items, long seed) {
    List<T> shuffled = new ArrayList<>(items);
    // The first numbers of a Random are alike for seeds that are.
    Collections.shuffle(shuffled, new SplittableRandom(seed));
    return shuffled;
  }

  /** Four galleries, each without another quarter of the labels, so each is a stranger once. */
  static List<List<Enrollment>> folds(List<Enrollment> pictures) {
    List<String> labels = shuffled(labels(pictures), 1);
    return IntStream.range(0, FOLDS)
        .mapToObj(
            fold ->
                pictures.stream()
                    .filter(picture -> labels.indexOf(picture.label()) % FOLDS != fold)
                    .toList())
        .toList();
  }

  /** Pools a closed split's probes over its {@link #folds}. */
  static Counts overFolds(String split) {
    List<Enrollment> probes = probes(split);
    return folds(enrolled(split)).stream()
        .map(fold -> Learned.search(fold, probes, DEFAULTS))
        .reduce(Counts.NONE, Counts::plus);
  }

  /** Pools some work over the names of ORL's four open splits. */
  static Counts overOpenSplits(Function<String, Counts> work) {
    return IntStream.rangeClosed(1, 4)
        .mapToObj(i -> work.apply("orl-open" + i))
        .reduce(Counts.NONE, Counts::plus);
  }
}
