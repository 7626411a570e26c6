package dev.eigendex.eval;

import dev.eigendex.Components;
import dev.eigendex.EigendexException;
import dev.eigendex.Gallery;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.Settings.Method;
import dev.eigendex.eigenspace.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One method at one size, on the measures by which the KLT and the VKLT are compared.
 *
 * @param components fewer than {@code coefficients} if the gallery's rank allows no more
 * @param acceptedKnown the named; this and the next two are as in an {@link Evaluation}
 * @param translation the mean distance between the projections of an enrolled picture and of its
 *     shifted copy; {@code lighting} and {@code noise} likewise
 */
public record Comparison(
    Method method,
    int coefficients,
    int components,
    @Nullable Double acceptedKnown,
    @Nullable Double acceptedStrangers,
    @Nullable Double rank1,
    double reconstructionError,
    double translation,
    double lighting,
    double noise) {
  private static final int MOST_DISTURBED = 1000;

  /** Both methods at 16, 25, 36 and 49 coefficients, which are square grids for the VKLT. */
  public static List<Comparison> of(Split split, Settings settings, Watcher watcher) {
    List<Sample> enrolled = Split.usable(split.enrolled());
    int stride = Math.ceilDiv(enrolled.size(), MOST_DISTURBED);
    List<Pixels> originals =
        IntStream.iterate(0, i -> i < enrolled.size(), i -> i + stride)
            .mapToObj(i -> enrolled.get(i).pixels())
            .toList();
    return Trial.run(
        split,
        settings,
        watcher,
        trial -> {
          List<Comparison> rows = new ArrayList<>();
          for (int side = 4; side <= 7; side++) {
            for (Method method : Method.values()) {
              Settings sized =
                  settings.withMethod(method).withComponents(new Components.Grid(side, side));
              int components = trial.learn(sized).components();
              Tally tally = trial.search();
              rows.add(
                  new Comparison(
                      method,
                      side * side,
                      components,
                      tally.acceptedKnown(),
                      tally.acceptedStrangers(),
                      tally.rank1(),
                      trial.reconstructionError(),
                      moved(trial.gallery(), originals, Disturbance.TRANSLATION),
                      moved(trial.gallery(), originals, Disturbance.LIGHTING),
                      moved(trial.gallery(), originals, Disturbance.NOISE)));
            }
          }
          return rows;
        });
  }

  private static double moved(Gallery gallery, List<Pixels> originals, Disturbance disturbance) {
    return originals.parallelStream()
        .flatMapToDouble(original -> distance(gallery, original, disturbance.applyTo(original)))
        .average()
        .orElse(0);
  }

  /** None if the change has left no subject, as a shift can to one at the very edge. */
  private static DoubleStream distance(Gallery gallery, Pixels original, Pixels changed) {
    try {
      return DoubleStream.of(
          Vectors.distance(gallery.project(original).values(), gallery.project(changed).values()));
    } catch (EigendexException e) {
      if (!Sample.isMiss(e)) {
        throw e;
      }
      return DoubleStream.empty();
    }
  }
}
