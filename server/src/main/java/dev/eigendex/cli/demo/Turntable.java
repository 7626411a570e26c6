package dev.eigendex.cli.demo;

import dev.eigendex.Pixels;
import java.util.Arrays;

/** Takes one picture of a turned model, from a little above, under a fixed lamp. */
final class Turntable {
  /** The side of a picture that holds an upright model. */
  static final int UPRIGHT = 96;

  /** The side of a picture that holds a model at any roll. */
  static final int ROOMY = 128;

  /** Samples on a pixel's side, which smooth the edges. */
  private static final int SAMPLES = 2;

  private static final double SCALE = UPRIGHT * SAMPLES * 0.47;
  private static final double TILT = Math.toRadians(20);
  private static final Point LAMP = new Point(-0.4, 0.6, 0.7).unit();
  private static final double AMBIENT = 0.45;
  private static final int BACKDROP = 0x1d2330;

  private final Point right;
  private final Point up;
  private final Point front;
  private final Point lamp;
  private final double roll;
  private final int side;
  private final int canvas;
  private final int[] colours;
  private final double[] depths;

  /** The model turns by {@code degrees}, and the picture, lamp and all, rolls in its own plane. */
  Turntable(double degrees, double rollDegrees, int side) {
    this.side = side;
    roll = Math.toRadians(rollDegrees);
    lamp = rolled(LAMP);
    canvas = side * SAMPLES;
    colours = new int[canvas * canvas];
    depths = new double[canvas * canvas];
    double turn = Math.toRadians(degrees);
    right = new Point(Math.cos(turn), 0, Math.sin(turn));
    front =
        new Point(
            -Math.sin(turn) * Math.cos(TILT), Math.sin(TILT), Math.cos(turn) * Math.cos(TILT));
    up = front.cross(right);
    Arrays.fill(colours, BACKDROP);
    Arrays.fill(depths, Double.NEGATIVE_INFINITY);
  }

  Pixels photograph(Model model) {
    for (Model.Facet facet : model.facets()) {
      draw(view(facet.a()), view(facet.b()), view(facet.c()), facet.colour());
    }
    byte[] samples = new byte[side * side * 3];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = average(i / 3 % side, side - 1 - i / 3 / side, 16 - 8 * (i % 3));
    }
    return new Pixels(side, side, 3, samples);
  }

  private Point view(Point point) {
    Point scaled = point.times(SCALE);
    Point seen = rolled(new Point(scaled.dot(right), scaled.dot(up), scaled.dot(front)));
    return new Point(canvas / 2.0 + seen.x(), canvas / 2.0 + seen.y(), seen.z());
  }

  private Point rolled(Point point) {
    double cos = Math.cos(roll);
    double sin = Math.sin(roll);
    return new Point(
        cos * point.x() - sin * point.y(), sin * point.x() + cos * point.y(), point.z());
  }

  private void draw(Point a, Point b, Point c, int colour) {
    Point normal = b.minus(a).cross(c.minus(a));
    double area = normal.z();
    if (Math.abs(area) < 1e-9) {
      return;
    }
    double lit = Math.max(0, normal.unit().dot(lamp) * Math.signum(area));
    int shaded = shade(colour, AMBIENT + (1 - AMBIENT) * lit);
    int lastX = last(a.x(), b.x(), c.x());
    int lastY = last(a.y(), b.y(), c.y());
    for (int y = first(a.y(), b.y(), c.y()); y <= lastY; y++) {
      for (int x = first(a.x(), b.x(), c.x()); x <= lastX; x++) {
        double ofA = ((b.x() - x) * (c.y() - y) - (c.x() - x) * (b.y() - y)) / area;
        double ofB = ((c.x() - x) * (a.y() - y) - (a.x() - x) * (c.y() - y)) / area;
        double ofC = 1 - ofA - ofB;
        double depth = ofA * a.z() + ofB * b.z() + ofC * c.z();
        if (Math.min(ofA, Math.min(ofB, ofC)) > -1e-9 && depth > depths[y * canvas + x]) {
          depths[y * canvas + x] = depth;
          colours[y * canvas + x] = shaded;
        }
      }
    }
  }

  private static int first(double a, double b, double c) {
    return Math.max(0, (int) Math.ceil(Math.min(a, Math.min(b, c))));
  }

  private int last(double a, double b, double c) {
    return Math.min(canvas - 1, (int) Math.max(a, Math.max(b, c)));
  }

  private static int shade(int colour, double light) {
    int shaded = 0;
    for (int shift = 0; shift <= 16; shift += 8) {
      shaded |= (int) (((colour >> shift) & 0xff) * light) << shift;
    }
    return shaded;
  }

  private byte average(int x, int y, int shift) {
    int sum = 0;
    for (int row = y * SAMPLES; row < (y + 1) * SAMPLES; row++) {
      for (int column = x * SAMPLES; column < (x + 1) * SAMPLES; column++) {
        sum += (colours[row * canvas + column] >> shift) & 0xff;
      }
    }
    return (byte) (sum / (SAMPLES * SAMPLES));
  }
}
