package dev.eigendex.eigenspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.eigendex.simd.Products;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EigenpairsTest {
  /** Sparse rows give diagonal and block matrices, and few rows give repeated null values. */
  @ParameterizedTest
  @CsvSource({"1,3,1", "2,3,1", "3,1,1", "40,3,1", "40,80,0.02", "40,80,0", "200,300,1"})
  void eachPairSolvesTheMatrixAndTheVectorsAreOrthonormal(int order, int rows, double density) {
    Random random = new Random(order);
    float[][] x = new float[rows][order];
    for (float[] row : x) {
      for (int i = 0; i < order; i++) {
        row[i] = random.nextDouble() < density ? (float) random.nextGaussian() : 0;
      }
    }
    float[][] matrix = Products.ofColumns(x, () -> {});

    Eigenpairs pairs = Eigenpairs.of(matrix);

    double tolerance = 1e-5 * Arrays.stream(pairs.values()).max().orElseThrow();
    for (int i = 0; i < order; i++) {
      float[] vector = pairs.vectors()[i];
      double value = pairs.values()[i];
      double[] expected = IntStream.range(0, order).mapToDouble(j -> value * vector[j]).toArray();
      assertThat(Arrays.stream(matrix).mapToDouble(row -> Vectors.dot(row, vector)).toArray())
          .containsExactly(expected, within(tolerance));
      for (int j = 0; j <= i; j++) {
        assertThat(Vectors.dot(vector, pairs.vectors()[j])).isCloseTo(i == j ? 1 : 0, within(1e-5));
      }
    }
  }
}
