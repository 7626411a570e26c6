package dev.eigendex.image;

import static dev.eigendex.image.Fixtures.boxes;
import static dev.eigendex.image.Fixtures.grown;
import static dev.eigendex.image.Fixtures.master;
import static dev.eigendex.image.Fixtures.overlap;
import static dev.eigendex.image.Fixtures.refusal;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Enrollment;
import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.Region;
import dev.eigendex.Region.Box;
import dev.eigendex.Settings;
import dev.eigendex.Settings.Crop;
import dev.eigendex.eval.Evaluation;
import dev.eigendex.eval.Sample;
import dev.eigendex.eval.Split;
import dev.eigendex.eval.Watcher;
import dev.eigendex.testing.Jvm;
import dev.eigendex.testing.Pictures;
import dev.eigendex.testing.SharedData;
import dev.eigendex.testing.scenes.Canvas;
import dev.eigendex.testing.scenes.Composite;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaceCropTest {
  private static Pixels portrait(int person) {
    return master(Image.read(SharedData.path("orl/s" + person + "/1.pgm")));
  }

  private static HeadPose head(Pixels pixels) {
    PixelSource picture = PixelSource.of(pixels);
    return FaceFinder.withEyes(picture, FaceFinder.faces(picture).getFirst());
  }

  @ParameterizedTest
  @CsvSource({"1, 0.6, 15", "3, 1.5, -15", "8, 1, 28", "21, 6, 5"})
  void theEyesFollowAFaceThatIsMovedScaledAndTilted(int person, double scale, double degrees) {
    HeadPose before = head(portrait(person));
    int side = (int) (250 * scale);
    var centre = new Vector2(0.6 * side, 0.4 * side);
    HeadPose after =
        head(
            new Canvas(side, side, 200)
                .paste(portrait(person), centre.x(), centre.y(), scale, degrees)
                .pixels());
    for (double eye : new double[] {-0.5, 0.5}) {
      Vector2 moved =
          before.at(eye, 0).minus(new Vector2(46, 56)).times(scale).turned(Math.toRadians(degrees));
      assertThat(after.at(eye, 0).minus(centre.plus(moved)).length())
          .isLessThan(0.1 * after.apart());
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 6", "9, 8", "30, 3"})
  void aFaceOnItsSideOrUpsideDownIsSetUpright(int person, int turn) {
    Pixels turned = Orientation.ofTag(turn).upright(portrait(person));
    assertThat(Fixtures.difference(master(turned, Crop.FACE), master(portrait(person), Crop.FACE)))
        .isLessThan(2);
  }

  @Test
  void aPatchThatPassesForAnUprightFaceDoesNotWinOverTheSidewaysOne() {
    Pixels sideways =
        Masters.of(Image.read(SharedData.path("cases/sideways-face.png")), Crop.NONE, 480).pixels();
    Pixels upright = Orientation.ofTag(6).upright(sideways);
    assertThat(head(upright).tilt()).isBetween(-0.5, 0.5);
    assertThat(Fixtures.difference(master(sideways, Crop.FACE), master(upright, Crop.FACE)))
        .isLessThan(2);
  }

  @Test
  void aMasterIsAlreadyInHeadFormat() {
    Pixels master = master(portrait(5), Crop.FACE);
    HeadPose again = head(master);
    assertThat(again.between().x() / master.width()).isBetween(0.47, 0.53);
    assertThat(again.between().y() / master.height()).isBetween(0.39, 0.45);
    assertThat(again.apart() / master.width()).isBetween(0.46, 0.54);
  }

  @Test
  void aMasterInWhichNoFaceIsFoundIsStillTakenWithANote() {
    Pixels master =
        master(Pictures.noise(1, 200, 200).at(new Region.Eyes(80, 90, 120, 90)), Crop.FACE);
    Master again = Masters.of(master, Crop.FACE, 128);
    assertThat(again.pixels()).isSameAs(master);
    assertThat(again.notes()).singleElement().asString().startsWith("found no face");
  }

  @Test
  void ofSeveralFacesTheLargestIsTakenWithANote() {
    Pixels two =
        new Canvas(400, 240, 120)
            .paste(portrait(1), 90, 120, 0.8, 0)
            .paste(portrait(3), 280, 120, 1.4, 0)
            .pixels();
    assertThat(head(two).between().x()).isBetween(260.0, 300.0);
    assertThat(Masters.of(two, Crop.FACE, 128).notes())
        .containsExactly("found 2 faces and took the largest");
    assertThat(Masters.of(portrait(1), Crop.FACE, 128).notes()).isEmpty();
  }

  @Test
  void noFaceIsAClearError() {
    for (Pixels picture :
        new Pixels[] {Fixtures.card(), Pictures.noise(1, 150, 100), Pictures.noise(1, 4, 4)}) {
      assertThat(refusal(picture, Crop.FACE).reason()).isEqualTo(Reason.NO_SUBJECT);
    }
  }

  @Test
  void fourFacesAreFoundAndEachIsSelectedByALooseOrTightBox() {
    List<Pixels> portraits =
        IntStream.of(1, 3, 5, 8)
            .mapToObj(person -> master(Image.read(SharedData.path("orl/s" + person + "/1.pgm"))))
            .toList();
    Composite scene = Composite.ofFaces(portraits, new Random(1));
    List<Box> found = boxes(scene.pixels(), Crop.FACE);
    assertThat(found)
        .hasSize(4)
        .isSortedAccordingTo(Comparator.comparingInt(Box::height).reversed());
    for (Box portrait : scene.boxes()) {
      assertThat(found).anyMatch(box -> overlap(box, portrait) > 0.4);
    }
    int[] margins = {-8, 0, 10, 25};
    for (int i = 0; i < margins.length; i++) {
      Image boxed = scene.pixels().at(grown(found.get(i), margins[i]));
      assertThat(overlap(Masters.of(boxed, Crop.FACE, 128).box(), found.get(i))).isGreaterThan(0.9);
    }
  }

  @Test
  void aBlankPictureHasNoFaces() {
    assertThat(boxes(Fixtures.grey(60, 40, (_, _) -> 150), Crop.FACE)).isEmpty();
  }

  @Test
  void facesPastedAnywhereAndTiltedAreRecognised() {
    // The first 15 people; the accuracy suite takes all 40.
    Settings settings = Settings.DEFAULTS.withCrop(Crop.FACE);
    List<Sample> enrolled =
        SharedData.split("orl-5.enroll").subList(0, 75).parallelStream()
            .map(picture -> Sample.of(picture, settings))
            .toList();
    List<Enrollment> unseen = SharedData.split("orl-5.probe");
    var random = new SplittableRandom(1);
    List<Sample> probes = new ArrayList<>();
    for (int i = 0; i < 75; i += 5) {
      Pixels pasted =
          Canvas.scatter(master(unseen.get(i).image()), random.nextInt(256), 15, random);
      probes.add(Sample.of(Enrollment.of(unseen.get(i).label(), pasted), settings));
    }
    assertThat(Evaluation.of(new Split(enrolled, probes), settings, Watcher.NONE).rank1())
        .isGreaterThanOrEqualTo(0.9);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {".*bytedeco.*", ".*bytedeco.*-(linux|macosx)-.*", ".*src.opencv.target.classes"})
  void withoutOpenCvOnlyDetectionIsMissing(String absent) throws Exception {
    String classPath =
        Arrays.stream(Jvm.CLASS_PATH.split(File.pathSeparator))
            .filter(jar -> !jar.matches(absent))
            .collect(joining(File.pathSeparator));
    assertThat(Jvm.run(classPath, Map.of(), Embedder.class, ""))
        .isEqualTo("given regions work; MISSING_DEPENDENCY");
  }

  @Test
  void aServerNeedsNoGtk(@TempDir Path libraries) throws Exception {
    // An empty file that is found first stands for a missing library.
    Files.createFile(libraries.resolve("libgtk-x11-2.0.so.0"));
    assertThat(
            Jvm.run(
                Jvm.CLASS_PATH,
                Map.of("LD_LIBRARY_PATH", libraries.toString()),
                Embedder.class,
                ""))
        .isEqualTo("given regions work; NO_SUBJECT");
  }

  static final class Embedder {
    public static void main(String[] args) {
      Pixels noise = Pictures.noise(1, 60, 60);
      master(noise.at(new Region.Eyes(20, 25, 40, 25)), Crop.FACE);
      master(noise.at(new Region.Box(10, 10, 30, 40)), Crop.FACE);
      System.out.print("given regions work; ");
      try {
        master(noise, Crop.FACE);
      } catch (EigendexException e) {
        System.out.print(e.reason());
      }
    }
  }
}
