package dev.eigendex.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.eigendex.EigendexException;
import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.Region;
import dev.eigendex.Settings.Crop;
import dev.eigendex.testing.SharedData;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** One drawing saved in every format, and helpers to compare pictures. */
final class Fixtures {
  static final Path FOLDER = SharedData.checkout().resolve("src/test/resources/dev/eigendex/image");

  private Fixtures() {}

  static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile)
          .filter(file -> !file.toString().matches("(?i).*(license|readme|\\.py$).*"))
          .sorted()
          .toList();
    }
  }

  static Pixels card() {
    return master(Image.read(FOLDER.resolve("card.png")));
  }

  static Pixels master(Image image) {
    return master(image, Crop.NONE);
  }

  static Pixels master(Image image, Crop crop) {
    return Masters.of(image, crop, 128).pixels();
  }

  static EigendexException refusal(Image image, Crop crop) {
    var refusal = catchThrowableOfType(EigendexException.class, () -> master(image, crop));
    assertThat(refusal).as("the refusal").isNotNull();
    return refusal;
  }

  static Pixels grey(int width, int height, IntBinaryOperator level) {
    byte[] samples = new byte[width * height];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (byte) level.applyAsInt(i % width, i / width);
    }
    return new Pixels(width, height, 1, samples);
  }

  static byte[] save(BufferedImage image, String format) throws IOException {
    var bytes = new ByteArrayOutputStream();
    assertThat(ImageIO.write(image, format, bytes)).isTrue();
    return bytes.toByteArray();
  }

  static Region.Box grown(Region.Box box, int margin) {
    return new Region.Box(
        box.x() - margin, box.y() - margin, box.width() + 2 * margin, box.height() + 2 * margin);
  }

  static List<Region.Box> boxes(Image image, Crop crop) {
    return Masters.all(image, crop, 128).stream().map(Master::box).toList();
  }

  /** The intersection of two boxes over their union. */
  static double overlap(Region.Box a, Region.Box b) {
    Rectangle shared =
        new Rectangle(a.x(), a.y(), a.width(), a.height())
            .intersection(new Rectangle(b.x(), b.y(), b.width(), b.height()));
    double pixels = shared.isEmpty() ? 0 : shared.width * shared.height;
    return pixels / (a.width() * a.height() + b.width() * b.height() - pixels);
  }

  /** The mean absolute difference of two pictures, which must be of one size. */
  static double difference(Pixels a, Pixels b) {
    assertThat(List.of(a.width(), a.height(), a.channels()))
        .isEqualTo(List.of(b.width(), b.height(), b.channels()));
    double sum = 0;
    for (int i = 0; i < a.samples().length; i++) {
      sum += Math.abs((a.samples()[i] & 0xff) - (b.samples()[i] & 0xff));
    }
    return sum / a.samples().length;
  }
}
