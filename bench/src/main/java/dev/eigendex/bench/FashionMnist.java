package dev.eigendex.bench;

import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** Zalando Research's Fashion-MNIST (Xiao, Rasul and Vollgraf, 2017; MIT licence). */
public final class FashionMnist {
  private static final int SIDE = 28;
  private static final int HEADER_BYTES = 16;

  public static final Settings SETTINGS =
      Settings.DEFAULTS.withFeatures(Settings.Features.PIXELS).withFrame(SIDE, SIDE);

  /** The ways to vary an image: nine shifts, each also mirrored. */
  public static final int VARIANTS = 18;

  private FashionMnist() {}

  /** The 60,000 training images. */
  public static List<Pixels> gallery() throws IOException {
    return read("train");
  }

  /** The 10,000 test images. */
  public static List<Pixels> queries() throws IOException {
    return read("t10k");
  }

  /** Shifts an image by up to a pixel with zero fill, and may mirror it. Variant 0 is the image. */
  public static Pixels variant(Pixels image, int variant) {
    int right = (variant + 1) % 3 - 1;
    int down = (variant / 3 + 1) % 3 - 1;
    boolean mirrored = variant >= VARIANTS / 2;
    byte[] samples = new byte[SIDE * SIDE];
    for (int y = Math.max(0, down); y < Math.min(SIDE, SIDE + down); y++) {
      for (int x = Math.max(0, right); x < Math.min(SIDE, SIDE + right); x++) {
        samples[y * SIDE + (mirrored ? SIDE - 1 - x : x)] =
            image.samples()[(y - down) * SIDE + x - right];
      }
    }
    return new Pixels(SIDE, SIDE, 1, samples);
  }

  private static List<Pixels> read(String part) throws IOException {
    String folder =
        System.getenv().getOrDefault("FASHION_MNIST", "/usr/share/datasets/fashion-mnist");
    Path file = Path.of(folder, part + "-images-idx3-ubyte.gz");
    if (!Files.isReadable(file)) {
      throw new Missing(
          file
              + " is missing. Run 'apt install dataset-fashion-mnist', or point FASHION_MNIST at"
              + " the folder with the data set's .gz files.");
    }
    try (var in = new GZIPInputStream(Files.newInputStream(file), 1 << 16)) {
      List<Pixels> images = new ArrayList<>();
      for (int count = ByteBuffer.wrap(in.readNBytes(HEADER_BYTES)).getInt(4); count > 0; count--) {
        images.add(new Pixels(SIDE, SIDE, 1, in.readNBytes(SIDE * SIDE)));
      }
      return images;
    }
  }
}
