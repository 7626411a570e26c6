package dev.eigendex.bench.accuracy;

import static dev.eigendex.Settings.DEFAULTS;
import static dev.eigendex.bench.PublicSets.enrolled;
import static dev.eigendex.bench.PublicSets.probes;
import static java.util.Objects.requireNonNull;

import dev.eigendex.Enrollment;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** ORL's open splits with a fault in each gallery, against the same when tidy. */
final class UntidyRows {
  private static final int BURST = 240;
  private static final double WRONG_SHARE = 0.02;

  private UntidyRows() {}

  static void print(Sheet sheet) {
    double least = Draws.overOpenSplits(Splits::searched).named().percent() - 3;
    sheet.named("orl-open1 to 4, a doubled label", spoiled(UntidyRows::doubled), least);
    sheet.named("orl-open1 to 4, a burst of 240", spoiled(UntidyRows::burst), least);
    sheet.named("orl-open1 to 4, 2% wrong labels", spoiled(UntidyRows::mislabelled), least);
  }

  /** A fault is given the pictures in a random order, and picks on the first. */
  private static Counts spoiled(Consumer<List<Enrollment>> fault) {
    return Draws.overOpenSplits(
        split -> {
          List<Enrollment> pictures = Draws.shuffled(enrolled(split), split.hashCode());
          fault.accept(pictures);
          return Learned.search(pictures, probes(split), DEFAULTS);
        });
  }

  private static void doubled(List<Enrollment> pictures) {
    String label = requireNonNull(pictures.getFirst().label());
    pictures.addAll(
        pictures.stream()
            .filter(picture -> label.equals(picture.label()))
            .map(picture -> Enrollment.of(label + Learned.ALIAS, picture.image()))
            .toList());
  }

  private static void burst(List<Enrollment> pictures) {
    pictures.addAll(
        Pictures.changed(Collections.nCopies(BURST, pictures.getFirst()), 1, Pictures::noisy));
  }

  private static void mislabelled(List<Enrollment> pictures) {
    List<String> labels = Draws.labels(pictures);
    for (int i = 0; i < Math.round(WRONG_SHARE * pictures.size()); i++) {
      Enrollment picture = pictures.get(i);
      String wrong =
          labels.get((labels.indexOf(picture.label()) + labels.size() / 2) % labels.size());
      pictures.set(i, Enrollment.of(wrong, picture.image()));
    }
  }
}
