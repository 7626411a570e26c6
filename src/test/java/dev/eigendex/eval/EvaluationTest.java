package dev.eigendex.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.eigendex.Enrollment;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Outcome;
import dev.eigendex.Pixels;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.SearchResult;
import dev.eigendex.Settings;
import dev.eigendex.Settings.Crop;
import dev.eigendex.Verdict;
import dev.eigendex.image.Masters;
import dev.eigendex.testing.SharedData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On public data. The reference values were computed in double precision with NumPy. */
class EvaluationTest {
  private static final Settings TEXTBOOK =
      Settings.DEFAULTS.withFeatures(Settings.Features.PIXELS).withFrame(92, 112);

  private static List<Sample> samples(List<Enrollment> pictures, Settings settings) {
    return pictures.parallelStream().map(picture -> Sample.of(picture, settings)).toList();
  }

  private static Split orl() {
    return new Split(
        samples(SharedData.split("orl-5.enroll"), TEXTBOOK),
        samples(SharedData.split("orl-5.probe"), TEXTBOOK));
  }

  @Test
  void theTextbookMethodGivesTheReferenceValues() {
    Evaluation result = Evaluation.of(orl(), TEXTBOOK, Watcher.NONE);
    assertThat(result.components()).isEqualTo(116);
    assertThat(result.rank1()).isEqualTo(0.86);
    assertThat(result.pixelRank1()).isEqualTo(0.865);
  }

  @Test
  void theComparisonGivesTheReferenceValues() {
    List<Comparison> rows = Comparison.of(orl(), TEXTBOOK, Watcher.NONE);
    assertThat(rows)
        .extracting(Comparison::rank1)
        .containsExactly(0.825, 0.885, 0.855, 0.89, 0.87, 0.88, 0.87, 0.89);
    assertThat(rows.stream().mapToDouble(Comparison::reconstructionError).toArray())
        .containsExactly(
            new double[] {
              0.032607, 0.052892, 0.025570, 0.045893, 0.020012, 0.039778, 0.015476, 0.034763
            },
            within(1e-5));
  }

  @Test
  void objectsPastedAnywhereAreRecognisedAsWellAsBefore() {
    List<Enrollment> enrolled = SharedData.split("coil20-8.enroll");
    List<Enrollment> probes = everyFifth(SharedData.split("coil20-8.probe"));
    assertThat(rank1(enrolled, pasted(probes, 0), Crop.OBJECT))
        .isGreaterThan(rank1(enrolled, probes, Crop.NONE) - 0.03);
  }

  @Test
  void facesPastedAnywhereAndTiltedAreRecognised() {
    // The first 15 people; the accuracy suite takes all 40.
    List<Enrollment> enrolled = SharedData.split("orl-5.enroll").subList(0, 75);
    List<Enrollment> probes = everyFifth(SharedData.split("orl-5.probe").subList(0, 75));
    assertThat(rank1(enrolled, pasted(probes, 15), Crop.FACE)).isGreaterThanOrEqualTo(0.9);
  }

  @Test
  void anEvaluationAnswersAsTheUsersGalleryWould(@TempDir Path folder) {
    Settings settings = Settings.DEFAULTS.withCrop(Crop.OBJECT);
    List<Enrollment> enrolled = SharedData.split("coil20-8.enroll").subList(0, 48);
    List<Enrollment> probes =
        pasted(everyFifth(SharedData.split("coil20-8.probe").subList(0, 192)), 180);
    var split = new Split(samples(enrolled, settings), samples(probes, settings));
    Evaluation result = Evaluation.of(split, settings, Watcher.NONE);

    try (Galleries galleries = Galleries.open(folder, RelearnPolicy.MANUAL)) {
      Gallery gallery = galleries.create("own", settings);
      gallery.enroll(enrolled).forEach(Outcome::get);
      var _ = gallery.learn().await();
      int named = 0;
      for (Enrollment probe : probes) {
        SearchResult answer = gallery.search(probe.image(), 1);
        if (answer.verdict() == Verdict.MATCH
            && answer.matches().getFirst().label().equals(probe.label())) {
          named++;
        }
      }
      assertThat(result.features()).isEqualTo(gallery.status().featuresInUse());
      assertThat(result.acceptedKnown()).isPositive().isEqualTo((double) named / probes.size());
    }
  }

  private static List<Enrollment> everyFifth(List<Enrollment> all) {
    return IntStream.range(0, all.size() / 5).mapToObj(i -> all.get(5 * i)).toList();
  }

  private static List<Enrollment> pasted(List<Enrollment> probes, double tilt) {
    var random = new SplittableRandom(1);
    List<Enrollment> pasted = new ArrayList<>();
    for (Enrollment probe : probes) {
      Pixels whole = Masters.of(probe.image(), Crop.NONE, 128).pixels();
      pasted.add(
          Enrollment.of(probe.label(), Canvas.scatter(whole, random.nextInt(256), tilt, random)));
    }
    return pasted;
  }

  private static double rank1(List<Enrollment> enrolled, List<Enrollment> probes, Crop crop) {
    Settings settings = Settings.DEFAULTS.withCrop(crop);
    var split = new Split(samples(enrolled, settings), samples(probes, settings));
    return Evaluation.of(split, settings, Watcher.NONE).rank1();
  }
}
