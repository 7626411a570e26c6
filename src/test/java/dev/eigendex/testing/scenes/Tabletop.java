package dev.eigendex.testing.scenes;

import dev.eigendex.Pixels;
import dev.eigendex.Region;
import dev.eigendex.testing.scenes.Composite.Kind;
import java.awt.Rectangle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Lays objects on a table for a {@link Composite}. It shares no code with the crop. */
final class Tabletop {
  private static final int HEIGHT = 216;

  /** The width that each object has to itself, and the rest at the two ends. */
  private static final int PLACE = 190;

  private static final int ENDS = 50;
  private static final int[] COLOUR = {170, 175, 180};

  /** The levels by which the backdrop of an object's own picture passes its darkest corner. */
  private static final int BACKDROP_NOISE = 16;

  private final Kind kind;
  private final RandomGenerator random;
  private final int width;
  private final int channels;
  private final double[] levels;
  private final List<Region.Box> boxes = new ArrayList<>();

  Tabletop(List<Pixels> objects, Kind kind, RandomGenerator random) {
    this.kind = kind;
    this.random = random;
    width = ENDS + PLACE * objects.size();
    channels = objects.stream().mapToInt(Pixels::channels).max().orElse(1);
    double[] grain = streaks(kind == Kind.GRAIN ? 10 : kind == Kind.FIELD ? 4 : 0);
    levels = new double[width * HEIGHT * channels];
    Arrays.setAll(levels, i -> COLOUR[channels == 1 ? 1 : i % 3] + grain[i / channels]);
    for (int i = 0; i < objects.size(); i++) {
      lay(objects.get(i), ENDS / 2.0 + PLACE * (i + 0.5));
    }
  }

  Composite photograph() {
    double[] gains = new double[channels];
    double exposure = random.nextDouble(0.7, 1.2);
    Arrays.setAll(gains, _ -> kind == Kind.FIELD ? exposure * random.nextDouble(0.9, 1.1) : 1);
    byte[] samples = new byte[levels.length];
    for (int i = 0; i < samples.length; i++) {
      long level = Math.round(levels[i] * gains[i % channels] + random.nextGaussian());
      samples[i] = (byte) Math.clamp(level, 0, 255);
    }
    return new Composite(new Pixels(width, HEIGHT, channels, samples), List.copyOf(boxes));
  }

  private void lay(Pixels object, double middle) {
    var pose =
        new Pose(
            middle + random.nextDouble(-10, 10),
            HEIGHT / 2.0 + random.nextDouble(-10, 10),
            random.nextDouble(0.85, 1.05),
            kind == Kind.TURNED || kind == Kind.FIELD ? random.nextDouble(360) : 0);
    boolean[] backdrop = backdrop(object);
    double[] alpha = layer(object, pose, at -> backdrop[at] ? 0 : 255);
    Arrays.setAll(alpha, at -> alpha[at] / 255);
    int[] body = IntStream.range(0, alpha.length).filter(at -> alpha[at] > 0.5).toArray();
    if (kind == Kind.SHADOW || kind == Kind.FIELD) {
      castShadow(alpha);
    }
    for (int channel = 0; channel < channels; channel++) {
      int own = channel % object.channels();
      double[] colour =
          layer(
              object,
              pose,
              at -> backdrop[at] ? 0 : object.samples()[at * object.channels() + own]);
      for (int at = 0, i = channel; at < alpha.length; at++, i += channels) {
        levels[i] = (1 - alpha[at]) * levels[i] + colour[at];
      }
    }
    if (kind == Kind.COVERED) {
      cover(body);
    }
    var box = new Rectangle(-1, -1);
    Arrays.stream(body).forEach(at -> box.add(new Rectangle(at % width, at / width, 1, 1)));
    if (!box.isEmpty()) {
      boxes.add(new Region.Box(box.x, box.y, box.width, box.height));
    }
  }

  private record Pose(double x, double y, double scale, double degrees) {}

