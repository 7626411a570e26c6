package dev.eigendex.model;

import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.feature.Descriptor;
import dev.eigendex.feature.Thumbnail;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An example as it is measured once, for learning and for every fold of calibration.
 *
 * @param cues one vector for each
 * @param changes what some variations of the picture add to each cue
 * @param thumbnail empty without a label, since only labelled pictures calibrate
 */
record Lesson(@Nullable String label, float[][] cues, List<float[][]> changes, float[] thumbnail) {
  /** Varied pictures in all: enough to show the directions in which pictures vary. */
  private static final int VARIED = 960;

  static List<Lesson> of(List<Example> examples, Descriptor descriptor, Runnable checkCancelled) {
    int count = examples.size();
    long varied =
        descriptor.cues() == 0 ? 0 : Math.min(VARIED, (long) Descriptor.VARIATIONS * count);
    return IntStream.range(0, count)
        .parallel()
        .mapToObj(
            i -> {
              checkCancelled.run();
              return of(
                  examples.get(i),
                  descriptor,
                  (int) (i * varied / count),
                  (int) ((i + 1) * varied / count));
            })
        .toList();
  }

  private static Lesson of(Example example, Descriptor descriptor, int firstVariation, int end) {
    List<float[][]> measured = descriptor.ofVaried(example.master(), firstVariation, end);
    float[][] cues = measured.getFirst();
    List<float[][]> changes = measured.subList(1, measured.size());
    for (float[][] change : changes) {
      for (int cue = 0; cue < cues.length; cue++) {
        Vectors.addScaled(change[cue], -1, cues[cue]);
      }
    }
    float[] thumbnail = example.label() == null ? new float[0] : Thumbnail.of(example.master());
    return new Lesson(example.label(), cues, changes, thumbnail);
  }

  /** Returns a lesson for an embedding to use up. */
  Lesson copy() {
    return new Lesson(
        label, Arrays.stream(cues).map(float[]::clone).toArray(float[][]::new), changes, thumbnail);
  }

  /** Groups by label, in the order of first appearance, leaving out those without one. */
  static List<List<Lesson>> byLabel(List<Lesson> lessons) {
    Map<String, List<Lesson>> groups = new LinkedHashMap<>();
    for (Lesson lesson : lessons) {
      if (lesson.label != null) {
        groups.computeIfAbsent(lesson.label, _ -> new ArrayList<>()).add(lesson);
      }
    }
    return List.copyOf(groups.values());
  }
}
