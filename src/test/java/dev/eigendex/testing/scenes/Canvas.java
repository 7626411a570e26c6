package dev.eigendex.testing.scenes;

import dev.eigendex.Pixels;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** A plain grey canvas to paste pictures on, by Java 2D and so independently of the crops. */
public final class Canvas {
  private final BufferedImage image;

  public Canvas(int width, int height, int level) {
    byte[] samples = new byte[width * height];
    Arrays.fill(samples, (byte) level);
    image = image(new Pixels(width, height, 1, samples));
  }

  /** A grey picture at a random place, a scale from 0.6 to 1.5, and a tilt up to some degrees. */
  public static Pixels scatter(Pixels picture, int level, double tilt, RandomGenerator random) {
    double scale = random.nextDouble(0.6, 1.5);
    double reach = scale * Math.hypot(picture.width(), picture.height()) / 2;
    return new Canvas(400, 320, level)
        .paste(
            picture,
            random.nextDouble(reach, 400 - reach),
            random.nextDouble(reach, 320 - reach),
            scale,
            tilt * random.nextDouble(-1, 1))
        .pixels();
  }

  /** Pastes a grey picture with its centre at a point, tilted clockwise. */
  public Canvas paste(Pixels picture, double x, double y, double scale, double degrees) {
    Graphics2D pen = image.createGraphics();
    pen.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    pen.translate(x, y);
    pen.rotate(Math.toRadians(degrees));
    pen.scale(scale, scale);
    pen.translate(-picture.width() / 2.0, -picture.height() / 2.0);
    pen.drawImage(image(picture), 0, 0, null);
    pen.dispose();
    return this;
  }

  public Pixels pixels() {
    int width = image.getWidth();
    int height = image.getHeight();
    return new Pixels(
        width, height, 1, (byte[]) image.getRaster().getDataElements(0, 0, width, height, null));
  }

  private static BufferedImage image(Pixels grey) {
    var image = new BufferedImage(grey.width(), grey.height(), BufferedImage.TYPE_BYTE_GRAY);
    image.getRaster().setDataElements(0, 0, grey.width(), grey.height(), grey.samples());
    return image;
  }
}