  /** A level for each of an object's pixels, in its place on a black table. */
  private double[] layer(Pixels object, Pose pose, IntUnaryOperator level) {
    // Java 2D does not smooth a picture's own edge, so this one has a black border.
    int side = object.width() + 2;
    byte[] own = new byte[side * (object.height() + 2)];
    for (int at = 0; at < object.width() * object.height(); at++) {
      own[(at / object.width() + 1) * side + at % object.width() + 1] = (byte) level.applyAsInt(at);
    }
    var plane = new Pixels(side, object.height() + 2, 1, own);
    byte[] laid =
        new Canvas(width, HEIGHT, 0)
            .paste(plane, pose.x, pose.y, pose.scale, pose.degrees)
            .pixels()
            .samples();
    return IntStream.range(0, laid.length).mapToDouble(at -> laid[at] & 0xff).toArray();
  }

  /** The dark pixels that can be reached from the edge of an object's picture. */
  private static boolean[] backdrop(Pixels object) {
    int side = object.width();
    boolean[] reached = new boolean[side * object.height()];
    IntStream corners = IntStream.of(0, side - 1, reached.length - side, reached.length - 1);
    int most = corners.map(at -> brightest(object, at)).min().orElseThrow() + BACKDROP_NOISE;
    var next = new ArrayDeque<Integer>();
    IntStream.range(0, reached.length)
        .filter(at -> at < side || at >= reached.length - side || (at + 1) % side <= 1)
        .forEach(next::add);
    while (!next.isEmpty()) {
      int at = next.remove();
      if (at >= 0 && at < reached.length && !reached[at] && brightest(object, at) <= most) {
        reached[at] = true;
        next.addAll(List.of(at - 1, at + 1, at - side, at + side));
      }
    }
    return reached;
  }

  private static int brightest(Pixels object, int at) {
    return IntStream.range(at * object.channels(), (at + 1) * object.channels())
        .map(i -> object.samples()[i] & 0xff)
        .max()
        .orElseThrow();
  }

  private void castShadow(double[] alpha) {
    double angle = random.nextDouble(2 * Math.PI);
    int down = (int) (11 * Math.sin(angle));
    int offset = down * width + (int) (11 * Math.cos(angle));
    double[] shade = blurred(blurred(alpha, 1, 4), width, 4);
    for (int i = 0; i < levels.length; i++) {
      levels[i] *= 1 - 0.25 * shade[Math.floorMod(i / channels - offset, shade.length)];
    }
  }

  /** Paints the fifth of a body that lies farthest in some direction. */
  private void cover(int[] body) {
    double angle = random.nextDouble(2 * Math.PI);
    double[] along =
        Arrays.stream(body)
            .mapToDouble(
                at -> at % width * Math.cos(angle) + Math.floorDiv(at, width) * Math.sin(angle))
            .toArray();
    double from = Arrays.stream(along).sorted().toArray()[4 * body.length / 5];
    double[] colour = random.doubles(channels, 40, 220).toArray();
    for (int i = 0; i < body.length; i++) {
      if (along[i] >= from) {
        System.arraycopy(colour, 0, levels, body[i] * channels, channels);
      }
    }
  }

  /** Noise that is drawn out along the rows, with a standard deviation. */
  private double[] streaks(double deviation) {
    double[] noise = new double[width * HEIGHT];
    if (deviation == 0) {
      return noise;
    }
    Arrays.setAll(noise, _ -> random.nextGaussian());
    double[] streaks = blurred(blurred(noise, 1, 12), width, 1.2);
    double spread = Math.sqrt(Arrays.stream(streaks).map(v -> v * v).sum() / streaks.length);
    return Arrays.stream(streaks).map(v -> v * deviation / spread).toArray();
  }

  /** A Gaussian blur along rows, at a step of 1, or along columns. It wraps round. */
  private static double[] blurred(double[] values, int step, double sigma) {
    double[] blurred = new double[values.length];
    for (int tap = (int) (-3 * sigma); tap <= 3 * sigma; tap++) {
      double weight = Math.exp(-tap * tap / (2 * sigma * sigma)) / Math.sqrt(2 * Math.PI) / sigma;
      int from = Math.floorMod(tap * step, values.length);
      for (int at = 0; at < values.length; at++) {
        blurred[at] += weight * values[from];
        from = from + 1 == values.length ? 0 : from + 1;
      }
    }
    return blurred;
  }
}
