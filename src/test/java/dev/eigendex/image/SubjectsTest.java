package dev.eigendex.image;

import static dev.eigendex.image.Fixtures.boxes;
import static dev.eigendex.image.Fixtures.difference;
import static dev.eigendex.image.Fixtures.grey;
import static dev.eigendex.image.Fixtures.grown;
import static dev.eigendex.image.Fixtures.master;
import static dev.eigendex.image.Fixtures.overlap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.Region.Box;
import dev.eigendex.Settings.Crop;
import dev.eigendex.testing.Pictures;
import dev.eigendex.testing.scenes.Canvas;
import dev.eigendex.testing.scenes.Composite;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every subject in a frame, and the one in a given box. */
class SubjectsTest {
  private static Pixels disc(int radius, int behind) {
    return grey(120, 120, (x, y) -> Math.hypot(x - 60, y - 60) < radius ? 50 + x / 3 : behind);
  }

  @ParameterizedTest
  @EnumSource(names = {"CLEAN", "FIELD"})
  void eachObjectComesLargestFirstAndAnyFairBoxSelectsIt(Composite.Kind kind) {
    Composite scene =
        Composite.ofObjects(List.of(disc(45, 0), disc(58, 0), disc(25, 0)), kind, new Random(1));
    List<Master> all = Masters.all(scene.pixels(), Crop.OBJECT, 128);
    assertThat(all).hasSize(3);
    int[] order = {1, 0, 2};
    for (int i = 0; i < order.length; i++) {
      Master found = all.get(i);
      assertThat(overlap(found.box(), scene.boxes().get(order[i]))).isGreaterThan(0.9);
      for (int margin : new int[] {-3, 0, 10}) {
        Image boxed = scene.pixels().at(grown(found.box(), margin));
        assertThat(difference(master(boxed, Crop.OBJECT), found.pixels())).isZero();
        assertThat(boxes(boxed, Crop.OBJECT)).containsExactly(found.box());
      }
    }
  }

  @Test
  void aNeighbourInsideAnObjectsBoxIsNoPartOfIt() {
    Pixels alone = grey(300, 300, (x, y) -> onBar(x, y) ? 60 : 200);
    Pixels both =
        grey(300, 300, (x, y) -> onBar(x, y) || Math.hypot(x - 200, y - 100) < 20 ? 60 : 200);
    List<Master> all = Masters.all(both, Crop.OBJECT, 128);
    assertThat(all).hasSize(2);
    assertThat(difference(all.getFirst().pixels(), master(alone, Crop.OBJECT))).isZero();
    for (Master found : all) {
      assertThat(Masters.of(both.at(found.box()), Crop.OBJECT, 128).box()).isEqualTo(found.box());
    }
  }

  private static boolean onBar(int x, int y) {
    return Math.abs(x - y) < 20 && Math.abs(x + y - 300) < 160;
  }

  @Test
  void inClutterOnlyTheBackgroundRoundABoxNeedBePlain() {
    Pixels shelf =
        new Canvas(400, 400, 0)
            .paste(Pictures.noise(1, 400, 400), 200, 200, 1, 0)
            .paste(disc(25, 200), 250, 150, 1, 0)
            .pixels();
    assertThat(
            difference(
                master(shelf.at(new Box(216, 116, 69, 69)), Crop.OBJECT),
                master(disc(25, 200), Crop.OBJECT)))
        .isZero();
    var busy = new Box(20, 250, 90, 90);
    assertThat(Masters.of(shelf.at(busy), Crop.OBJECT, 128).box()).isEqualTo(busy);
  }

  private static Pixels dots(int across, int pitch) {
    int side = across * pitch;
    return grey(
        side,
        side,
        (x, y) ->
            Math.hypot(x % pitch - pitch / 2.0, y % pitch - pitch / 2.0) < pitch / 4.0 ? 60 : 200);
  }

  @Test
  void objectsInALargeFileKeepTheirPlaces() {
    assertThat(boxes(Image.of(Png.encode(dots(3, 800))), Crop.OBJECT))
        .hasSize(9)
        .allSatisfy(
            box -> {
              var truth = new Box(box.x() / 800 * 800 + 200, box.y() / 800 * 800 + 200, 400, 400);
              assertThat(overlap(box, truth)).isGreaterThan(0.95);
            });
  }

  @Test
  void tooManyAreRefusedUnlessABoxHoldsFewer() {
    assertThat(boxes(dots(10, 40), Crop.OBJECT)).hasSize(Masters.MOST_SUBJECTS);
    assertThatThrownBy(() -> boxes(dots(11, 40), Crop.OBJECT))
        .hasMessageContaining("more than 100 objects");
    assertThat(boxes(dots(11, 40).at(new Box(360, 360, 80, 80)), Crop.OBJECT)).hasSize(4);
  }

  @Test
  void aBlankPictureHasNoSubjects() {
    assertThat(boxes(grey(60, 40, (_, _) -> 150), Crop.OBJECT)).isEmpty();
  }

  @Test
  void withNoCropTheSubjectIsThePictureOrTheBox() {
    Pixels picture = Pictures.noise(1, 300, 200);
    assertThat(boxes(picture, Crop.NONE)).containsExactly(new Box(0, 0, 300, 200));
    assertThat(boxes(picture.at(new Box(250, 10, 90, 40)), Crop.NONE))
        .containsExactly(new Box(250, 10, 50, 40));
  }
}
