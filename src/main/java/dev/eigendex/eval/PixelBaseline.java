package dev.eigendex.eval;

import dev.eigendex.Settings.Frame;
import dev.eigendex.feature.GreyLevels;
import dev.eigendex.simd.Panels;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Recognition with no eigenspace: the enrolled frame that correlates best gives the label. */
final class PixelBaseline {
  /** Frames of either side held at once, in floats. */
  private static final int BLOCK_FLOATS = 8 << 20;

  private static final int PROBES_A_TASK = 96;

  private PixelBaseline() {}

  /** How many probes have their own label nearest. */
  static int rightlyRanked(Split split, Frame frame, Watcher watcher) {
    var features = new GreyLevels(frame);
    int length = features.shape().length();
    List<Sample> enrolled = Split.usable(split.enrolled());
    List<Sample> probes = Split.usable(split.probes());
    float[] best = new float[probes.size()];
    Arrays.fill(best, -1);
    boolean[] right = new boolean[probes.size()];
    watcher.inParts(
        "correlating pixels",
        enrolled,
        BLOCK_FLOATS / length,
        block -> {
          Panels frames = Panels.ofColumns(vectors(block, features), length);
          IntStream.range(0, Math.ceilDiv(probes.size(), PROBES_A_TASK))
              .parallel()
              .forEach(
                  task -> {
                    int probe = task * PROBES_A_TASK;
                    var part =
                        probes.subList(probe, Math.min(probes.size(), probe + PROBES_A_TASK));
                    for (float[] correlations : frames.after(vectors(part, features))) {
                      int nearest = largest(correlations, block.size());
                      if (correlations[nearest] > best[probe]) {
                        best[probe] = correlations[nearest];
                        String label = block.get(nearest).label();
                        right[probe] = label != null && label.equals(probes.get(probe).label());
                      }
                      probe++;
                    }
                  });
        });
    return (int) IntStream.range(0, right.length).filter(probe -> right[probe]).count();
  }

  private static float[][] vectors(List<Sample> samples, GreyLevels features) {
    return samples.stream().map(sample -> features.of(sample.pixels())).toArray(float[][]::new);
  }

  private static int largest(float[] values, int count) {
    int largest = 0;
    for (int i = 1; i < count; i++) {
      largest = values[i] > values[largest] ? i : largest;
    }
    return largest;
  }
}
