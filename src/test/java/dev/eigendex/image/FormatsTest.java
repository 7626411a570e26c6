package dev.eigendex.image;

import static dev.eigendex.image.Fixtures.card;
import static dev.eigendex.image.Fixtures.difference;
import static dev.eigendex.image.Fixtures.grey;
import static dev.eigendex.image.Fixtures.master;
import static dev.eigendex.image.Fixtures.save;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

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
              PixelSource picture = PictureFile.open(Files.readAllBytes(file));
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

  /**
   * The figures are ImageMagick's: the mean of the first channel in each quarter of the picture.
   */
  @ParameterizedTest
  @CsvSource({
    "float-predictor.tif, 96, 64, 77.2, 111.9, 123.6, 85.9",
    "maxval-1.pgm, 96, 64, 32.0, 117.9, 98.4, 61.4",
    "black-and-white.pam, 96, 64, 32.0, 117.9, 98.4, 61.4",
    "offset-frame.gif, 96, 64, 104.7, 84.2, 78.6, 69.1",
    "jfif-and-adobe.jpg, 128, 128, 70.3, 80.8, 70.2, 101.9",
    "no-end-marker.jpg, 128, 128, 112.0, 128.4, 90.5, 125.9",
    "webcam-no-huffman.jpg, 128, 128, 56.0, 75.7, 42.2, 45.2"
  })
  void filesFromTheFieldAreReadAsViewersShowThem(
      String name, int width, int height, double a, double b, double c, double d) {
    Pixels pixels = master(Image.read(SharedData.path("cases/" + name)));
    assertThat(List.of(pixels.width(), pixels.height())).containsExactly(width, height);
    double[] means = new double[4];
    for (int i = 0; i < width * height; i++) {
      int quarter = i / width * 2 / height * 2 + i % width * 2 / width;
      means[quarter] += (pixels.samples()[i * pixels.channels()] & 0xff) * 4.0 / (width * height);
    }
    assertThat(means).containsExactly(new double[] {a, b, c, d}, within(0.6));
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
