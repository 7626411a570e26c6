package dev.eigendex.image;

import static dev.eigendex.image.Fixtures.difference;
import static dev.eigendex.image.Fixtures.grey;
import static dev.eigendex.image.Fixtures.master;
import static dev.eigendex.image.Fixtures.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.Region;
import dev.eigendex.Settings.Crop;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegionsTest {
  private static final Pixels RAMP = grey(1500, 900, (x, y) -> x + 3 * y);

  @Test
  void aBoxKeepsItsExactSamplesEvenInALargeFile() {
    var box = new Region.Box(700, 400, 50, 30);
    Pixels expected = grey(50, 30, (x, y) -> x + 700 + 3 * (y + 400));
    assertThat(difference(master(RAMP.at(box), Crop.FACE), expected)).isZero();
    assertThat(difference(master(Image.of(Png.encode(RAMP)).at(box)), expected)).isZero();
  }

  @Test
  void aBoxIsCutAtTheEdge() {
    assertThat(master(RAMP.at(new Region.Box(1480, 0, Integer.MAX_VALUE, 9))).width())
        .isEqualTo(20);
  }

  @Test
  void aRegionOutsideThePictureIsNamed() {
    assertThat(refusal(RAMP.at(new Region.Box(1500, 0, 9, 9)), Crop.NONE))
        .hasMessageContaining("inside the 1500x900 picture");
    assertThat(refusal(RAMP.at(new Region.Eyes(5, 5, 5, 1e30)), Crop.FACE))
        .hasMessageContaining("the right eye");
  }

  @ParameterizedTest
  @CsvSource({"200, 200, 260, 200", "150, 260, 270, 190", "300, 300, 200, 320"})
  void givenEyesComeOutLevelAndAtFixedPlaces(int leftX, int leftY, int rightX, int rightY) {
    Pixels dots =
        grey(
            500,
            500,
            (x, y) ->
                Math.hypot(x - leftX, y - leftY) < 12
                    ? 100
                    : Math.hypot(x - rightX, y - rightY) < 12 ? 120 : 0);
    Pixels head = master(dots.at(new Region.Eyes(leftX, leftY, rightX, rightY)), Crop.FACE);
    assertThat(new int[] {head.width(), head.height()}).containsExactly(98, 128);
    assertThat(head.samples()[54 * 98 + 24]).isEqualTo((byte) 100);
    assertThat(head.samples()[54 * 98 + 73]).isEqualTo((byte) 120);
    assertThat(head.samples()[54 * 98 + 49]).isZero();
  }
}
