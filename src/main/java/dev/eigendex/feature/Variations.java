package dev.eigendex.feature;

import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.simd.Products;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Changes that leave a picture's subject the same. They show what to ignore even in a gallery with
 * one picture of each label.
 */
final class Variations {
  private static final double SHIFT = 0.1;
  private static final double ZOOM = 0.1;
  private static final double TILT = Math.toRadians(8);
  private static final double TURN = 0.16;
  private static final float CAST = 0.1f;

  /** A map between positions that run from -1 to 1 across the frame. */
  private interface Position {
    double of(double x, double y);
  }

  /** Mirroring comes twice, as it stands in for the widest change of pose. */
  static final List<UnaryOperator<Picture>> ALL =
      Stream.of(1, -1)
          .flatMap(
              sign ->
                  Stream.of(
                      warp((x, _) -> -x, (_, y) -> y),
                      warp((x, _) -> x + sign * SHIFT, (_, y) -> y),
                      warp((x, _) -> x + sign * TURN * (1 - x * x), (_, y) -> y),
                      relight(sign, 0),
                      warp((x, _) -> x, (_, y) -> y + sign * SHIFT),
                      warp((x, _) -> x * (1 + sign * ZOOM), (_, y) -> y * (1 + sign * ZOOM)),
                      warp((x, y) -> x - sign * TILT * y, (x, y) -> y + sign * TILT * x),
                      relight(0, sign)))
          .toList();

  private Variations() {}

  private static UnaryOperator<Picture> warp(Position sourceX, Position sourceY) {
    return picture ->
        picture.map(
            plane -> {
              float[][] rows = Products.zeros(plane.height(), plane.width());
              for (int row = 0; row < rows.length; row++) {
                double y = position(row, plane.height());
                for (int column = 0; column < plane.width(); column++) {
                  double x = position(column, plane.width());
                  rows[row][column] =
                      plane.at(
                          index(sourceX.of(x, y), plane.width()),
                          index(sourceY.of(x, y), plane.height()));
                }
              }
              return new Plane(rows);
            });
  }

  /**
   * Lights from one side with a tinted lamp, as if the subject were a dome with its brighter parts
   * in relief.
   */
  private static UnaryOperator<Picture> relight(int fromX, int fromY) {
    return picture -> {
      Plane relief = picture.grey().blur(2);
      double depth = 1.5 / (relief.mean() + 1);
      float[][] slopes = (fromX != 0 ? relief.slopeAcross() : relief.slopeDown()).rows();
      Picture lit =
          picture.map(
              plane -> {
                float[][] rows = Products.zeros(plane.height(), plane.width());
                for (int row = 0; row < rows.length; row++) {
                  for (int column = 0; column < plane.width(); column++) {
                    double dome =
                        fromX * position(column, plane.width())
                            + fromY * position(row, plane.height());
                    double light = 0.5 + 0.6 * dome - (fromX + fromY) * depth * slopes[row][column];
                    rows[row][column] = (float) Math.max(0.05, light) * plane.rows()[row][column];
                  }
                }
                return new Plane(rows);
              });
      int[] cast = {fromX, fromY, -fromX};
      for (int i = 0; i < lit.colours().size(); i++) {
        for (float[] row : lit.colours().get(i).rows()) {
          Vectors.scale(row, 1 + CAST * cast[i]);
        }
      }
      return lit;
    };
  }

  private static double position(int index, int size) {
    return (2 * index + 1.0) / size - 1;
  }

  private static double index(double position, int size) {
    return (position + 1) * size / 2 - 0.5;
  }
}
