package dev.eigendex.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("without-simd")
class ProductsTest {
  private final Random random = new Random(1);

  /** The oracle is the documented order of summing, so both kernels give the same bits. */
  @Test
  void everyElementHasTheBitsOfOneFixedOrder() {
    for (int trial = 0; trial < 60; trial++) {
      int depth = random.nextInt(700);
      int width = random.nextInt(70);
      float[][] left = matrix(random.nextInt(trial % 10 == 0 ? 200 : 15), depth);
      float[][] columns = matrix(width, depth);
      Panels right = Panels.ofColumns(columns, depth);

      float[][] product = right.leftMultiply(left);

      assertThat(right.columns()).isDeepEqualTo(columns);
      assertThat(Panels.ofRows(Panels.ofRows(columns, depth).columns(), width).leftMultiply(left))
          .isDeepEqualTo(product);
      for (int row = 0; row < left.length; row++) {
        float[] expected = new float[width];
        for (int column = 0; column < width; column++) {
          expected[column] = dot(left[row], columns[column]);
        }
        assertThat(product[row]).isEqualTo(expected);
      }
    }
  }

  @Test
  void symmetricProductsAgreeWithTheGeneralOne() {
    for (int[] size : new int[][] {{1, 1}, {7, 33}, {49, 1100}, {150, 600}, {301, 70}}) {
      float[][] x = matrix(size[0], size[1]);
      float[][] expected = Panels.ofColumns(x, size[1]).leftMultiply(x);
      assertThat(Products.ofRows(x, () -> {})).isDeepEqualTo(expected);
      assertThat(Products.ofColumns(Panels.ofRows(x, size[1]).columns(), () -> {}))
          .isDeepEqualTo(expected);
    }
  }

  @Test
  void aWideMatrixPackedInSlicesGivesTheSameBits() {
    float[][] left = matrix(131, 20);
    float[][] right = matrix(20, 2100);
    assertThat(Products.of(left, right))
        .isDeepEqualTo(Panels.ofRows(right, 2100).leftMultiply(left));
  }

  private static float dot(float[] a, float[] b) {
    float total = 0;
    for (int from = 0; from < a.length; from += Panels.SLICE) {
      float sum = 0;
      for (int k = from; k < Math.min(a.length, from + Panels.SLICE); k++) {
        sum = ProductKernel.FUSED ? Math.fma(a[k], b[k], sum) : a[k] * b[k] + sum;
      }
      total += sum;
    }
    return total;
  }

  private float[][] matrix(int rows, int columns) {
    float[][] matrix = new float[rows][columns];
    for (float[] row : matrix) {
      for (int i = 0; i < columns; i++) {
        row[i] = (float) random.nextGaussian();
      }
    }
    return matrix;
  }
}
