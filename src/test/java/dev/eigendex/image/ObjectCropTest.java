package dev.eigendex.image;

import static dev.eigendex.image.Fixtures.difference;
import static dev.eigendex.image.Fixtures.grey;
import static dev.eigendex.image.Fixtures.master;
import static dev.eigendex.image.Fixtures.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.Region;
import dev.eigendex.Settings.Crop;
import dev.eigendex.testing.Pictures;
import dev.eigendex.testing.scenes.Canvas;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectCropTest {
  private static final Pixels PLAIN = crop(egg(400, 200, 150, 100, (_, _) -> 0));

  /** A shaded ellipse, in a picture of 4:3. */
  private static Pixels egg(int width, int x0, int y0, double radius, IntBinaryOperator behind) {
    return grey(
        width,
        width * 3 / 4,
        (x, y) ->
            Math.hypot(x + 0.5 - x0, 1.5 * (y + 0.5 - y0)) < radius
                ? (int) (130 + 40 * (x - x0) / radius)
                : behind.applyAsInt(x, y));
  }

  private static Pixels crop(Image image) {
    return master(image, Crop.OBJECT);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 50, 210, 255})
  void placeScaleAndBackgroundDoNotMatter(int level) {
    assertThat(difference(crop(egg(640, 430, 170, 160, (_, _) -> level)), PLAIN)).isLessThan(2);
  }

  @Test
  void colourAloneSetsAnObjectApart() {
    byte[] shape = egg(400, 200, 150, 100, (_, _) -> 0).samples();
    byte[] rgb = new byte[3 * shape.length];
    for (int i = 0; i < shape.length; i++) {
      rgb[3 * i] = shape[i] == 0 ? 20 : shape[i];
      rgb[3 * i + 1] = shape[i] == 0 ? (byte) 190 : shape[i];
      rgb[3 * i + 2] = shape[i] == 0 ? 100 : shape[i];
    }
    assertThat(difference(Samples.grey(crop(new Pixels(400, 300, 3, rgb))), PLAIN)).isLessThan(2);
  }

  @Test
  void unevenLightAndNoiseAreStillPlain() {
    var random = new Random(1);
    IntBinaryOperator paper =
        (x, y) -> 245 - x / 20 - (y - 150) * (y - 150) / 900 + random.nextInt(-6, 7);
    assertThat(difference(crop(egg(400, 150, 150, 100, paper)), PLAIN)).isLessThan(2);
  }

  @Test
  void aSmallObjectInALargeFileKeepsItsDetail() {
    Image file = Image.of(Png.encode(egg(3200, 2500, 700, 100, (_, _) -> 250)));
    assertThat(difference(crop(file), PLAIN)).isLessThan(2);
  }

  @Test
  void aBlackObjectOnWhiteKeepsItsOutline() {
    Pixels master = crop(grey(200, 200, (x, y) -> Math.hypot(x - 90, y - 90) < 70 ? 0 : 255));
    assertThat(master.samples()[0]).isZero();
    assertThat(master.samples()[64 * 128 + 64]).isPositive();
  }

  @Test
  void aSheetUnderTheObjectIsBackgroundToo() {
    Pixels sheet = egg(240, 120, 90, 100, (_, _) -> 240);
    assertThat(
            difference(crop(new Canvas(500, 400, 30).paste(sheet, 300, 150, 1, 0).pixels()), PLAIN))
        .isLessThan(2);
  }

  @Test
  void aMasterCropsToItself() {
    assertThat(difference(crop(Image.of(Png.encode(PLAIN))), PLAIN)).isLessThan(0.1);
  }

  @Test
  void ofTwoObjectsTheLargerIsTakenUnlessABoxSaysOtherwise() {
    Pixels two =
        new Canvas(900, 400, 0)
            .paste(egg(400, 200, 150, 100, (_, _) -> 0), 200, 200, 1, 0)
            .paste(egg(400, 200, 150, 150, (_, _) -> 0), 650, 200, 1, 180)
            .pixels();
    Master found = Masters.of(two, Crop.OBJECT, 128);
    assertThat(found.notes()).containsExactly("found 2 objects and took the largest");
    assertThat(difference(found.pixels(), PLAIN)).isGreaterThan(10);
    assertThat(difference(crop(two.at(new Region.Box(100, 133, 200, 134))), PLAIN)).isLessThan(2);
  }

  @Test
  void noObjectIsAClearError() {
    assertThat(refusal(grey(99, 99, (x, _) -> 200 + x / 20), Crop.OBJECT))
        .hasMessageContaining("nothing stands out");
    var busy = refusal(Pictures.noise(1, 99, 99), Crop.OBJECT);
    assertThat(busy).hasMessageContaining("not plain");
    assertThat(busy.reason()).isEqualTo(Reason.NO_SUBJECT);
  }
}
