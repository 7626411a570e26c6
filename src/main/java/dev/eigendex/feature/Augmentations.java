package dev.eigendex.feature;

import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.simd.Products;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * Numbered changes that leave a picture's subject the same. They show what to ignore even in a
 * gallery with one picture of each label.
 */
final class Augmentations {
  /** Eight kinds, each both ways. */
  static final int COUNT = 16;

  private static final double SHIFT = 0.07;
  private static final double ZOOM = 0.07;
  private static final double TILT = 0.1;
  private static final double TURN = 0.11;

  private static final double OBJECT_STRETCH = 0.2;
  private static final double OBJECT_SHADING = 0.2;
  private static final double OBJECT_CAST = 0.18;

  private static final float[] LUMA = {0.299f, 0.587f, 0.114f};

  /** A function of positions, which run from -1 to 1 across the frame. */
  private interface Field {
    double at(double x, double y);
  }

  private Augmentations() {}

  /** Mirroring comes twice, as it stands in for the widest change of pose. */
  static Planes ofUpright(Planes picture, int number) {
    int sign = number % COUNT < COUNT / 2 ? 1 : -1;
    double shift = sign * SHIFT;
    double zoom = 1 + sign * ZOOM;
    double tilt = sign * TILT;
    double turn = sign * TURN;
    return switch (number % (COUNT / 2)) {
      case 0 -> warp(picture, (x, _) -> -x, (_, y) -> y);
      case 1 -> warp(picture, (x, _) -> x + shift, (_, y) -> y);
      case 2 -> warp(picture, (x, _) -> x + turn * (1 - x * x), (_, y) -> y);
      case 3 -> relight(picture, sign, 0);
      case 4 -> warp(picture, (x, _) -> x, (_, y) -> y + shift);
      case 5 -> warp(picture, (x, _) -> x * zoom, (_, y) -> y * zoom);
      case 6 -> warp(picture, (x, y) -> x - tilt * y, (x, y) -> y + tilt * x);
      default -> relight(picture, 0, sign);
    };
  }

  /** Turns, stretches, shades and tints an object on black, and may cover a part of it. */
  static Planes ofObject(Planes picture, int number) {
    RandomGenerator random = new SplittableRandom(number);
    double angle = random.nextDouble(2 * Math.PI);
    double cos = StrictMath.cos(angle);
    double sin = StrictMath.sin(angle);
    // Drawing it smaller keeps its corners in the frame.
    double zoom = random.nextDouble(1, 1.3);
    double stretch = random.nextDouble(-OBJECT_STRETCH, OBJECT_STRETCH);
    double shear = random.nextDouble(-OBJECT_STRETCH, OBJECT_STRETCH) / 2;
    Field u = (x, y) -> zoom * (cos * x - sin * y);
    Field v = (x, y) -> zoom * (sin * x + cos * y);
    Planes turned =
        warp(
            picture,
            (x, y) -> (1 + stretch) * u.at(x, y) + shear * v.at(x, y),
            (x, y) -> v.at(x, y) + shear * u.at(x, y));
    double slope = random.nextDouble(OBJECT_SHADING);
    for (Plane plane : turned.all()) {
      multiply(plane, (x, _) -> 1 + slope * x);
    }
    tint(turned, random.doubles(3, -OBJECT_CAST, OBJECT_CAST).toArray());
    if (number % 2 == 0) {
      cover(turned, random);
    }
    return turned;
  }

  /** Paints one side of an object in a flat colour. */
  private static void cover(Planes picture, RandomGenerator random) {
    Plane grey = picture.grey();
    double edge = random.nextDouble(-0.15, 0.25);
    float[] levels = new float[4];
    for (int i = 0; i < 3; i++) {
      levels[i + 1] = random.nextInt(20, 256);
      levels[0] += LUMA[i] * levels[i + 1];
    }
    List<Plane> planes = picture.all();
    for (int row = 0; row < grey.height(); row++) {
      for (int column = 0; column < grey.width(); column++) {
        if (position(row, grey.height()) > edge
            && Planes.coverage(grey.rows()[row][column]) > 0.5) {
          for (int i = 0; i < planes.size(); i++) {
            planes.get(i).rows()[row][column] = levels[i];
          }
        }
      }
    }
  }

  private static Planes warp(Planes picture, Field sourceX, Field sourceY) {
    int width = picture.grey().width();
    int height = picture.grey().height();
    Planes warped = picture.map(_ -> new Plane(Products.zeros(height, width)));
    List<Plane> from = picture.all();
    List<Plane> to = warped.all();
    for (int row = 0; row < height; row++) {
      double y = position(row, height);
      for (int column = 0; column < width; column++) {
        double x = position(column, width);
        double atX = index(sourceX.at(x, y), width);
        double atY = index(sourceY.at(x, y), height);
        for (int i = 0; i < from.size(); i++) {
          to.get(i).rows()[row][column] = from.get(i).at(atX, atY);
        }
      }
    }
    return warped;
  }

  /**
   * Lights from one side with a tinted lamp, as if the subject were a dome with its brighter parts
   * in relief.
   */
  private static Planes relight(Planes picture, int fromX, int fromY) {
    Plane relief = picture.grey().blur(2);
    double depth = 1.5 / (relief.mean() + 1);
    Plane slopes = fromX != 0 ? relief.slopeAcross() : relief.slopeDown();
    Planes lit = picture.map(Plane::copy);
    for (Plane plane : lit.all()) {
      multiply(
          plane,
          (x, y) -> {
            float slope = slopes.at(index(x, slopes.width()), index(y, slopes.height()));
            double light = 0.5 + 0.6 * (fromX * x + fromY * y) - (fromX + fromY) * depth * slope;
            return Math.max(0.05, light);
          });
    }
    tint(lit, 0.1 * fromX, 0.1 * fromY, -0.1 * fromX);
    return lit;
  }

  private static void multiply(Plane plane, Field gain) {
    for (int row = 0; row < plane.height(); row++) {
      double y = position(row, plane.height());
      for (int column = 0; column < plane.width(); column++) {
        plane.rows()[row][column] *= (float) gain.at(position(column, plane.width()), y);
      }
    }
  }

  /** Raises red, green and blue by these shares. */
  private static void tint(Planes picture, double... cast) {
    for (int i = 0; i < picture.colours().size(); i++) {
      for (float[] row : picture.colours().get(i).rows()) {
        Vectors.scale(row, (float) (1 + cast[i]));
      }
    }
  }

  private static double position(int index, int size) {
    return (2 * index + 1.0) / size - 1;
  }

  private static double index(double position, int size) {
    return (position + 1) * size / 2 - 0.5;
  }
}
