package dev.eigendex.testing;

import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.image.Masters;
import java.util.Random;

/** Seeded grey pictures for tests. */
public final class Pictures {
  private Pictures() {}

  /** A 32x32 view of a subject: views of one subject are alike, and subjects differ. */
  public static Pixels view(long subject, long view) {
    int side = 32;
    Random shape = new Random(subject * 0x9E3779B97F4A7C15L + 1);
    Random jitter = new Random(shape.nextLong() + view * 0xC2B2AE3D27D4EB4FL);
    double[] light = new double[side * side];
    for (int blob = 0; blob < 8; blob++) {
      double centreX = shape.nextDouble(side) + jitter.nextDouble(-0.5, 0.5);
      double centreY = shape.nextDouble(side) + jitter.nextDouble(-0.5, 0.5);
      double spread = shape.nextDouble(8, 40);
      for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
          double squared = (x - centreX) * (x - centreX) + (y - centreY) * (y - centreY);
          light[y * side + x] += 120 * Math.exp(-squared / spread);
        }
      }
    }
    byte[] samples = new byte[light.length];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (byte) (int) Math.min(255, 20 + light[i] + jitter.nextInt(4));
    }
    return new Pixels(side, side, 1, samples);
  }

  /** The picture with a camera's noise, as another frame of a still subject is. */
  public static Pixels grainy(Pixels picture, long seed) {
    Random random = new Random(seed);
    byte[] samples = picture.samples().clone();
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (byte) Math.clamp((samples[i] & 0xFF) + random.nextInt(-3, 4), 0, 255);
    }
    return new Pixels(picture.width(), picture.height(), picture.channels(), samples);
  }

  /** The green of a colour picture. */
  public static Pixels grey(Image image) {
    Pixels colour = Masters.of(image, Settings.Crop.NONE, 1024).pixels();
    byte[] samples = new byte[colour.width() * colour.height()];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = colour.samples()[3 * i + 1];
    }
    return new Pixels(colour.width(), colour.height(), 1, samples);
  }

  public static Pixels noise(long seed, int width, int height) {
    byte[] samples = new byte[width * height];
    new Random(seed).nextBytes(samples);
    return new Pixels(width, height, 1, samples);
  }
}
