package dev.eigendex.image;

import static dev.eigendex.image.Fixtures.card;
import static dev.eigendex.image.Fixtures.difference;
import static dev.eigendex.image.Fixtures.grey;
import static dev.eigendex.image.Fixtures.master;
import static dev.eigendex.image.Fixtures.save;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.testing.SharedData;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
  private static final Pixels RAMP = grey(64, 4, (x, y) -> 4 * x + y);

  @ParameterizedTest
  @CsvSource({"lossless, 0", "lossy, 8"})
  void oneDrawingIsTheSameInEveryFormatAndOrientation(String folder, double tolerance)
      throws IOException {
    assertThat(Fixtures.files(Fixtures.FOLDER.resolve(folder)))
        .hasSizeGreaterThan(10)
        .allSatisfy(
            file ->
                assertThat(difference(master(Image.read(file)), card()))
                    .isLessThanOrEqualTo(tolerance));
  }

  @Test
  void everyPublicSampleDecodes() throws IOException {
    assertThat(Fixtures.files(SharedData.path("formats")))
        .hasSizeGreaterThan(250)
        .allSatisfy(
            file -> {
              Picture picture = PictureFile.open(Files.readAllBytes(file));
              assertThat(picture.read(picture.bounds(), 128).samples()).isNotEmpty();
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"Landscape", "Portrait"})
  void aPhotoIsUprightInAllEightOrientations(String name) {
    Path folder = SharedData.path("formats/exif-orientation");
    Pixels upright = master(Image.read(folder.resolve(name + "_1.jpg")));
    for (int tag = 2; tag <= 8; tag++) {
      Pixels turned = master(Image.read(folder.resolve(name + "_" + tag + ".jpg")));
      // Each has its own number printed on it.
      assertThat(difference(turned, upright)).as("orientation %d", tag).isLessThan(10);
    }
  }

  @Test
  void aGreyRampIsTheSameAsGreyRgbSixteenBitsAndPgm() throws IOException {
    var rgb = new BufferedImage(64, 4, BufferedImage.TYPE_INT_RGB);
    var deep = new BufferedImage(64, 4, BufferedImage.TYPE_USHORT_GRAY);
    for (int i = 0; i < 256; i++) {
      int level = RAMP.samples()[i] & 0xff;
      rgb.setRGB(i % 64, i / 64, level * 0x010101);
      deep.getRaster().setSample(i % 64, i / 64, 0, level * 257);
    }
    byte[] pgm = ("P5 64 4 255\n" + new String(RAMP.samples(), ISO_8859_1)).getBytes(ISO_8859_1);
    for (byte[] file : List.of(Png.encode(RAMP), save(rgb, "png"), save(deep, "png"), pgm)) {
      assertThat(difference(master(Image.of(file)), RAMP)).isZero();
    }
  }

  @Test
  void tenBitsStoredInSixteenKeepTheirLevels() throws IOException {
    var deep = new BufferedImage(64, 4, BufferedImage.TYPE_USHORT_GRAY);
    for (int i = 0; i < 256; i++) {
      deep.getRaster().setSample(i % 64, i / 64, 0, 4 * (RAMP.samples()[i] & 0xff));
    }
    assertThat(difference(master(Image.of(save(deep, "png"))), RAMP)).isZero();
  }

  @Test
  void floatingPointSamplesAboveOneKeepTheirLevels() {
    Pixels pixels = master(Image.read(Fixtures.FOLDER.resolve("float.tiff")));
    // The drawing's sky is at 184, and its brightest part at 229.
    assertThat(pixels.samples()[0] & 0xff).isEqualTo(Math.round(184 * 255f / 229));
  }

  @ParameterizedTest
  @ValueSource(ints = {63, 127, 128, 156, 254, 1023, 32767, 40000, 65535})
  void aPgmRampRisesWhateverItsMaximum(int maximum) {
    var file = new StringBuilder("P2\n# a ramp\n16 4\n" + maximum + "\n");
    for (int i = 0; i < 64; i++) {
      file.append(i * maximum / 63).append('\n');
    }
    byte[] samples = master(Image.of(file.toString().getBytes(ISO_8859_1))).samples();
    for (int i = 1; i < samples.length; i++) {
      assertThat(samples[i] & 0xff).isGreaterThan(samples[i - 1] & 0xff);
    }
  }

  @Test
  void aBlackDrawingOnTransparencyIsShownOnWhite() throws IOException {
    var drawing = new BufferedImage(8, 8, BufferedImage.TYPE_INT_ARGB);
    drawing.setRGB(3, 4, Color.BLACK.getRGB());
    assertThat(
            difference(
                master(Image.of(save(drawing, "png"))),
                grey(8, 8, (x, y) -> x == 3 && y == 4 ? 0 : 255)))
        .isZero();
  }

  @Test
  void aFileThatCompressesThousandsOfTimesIsNotTakenForDamaged() {
    assertThat(master(Image.read(Fixtures.FOLDER.resolve("plain.webp"))).width()).isEqualTo(128);
  }

  @Test
  void pngKeepsEverySample() {
    assertThat(difference(master(Image.of(Png.encode(card()))), card())).isZero();
  }
}
