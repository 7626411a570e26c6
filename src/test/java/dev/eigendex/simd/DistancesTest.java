package dev.eigendex.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class DistancesTest {
  @Test
  void simdAndPlainAgreeToTheLastBit() {
    assertThat(Simd.AVAILABLE).isTrue();
    Random random = new Random(1);
    for (int length = 0; length <= 1024; length += 16) {
      float[] a = new float[length];
      float[] b = new float[length];
      for (int i = 0; i < length; i++) {
        a[i] = (float) random.nextGaussian();
        b[i] = (float) random.nextGaussian();
      }
      assertThat(Distances.squared(a, b)).isEqualTo(Distances.plainSquared(a, b, length));
    }
  }
}
