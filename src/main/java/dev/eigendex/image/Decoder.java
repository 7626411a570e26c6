package dev.eigendex.image;

import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Pixels;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.io.IOException;
import javax.imageio.ImageIO;

/** Reads the bytes of a picture file. */
final class Decoder {
  private Decoder() {}

  static Pixels decode(byte[] bytes) {
    BufferedImage image;
    try {
      image = ImageIO.read(new ByteArrayImageInputStream(bytes));
    } catch (IOException | RuntimeException e) {
      throw new EigendexException(Reason.UNREADABLE_IMAGE, "damaged: " + e.getMessage(), e);
    }
    if (image == null) {
      throw new EigendexException(Reason.NOT_AN_IMAGE, "not a picture");
    }
    int width = image.getWidth();
    int height = image.getHeight();
    boolean grey = image.getColorModel().getColorSpace().getType() == ColorSpace.TYPE_GRAY;
    byte[] samples = new byte[width * height * (grey ? 1 : 3)];
    for (int y = 0, i = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        if (grey) {
          samples[i++] = (byte) image.getRaster().getSample(x, y, 0);
        } else {
          int rgb = image.getRGB(x, y);
          samples[i++] = (byte) (rgb >> 16);
          samples[i++] = (byte) (rgb >> 8);
          samples[i++] = (byte) rgb;
        }
      }
    }
    return new Pixels(width, height, grey ? 1 : 3, samples);
  }
}
