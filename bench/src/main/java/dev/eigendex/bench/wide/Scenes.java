package dev.eigendex.bench.wide;

import com.google.common.io.MoreFiles;
import dev.eigendex.Enrollment;
import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.cli.demo.Toy;
import dev.eigendex.image.Png;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Any number of labelled pictures: four of the demo's toys in a square, all turned alike. */
final class Scenes {
  static final int VIEWS = 20;
  private static final int SIDE = 64;
  private static final int STEP = 2;
  private static final Toy[] TOYS = Toy.values();

  /** Each toy at every angle that is enrolled, and at those between. */
  private final BufferedImage[] toys =
      IntStream.range(0, TOYS.length * 2 * VIEWS)
          .parallel()
          .mapToObj(i -> image(TOYS[i / (2 * VIEWS)].photograph(i % (2 * VIEWS) * STEP)))
          .map(toy -> scaled(toy, SIDE / 2, SIDE / 2))
          .toArray(BufferedImage[]::new);

  /** Entry n has the id n, and one in a hundred shares its shelf. */
  Enrollment entry(int n) {
    int label = n / VIEWS;
    int angle = 2 * (n % VIEWS);
    return new Enrollment(
        pixels(scene(label, angle)),
        Integer.toString(n),
        label(label),
        (double) angle * STEP,
        Map.of("shelf", Integer.toString(n % 100)));
  }

  /** A PNG file of a label from an angle that is not enrolled. */
  Image.Encoded unseen(int label) {
    return new Image.Encoded(Png.encode(pixels(scene(label, 2 * (label % VIEWS) + 1))));
  }

  static String label(int number) {
    return "scene-" + number;
  }

  private BufferedImage scene(int label, int angle) {
    BufferedImage scene = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_3BYTE_BGR);
    // A step that shares no factor with the number of scenes visits each once.
    long choice = label * 7919L;
    for (int place = 0; place < 4; place++, choice /= TOYS.length) {
      BufferedImage toy = toys[(int) (choice % TOYS.length) * 2 * VIEWS + angle];
      scene.getRaster().setRect(place % 2 * SIDE / 2, place / 2 * SIDE / 2, toy.getRaster());
    }
    return scene;
  }

  /** Writes one toy with a camera's grain, in the format that the file's extension names. */
  static Path photograph(Path file, int width, int height) throws IOException {
    BufferedImage toy = scaled(image(Toy.TEAPOT.photograph(30)), width, height);
    byte[] samples = pixels(toy).samples();
    Random grain = new Random(1);
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (byte) Math.min(255, (samples[i] & 0xff) + grain.nextInt(8));
    }
    String format = MoreFiles.getFileExtension(file);
    try (var out = Files.newOutputStream(file)) {
      if (!ImageIO.write(image(new Pixels(width, height, 3, samples)), format, out)) {
        throw new IOException("nothing writes the format " + format);
      }
    }
    return file;
  }

  private static BufferedImage scaled(BufferedImage image, int width, int height) {
    BufferedImage result = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
    var pen = result.createGraphics();
    pen.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    pen.drawImage(image, 0, 0, width, height, null);
    pen.dispose();
    return result;
  }

  private static BufferedImage image(Pixels pixels) {
    var image = new BufferedImage(pixels.width(), pixels.height(), BufferedImage.TYPE_3BYTE_BGR);
    image.getRaster().setDataElements(0, 0, pixels.width(), pixels.height(), pixels.samples());
    return image;
  }

  private static Pixels pixels(BufferedImage image) {
    int width = image.getWidth();
    int height = image.getHeight();
    return new Pixels(
        width, height, 3, (byte[]) image.getRaster().getDataElements(0, 0, width, height, null));
  }
}
