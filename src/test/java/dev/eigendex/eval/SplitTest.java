package dev.eigendex.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.Pixels;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SplitTest {
  private static Sample sample(String label) {
    var pixels = new Pixels(1, 1, 1, new byte[1]);
    return new Sample(() -> pixels, pixels, label, null);
  }

  private static List<Sample> samples(int labels, int each) {
    return IntStream.range(0, labels * each).mapToObj(i -> sample("s" + i % labels)).toList();
  }

  @Test
  void strangersAreWholeLabelsChosenByTheSeed() {
    List<Sample> samples = samples(50, 4);
    Split split = Split.atRandom(samples, null, 0.58, 1);

    assertThat(split.strangerLabels()).isEqualTo(29);
    assertThat(split.enrolled()).hasSize(21 * 2).doesNotContainAnyElementsOf(split.probes());
    assertThat(split.probes()).hasSize(21 * 2 + 29 * 4);
    assertThat(Split.atRandom(samples, null, 29, 1)).isEqualTo(split);
    assertThat(Split.atRandom(samples, null, 29, 2).labels()).isNotEqualTo(split.labels());
  }

  @Test
  void underFiveLabelsAllAreEnrolled() {
    assertThat(Split.atRandom(samples(4, 2), null, Split.USUAL_STRANGERS, 1).labels()).hasSize(4);
  }

  @Test
  void theOnlyLabelWithAProbeIsNeverAStranger() {
    List<Sample> samples = new ArrayList<>(samples(5, 1));
    samples.addAll(List.of(sample("s3"), sample(null)));
    for (int seed = 0; seed < 10; seed++) {
      Split split = Split.atRandom(samples, null, 4, seed);
      assertThat(split.enrolled()).extracting(Sample::label).containsExactly("s3", null);
    }
  }
}
