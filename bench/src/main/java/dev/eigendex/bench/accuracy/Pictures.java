package dev.eigendex.bench.accuracy;

import dev.eigendex.Enrollment;
import dev.eigendex.Pixels;
import dev.eigendex.Settings.Crop;
import dev.eigendex.image.Masters;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes new probes from the public pictures. */
final class Pictures {
  private static final int FULL_SIZE = 1024;

  private Pictures() {}

  static Pixels pixels(Enrollment picture) {
    return Masters.of(picture.image(), Crop.NONE, FULL_SIZE).pixels();
  }

  /** Changes each picture and keeps its label, in parallel and yet alike in every run. */
  static List<Enrollment> changed(
      List<Enrollment> pictures, long seed, BiFunction<Pixels, SplittableRandom, Pixels> change) {
    List<SplittableRandom> randoms =
        Stream.generate(new SplittableRandom(seed)::split).limit(pictures.size()).toList();
    return IntStream.range(0, pictures.size())
        .parallel()
        .mapToObj(
            i ->
                Enrollment.of(
                    pictures.get(i).label(), change.apply(pixels(pictures.get(i)), randoms.get(i))))
        .toList();
  }

  static Pixels grey(Pixels picture) {
    if (picture.channels() == 1) {
      return picture;
    }
    byte[] rgb = picture.samples();
    byte[] luma = new byte[rgb.length / 3];
    for (int i = 0; i < luma.length; i++) {
      luma[i] =
          (byte)
              Math.round(
                  0.299 * (rgb[3 * i] & 0xff)
                      + 0.587 * (rgb[3 * i + 1] & 0xff)
                      + 0.114 * (rgb[3 * i + 2] & 0xff));
    }
    return new Pixels(picture.width(), picture.height(), 1, luma);
  }

  /** The next frame of a video: the same, but for a sensor's noise. */
  static Pixels noisy(Pixels picture, SplittableRandom random) {
    byte[] samples = picture.samples().clone();
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (byte) Math.clamp(Math.round(random.nextGaussian(samples[i] & 0xff, 2)), 0, 255);
    }
    return new Pixels(picture.width(), picture.height(), picture.channels(), samples);
  }

  static Pixels noise(int width, int height, SplittableRandom random) {
    byte[] samples = new byte[width * height];
    random.nextBytes(samples);
    return new Pixels(width, height, 1, samples);
  }
}
