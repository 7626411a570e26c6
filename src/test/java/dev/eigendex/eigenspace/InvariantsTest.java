package dev.eigendex.eigenspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.eigendex.Components;
import dev.eigendex.Settings.Frame;
import dev.eigendex.Settings.Method;
import dev.eigendex.feature.GreyLevels;
import dev.eigendex.simd.Panels;
import dev.eigendex.simd.Products;
import dev.eigendex.testing.Pictures;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.SingularOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class InvariantsTest {
  private static final GreyLevels FRAMES = new GreyLevels(new Frame(20, 24));

  @ParameterizedTest
  @CsvSource({"KLT,40", "KLT,400", "KLT,700", "VKLT,40"})
  void theBasisIsOrthonormalAndOrderedByVariance(Method method, int images) {
    Eigenspace space = learn(vectors(0, images), method, new Components.Variance(0.999));
    float[][] axes = new float[space.components()][space.components()];
    IntStream.range(0, axes.length).forEach(i -> axes[i][i] = 1);

    float[][] products = Products.ofRows(space.basis().expand(axes), () -> {});

    for (int i = 0; i < axes.length; i++) {
      assertThat(products[i]).containsExactly(axes[i], within(1e-5f));
      assertThat(space.basis().variances()[i])
          .isLessThanOrEqualTo(space.basis().variances()[Math.max(0, i - 1)]);
    }
  }

  @Test
  void theGramAndCovarianceRoutesAgree() {
    float[][] x = centred(vectors(0, 60));
    Spectrum gram = Spectrum.byGram(x, Truncation.count(10), () -> {});
    Spectrum covariance = Spectrum.byCovariance(x, Truncation.count(10), () -> {});

    assertThat(gram.values()).hasSize(10).containsExactly(covariance.values(), within(1e-5));
    for (int i = 0; i < 10; i++) {
      assertThat(gram.vectors()[i]).containsExactly(covariance.vectors()[i], within(1e-3f));
    }
  }

  @Test
  void theIterativeSolverCapturesWhatASingularValueDecompositionDoes() {
    float[][] x = centred(vectors(0, 400));
    DMatrixRMaj matrix = new DMatrixRMaj(x.length, x[0].length);
    Arrays.setAll(matrix.data, i -> x[i / x[0].length][i % x[0].length]);
    double[] exact =
        Arrays.stream(SingularOps_DDRM.singularValues(matrix)).map(s -> s * s).toArray();

    Spectrum found = Spectrum.ofScatter(x, new Truncation(0.95, 1024), () -> {});

    assertThat(found.values())
        .hasSize(new Truncation(0.95, 1024).among(exact, Arrays.stream(exact).sum()));
    double captured = Arrays.stream(exact).limit(found.values().length).sum();
    assertThat(Arrays.stream(found.values()).sum() / captured).isCloseTo(1, within(1e-4));
  }

  @Test
  void aLargeSetOfFewDistinctVectorsHasTheirRank() {
    float[][] distinct = vectors(0, 4);
    float[][] x =
        IntStream.range(0, 600).mapToObj(i -> distinct[i % 4].clone()).toArray(float[][]::new);
    assertThat(learn(x, Method.KLT, new Components.Count(64)).components()).isEqualTo(3);
    assertThat(learn(Arrays.copyOf(x, 300), Method.KLT, new Components.Count(64)).components())
        .isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource
  void theResidualIsTheErrorOfTheReconstruction(Method method) {
    Eigenspace space = learn(vectors(0, 50), method, new Components.Count(16));
    for (float[] x : vectors(100, 10)) {
      Projection g = space.project(new float[][] {x.clone()})[0];
      double length = Math.sqrt(Vectors.dot(g.coordinates(), g.coordinates()));
      assertThat(Math.hypot(length, g.residual()))
          .isCloseTo(Vectors.distance(x, space.mean()), within(1e-5));
      assertThat(Vectors.distance(x, space.reconstruct(g.coordinates(), 16)))
          .isCloseTo(g.residual(), within(1e-5));
    }
  }

  @Test
  void atFullRankTheKltRebuildsItsImagesAndRanksAsCorrelationDoes() {
    float[][] x = vectors(0, 30);
    Eigenspace space = learn(x, Method.KLT, new Components.Variance(1));
    Projection[] stored = space.project(copy(x));
    float[] query = vectors(100, 1)[0];
    Projection g = space.project(new float[][] {query.clone()})[0];

    assertThat(space.components()).isEqualTo(29);
    for (int i = 0; i < x.length; i++) {
      assertThat(space.reconstruct(stored[i].coordinates(), 29))
          .containsExactly(x[i], within(1e-5f));
      double distance =
          Math.hypot(Vectors.distance(g.coordinates(), stored[i].coordinates()), g.residual());
      assertThat(distance * distance).isCloseTo(2 - 2 * Vectors.dot(query, x[i]), within(1e-5));
    }
  }

  @Test
  void theFullVkltIsLosslessForAnyImage() {
    Eigenspace space = learn(vectors(0, 50), Method.VKLT, new Components.Grid(24, 20));
    float[] noise = FRAMES.of(Pictures.noise(1, 20, 24));
    float[] coordinates = space.project(new float[][] {noise.clone()})[0].coordinates();
    assertThat(space.reconstruct(coordinates, 480)).containsExactly(noise, within(1e-5f));
  }

  @Test
  void theKltLosesItsDiscardedEigenvaluesAndNoMoreThanTheVklt() {
    float[][] x = vectors(0, 50);
    double[] values = Spectrum.ofScatter(centred(x), Truncation.ALL, () -> {}).values();
    double klt = meanError(learn(x, Method.KLT, new Components.Count(16)), x);

    assertThat(klt).isCloseTo(Arrays.stream(values).skip(16).sum() / x.length, within(1e-6));
    assertThat(klt).isLessThan(meanError(learn(x, Method.VKLT, new Components.Grid(4, 4)), x));
  }

  @Test
  void rowsColumnsAndImagesHaveOneTrace() {
    float[][] x = centred(vectors(0, 50));
    float[][] rows =
        Arrays.stream(x).flatMap(a -> Arrays.stream(matrix(a))).toArray(float[][]::new);
    float[][] columns =
        Arrays.stream(x)
            .flatMap(a -> Arrays.stream(Panels.ofRows(matrix(a), 20).columns()))
            .toArray(float[][]::new);
    double trace = Spectrum.ofScatter(x, Truncation.ALL, () -> {}).trace();

    assertThat(Spectrum.ofScatter(rows, Truncation.ALL, () -> {}).trace())
        .isCloseTo(trace, within(1e-4));
    assertThat(Spectrum.ofScatter(columns, Truncation.ALL, () -> {}).trace())
        .isCloseTo(trace, within(1e-4));
  }

  @Test
  void anotherOrderGivesTheSameSigns() {
    float[][] x = centred(vectors(0, 40));
    float[][] reversed = Arrays.asList(x).reversed().toArray(float[][]::new);
    float[][] expected = Spectrum.ofScatter(x, Truncation.count(5), () -> {}).vectors();
    float[][] actual = Spectrum.ofScatter(reversed, Truncation.count(5), () -> {}).vectors();
    for (int i = 0; i < 5; i++) {
      assertThat(actual[i]).containsExactly(expected[i], within(1e-4f));
    }
  }

  @ParameterizedTest
  @EnumSource
  void theMeanItselfHasFiniteCoordinates(Method method) {
    Eigenspace space = learn(vectors(0, 10), method, Components.AUTO);
    Projection g = space.project(new float[][] {space.mean().clone()})[0];
    assertThat(Vectors.dot(g.coordinates(), g.coordinates()) + g.residual()).isZero();
  }

  private static float[][] matrix(float[] a) {
    return IntStream.range(0, 24)
        .mapToObj(y -> Arrays.copyOfRange(a, y * 20, y * 20 + 20))
        .toArray(float[][]::new);
  }

  private static double meanError(Eigenspace space, float[][] x) {
    double error =
        Arrays.stream(space.project(copy(x)))
            .mapToDouble(g -> g.residual() * g.residual())
            .average()
            .orElseThrow();
    assertThat(space.trainingError()).isCloseTo(error, within(1e-6));
    return error;
  }

  private static Eigenspace learn(float[][] x, Method method, Components components) {
    return Eigenspace.learn(
        copy(x), FRAMES.shape(), method, components, new Truncation(0.95, 1024), () -> {});
  }

  private static float[][] vectors(int first, int count) {
    return IntStream.range(first, first + count)
        .mapToObj(i -> FRAMES.of(Pictures.view(i, 0)))
        .toArray(float[][]::new);
  }

  private static float[][] centred(float[][] x) {
    float[] mean = Vectors.mean(x, x[0].length);
    float[][] centred = copy(x);
    Arrays.stream(centred).forEach(row -> Vectors.addScaled(row, -1, mean));
    return centred;
  }

  private static float[][] copy(float[][] x) {
    return Arrays.stream(x).map(float[]::clone).toArray(float[][]::new);
  }
}
