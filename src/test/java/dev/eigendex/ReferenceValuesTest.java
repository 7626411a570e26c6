package dev.eigendex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.eigendex.Settings.Crop;
import dev.eigendex.Settings.Features;
import dev.eigendex.Settings.Method;
import dev.eigendex.eigenspace.Spectrum;
import dev.eigendex.eigenspace.Truncation;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.feature.GreyLevels;
import dev.eigendex.image.Masters;
import dev.eigendex.simd.Panels;
import dev.eigendex.testing.SharedData;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The textbook method on ORL, against values computed in double precision with NumPy. */
class ReferenceValuesTest {
  private static final Settings TEXTBOOK =
      Settings.DEFAULTS.withFeatures(Features.PIXELS).withFrame(92, 112);

  @TempDir Path data;
  private List<Enrollment> enrolled;
  private List<Enrollment> probes;

  @BeforeEach
  void read() {
    enrolled = SharedData.split("orl-5.enroll");
    probes = SharedData.split("orl-5.probe");
  }

  @ParameterizedTest
  @CsvSource({
    "KLT,4,165,0.032607", "KLT,5,171,0.025570", "KLT,6,174,0.020012", "KLT,7,174,0.015476",
    "VKLT,4,177,0.052892", "VKLT,5,178,0.045893", "VKLT,6,176,0.039778", "VKLT,7,178,0.034763"
  })
  void fixedCounts(Method method, int side, int right, double error) {
    try (Gallery gallery =
        gallery(TEXTBOOK.withMethod(method).withComponents(new Components.Grid(side, side)))) {
      assertThat(rightlyNamed(gallery)).isCloseTo(right, within(1L));
      assertThat(
              search(gallery, enrolled).stream()
                  .mapToDouble(r -> r.residual() * r.residual())
                  .average())
          .hasValueCloseTo(error, within(1e-5));
    }
  }

  @Test
  void theVarianceRule() {
    try (Gallery gallery = gallery(TEXTBOOK)) {
      SearchResult result = gallery.search(Image.read(SharedData.path("orl/s1/6.pgm")), 3);

      assertThat(gallery.status().components()).isEqualTo(116);
      assertThat(rightlyNamed(gallery)).isCloseTo(172, within(1L));
      assertThat(result.residual()).isCloseTo(0.133333, within(1e-5));
      assertThat(result.matches())
          .extracting(match -> match.metadata().get(Entry.SOURCE))
          .containsExactly("../orl/s1/4.pgm", "../orl/s35/5.pgm", "../orl/s5/5.pgm");
      assertThat(result.matches().stream().mapToDouble(Match::distance).toArray())
          .containsExactly(new double[] {0.184863, 0.252075, 0.254201}, within(1e-5));
    }
  }

  @Test
  void pixelCorrelation() {
    float[][] x = vectors(enrolled);
    float[][] queries = vectors(probes);
    assertThat(IntStream.range(0, queries.length))
        .filteredOn(
            q -> {
              int best =
                  IntStream.range(0, x.length)
                      .boxed()
                      .max(Comparator.comparingDouble(i -> Vectors.dot(x[i], queries[q])))
                      .orElseThrow();
              return enrolled.get(best).label().equals(probes.get(q).label());
            })
        .hasSize(173);
  }

  @Test
  void eigenvalues() {
    float[][] x = vectors(enrolled);
    float[] mean = Vectors.mean(x, x[0].length);
    Arrays.stream(x).forEach(row -> Vectors.addScaled(row, -1, mean));
    List<float[][]> matrices =
        Arrays.stream(x)
            .map(
                a ->
                    IntStream.range(0, 112)
                        .mapToObj(y -> Arrays.copyOfRange(a, y * 92, y * 92 + 92))
                        .toArray(float[][]::new))
            .toList();

    assertSpectrum(x, 3.460555, 1.532849, 1.419311);
    assertSpectrum(
        matrices.stream()
            .flatMap(a -> Arrays.stream(Panels.ofRows(a, 92).columns()))
            .toArray(float[][]::new),
        3.942823,
        2.888523);
    assertSpectrum(
        matrices.stream().flatMap(Arrays::stream).toArray(float[][]::new), 6.002732, 3.261593);
  }

  private static void assertSpectrum(float[][] rows, double... leading) {
    Spectrum spectrum = Spectrum.ofScatter(rows, Truncation.count(leading.length), () -> {});
    assertThat(spectrum.values()).containsExactly(leading, within(1e-4));
    assertThat(spectrum.trace()).isCloseTo(18.947575, within(1e-4));
  }

  private static float[][] vectors(List<Enrollment> items) {
    GreyLevels frames = new GreyLevels(TEXTBOOK.frame());
    return items.stream()
        .map(item -> frames.of(Masters.of(item.image(), Crop.NONE, 128).pixels()))
        .toArray(float[][]::new);
  }

  private Gallery gallery(Settings settings) {
    Gallery gallery = Gallery.open(data, settings);
    gallery.enroll(enrolled).forEach(Outcome::get);
    return gallery;
  }

  private long rightlyNamed(Gallery gallery) {
    List<SearchResult> results = search(gallery, probes);
    return IntStream.range(0, probes.size())
        .filter(i -> results.get(i).matches().getFirst().label().equals(probes.get(i).label()))
        .count();
  }

  private static List<SearchResult> search(Gallery gallery, List<Enrollment> queries) {
    return gallery.search(queries.stream().map(Enrollment::image).toList(), Search.top(1)).stream()
        .map(Outcome::get)
        .toList();
  }
}
