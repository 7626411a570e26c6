package dev.eigendex.image;

import static dev.eigendex.image.Fixtures.grey;
import static dev.eigendex.image.Fixtures.master;
import static dev.eigendex.image.Fixtures.overlap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.Settings.Crop;
import dev.eigendex.testing.SharedData;
import dev.eigendex.testing.scenes.Composite;
import dev.eigendex.testing.scenes.Composite.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The object crop under shadows, grain and other light. */
class TabletopCropTest {
  /** An L of 5,200 pixels, with a dark arm and a light one. */
  private static final Pixels BRACKET = grey(100, 70, (x, y) -> y >= 30 ? 70 : x < 40 ? 230 : 0);

  /** The pixels of the picture that a master shows. */
  private static double area(Master master) {
    byte[] samples = master.pixels().samples();
    double step = Math.max(1, Math.max(master.box().width(), master.box().height()) / 120.0);
    return step * step * IntStream.range(0, samples.length).filter(i -> samples[i] != 0).count();
  }

  @ParameterizedTest
  @EnumSource(names = "COVERED", mode = EnumSource.Mode.EXCLUDE)
  void theBoxIsTheObjectsOwn(Kind kind) {
    var random = new Random(1);
    for (int i = 0; i < 5; i++) {
      Composite scene = Composite.ofObjects(List.of(BRACKET), kind, random);
      assertThat(Masters.all(scene.pixels(), Crop.OBJECT, 128))
          .singleElement()
          .satisfies(
              found ->
                  assertThat(overlap(found.box(), scene.boxes().getFirst())).isGreaterThan(0.9));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 6})
  void aSoftShadowIsLeftOutAtAnyResolution(int scale) {
    Pixels picture =
        grey(
            400 * scale,
            300 * scale,
            (x, y) -> {
              double fromShadow = Math.hypot(x - 210 * scale, y - 158 * scale) / scale - 40;
              return Math.hypot(x - 200 * scale, y - 150 * scale) < 40 * scale
                  ? 60
                  : (int) (200 - 55 / (1 + Math.exp(fromShadow / 2.5)));
            });
    assertThat(area(Masters.of(picture, Crop.OBJECT, 128)))
        .isCloseTo(Math.PI * Math.pow(40 * scale, 2), withinPercentage(5));
  }

  @Test
  void aFaceOfNearlyTheTablesGreyIsKept() {
    Pixels block =
        grey(240, 200, (x, y) -> Math.hypot(x - 120, y - 100) > 50 ? 180 : y < 90 ? 192 : 60);
    assertThat(area(Masters.of(block, Crop.OBJECT, 128)))
        .isCloseTo(Math.PI * 50 * 50, withinPercentage(5));
  }

  @ParameterizedTest
  @EnumSource(names = {"CLEAN", "GRAIN", "FIELD"})
  void anEmptyTableShowsNothing(Kind kind) {
    var random = new Random(2);
    for (int i = 0; i < 20; i++) {
      Pixels table = Composite.ofObjects(List.of(grey(9, 9, (_, _) -> 0)), kind, random).pixels();
      assertThat(Masters.all(table, Crop.OBJECT, 128)).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GRAIN", "FIELD"})
  void greyObjectsAreFoundWhole(Kind kind) {
    var random = new Random(3);
    for (int object = 1; object <= 20; object++) {
      Path file = SharedData.path("coil20/obj%1$d/obj%1$d__10.png".formatted(object));
      Composite scene = Composite.ofObjects(List.of(master(Image.read(file))), kind, random);
      Master found = Masters.of(scene.pixels(), Crop.OBJECT, 128);
      assertThat(overlap(found.box(), scene.boxes().getFirst())).as("%s", file).isGreaterThan(0.85);
    }
  }

  /** Galleries hold these masters, and would take the same files again if they changed. */
  @Test
  void mastersOnAnEvenTableAreThoseOfTheFirstRelease() throws IOException {
    List<Integer> hashes =
        Fixtures.files(SharedData.path("bench/enroll")).stream()
            .map(file -> Arrays.hashCode(master(Image.read(file), Crop.OBJECT).samples()))
            .toList();
    assertThat(hashes.hashCode()).isEqualTo(1_358_854_343);
  }
}
