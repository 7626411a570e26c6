package dev.eigendex.model;

import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.feature.Descriptor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * An example as it is measured once, for learning and for every fold of calibration.
 *
 * @param cues one vector for each
 * @param changes what some variations of the picture add to each cue
 */
record Lesson(Example example, float[][] cues, List<float[][]> changes) {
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
    float[][] cues = descriptor.of(example.master());
    List<float[][]> changes =
        IntStream.range(firstVariation, end)
            .mapToObj(i -> descriptor.ofVaried(example.master(), i % Descriptor.VARIATIONS))
            .toList();
    for (float[][] change : changes) {
      for (int cue = 0; cue < cues.length; cue++) {
        Vectors.addScaled(change[cue], -1, cues[cue]);
      }
    }
    return new Lesson(example, cues, changes);
  }

  /** Groups by label, in the order of first appearance, leaving out those without one. */
  static List<List<Lesson>> byLabel(List<Lesson> lessons) {
    Map<String, List<Lesson>> groups = new LinkedHashMap<>();
    for (Lesson lesson : lessons) {
      String label = lesson.example.label();
      if (label != null) {
        groups.computeIfAbsent(label, _ -> new ArrayList<>()).add(lesson);
      }
    }
    return List.copyOf(groups.values());
  }
}
