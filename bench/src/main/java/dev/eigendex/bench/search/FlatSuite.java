package dev.eigendex.bench.search;

import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import java.io.IOException;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.Stream;

/** The tree's worst case: Gaussian noise, where no coordinate says more than another. */
public final class FlatSuite implements Suite {
  @Override
  public String name() {
    return "exact-flat";
  }

  @Override
  public String description() {
    return "The same on noise of 8 to 1,024 components; the worst ratio counts";
  }

  @Override
  public Score run() throws IOException {
    var scores =
        Stream.of(race(20_000, 8), race(2_000, 64), race(20_000, 256), race(2_000, 1024)).toList();
    return new Score(
        scores.stream().mapToDouble(Score::ratio).min().orElseThrow(),
        scores.stream()
            .map(Score::recall)
            .min(Comparator.nullsFirst(Double::compare))
            .orElseThrow());
  }

  private static Score race(int size, int dimensions) throws IOException {
    Random random = new Random(1);
    Workload noise = new Workload(noise(size, dimensions, random), noise(1000, dimensions, random));
    return ExactSuite.race(noise, 50);
  }

  private static float[][] noise(int size, int dimensions, Random random) {
    float[][] vectors = new float[size][dimensions];
    for (float[] vector : vectors) {
      for (int i = 0; i < dimensions; i++) {
        vector[i] = (float) random.nextGaussian();
      }
    }
    return vectors;
  }
}
