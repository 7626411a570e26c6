package dev.eigendex.cli.demo;

import dev.eigendex.Pixels;
import java.util.Arrays;

/** Takes one picture of a turned model, from a little above, under a fixed lamp. */
final class Turntable {
  private static final int SIDE = 96;

  /** Samples on a pixel's side, which smooth the edges. */
  private static final int SAMPLES = 2;

  private static final int CANVAS = SIDE * SAMPLES;
  private static final double SCALE = CANVAS * 0.47;
  private static final double TILT = Math.toRadians(20);
  private static final Point LAMP = new Point(-0.4, 0.6, 0.7).unit();
  private static final double AMBIENT = 0.45;
  private static final int BACKDROP = 0x1d2330;

  private final Point right;
  private final Point up;
  private final Point front;
  private final int[] colours = new int[CANVAS * CANVAS];
  private final double[] depths = new double[CANVAS * CANVAS];

  Turntable(double degrees) {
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
    byte[] samples = new byte[SIDE * SIDE * 3];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = average(i / 3 % SIDE, SIDE - 1 - i / 3 / SIDE, 16 - 8 * (i % 3));
    }
    return new Pixels(SIDE, SIDE, 3, samples);
  }

  private Point view(Point point) {
    Point scaled = point.times(SCALE);
    return new Point(
        CANVAS / 2.0 + scaled.dot(right), CANVAS / 2.0 + scaled.dot(up), scaled.dot(front));
  }

  private void draw(Point a, Point b, Point c, int colour) {
    Point normal = b.minus(a).cross(c.minus(a));
    double area = normal.z();
    if (Math.abs(area) < 1e-9) {
      return;
    }
    double lit = Math.max(0, normal.unit().dot(LAMP) * Math.signum(area));
    int shaded = shade(colour, AMBIENT + (1 - AMBIENT) * lit);
    int lastX = last(a.x(), b.x(), c.x());
    int lastY = last(a.y(), b.y(), c.y());
    for (int y = first(a.y(), b.y(), c.y()); y <= lastY; y++) {
      for (int x = first(a.x(), b.x(), c.x()); x <= lastX; x++) {
        double ofA = ((b.x() - x) * (c.y() - y) - (c.x() - x) * (b.y() - y)) / area;
        double ofB = ((c.x() - x) * (a.y() - y) - (a.x() - x) * (c.y() - y)) / area;
        double ofC = 1 - ofA - ofB;
        double depth = ofA * a.z() + ofB * b.z() + ofC * c.z();
        if (Math.min(ofA, Math.min(ofB, ofC)) > -1e-9 && depth > depths[y * CANVAS + x]) {
          depths[y * CANVAS + x] = depth;
          colours[y * CANVAS + x] = shaded;
        }
      }
    }
  }

  private static int first(double a, double b, double c) {
    return Math.max(0, (int) Math.ceil(Math.min(a, Math.min(b, c))));
  }

  private static int last(double a, double b, double c) {
    return Math.min(CANVAS - 1, (int) Math.max(a, Math.max(b, c)));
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
        sum += (colours[row * CANVAS + column] >> shift) & 0xff;
      }
    }
    return (byte) (sum / (SAMPLES * SAMPLES));
  }
}
