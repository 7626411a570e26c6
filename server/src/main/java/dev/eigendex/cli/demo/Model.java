package dev.eigendex.cli.demo;

import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.sin;

import java.util.ArrayList;
import java.util.List;

/** An object made of simple solids, within one unit of the origin. Colours are 0xRRGGBB. */
final class Model {
  /** A flat patch of an object's surface. */
  record Facet(Point a, Point b, Point c, int colour) {}

  /** Maps the unit square onto a surface. */
  private interface Surface {
    Point at(double u, double v);
  }

  private static final int ROUND = 32;

  private final List<Facet> facets = new ArrayList<>();

  List<Facet> facets() {
    return facets;
  }

  Model ball(int colour, Point centre, double radius) {
    return egg(colour, centre, new Point(radius, radius, radius));
  }

  Model egg(int colour, Point centre, Point radii) {
    return add(
        colour,
        ROUND,
        ROUND / 2,
        (u, v) ->
            centre.plus(
                new Point(
                    radii.x() * cos(2 * PI * u) * sin(PI * v),
                    radii.y() * cos(PI * v),
                    radii.z() * sin(2 * PI * u) * sin(PI * v))));
  }

  Model rod(int colour, Point from, Point to, double radius) {
    return cone(colour, from, radius, to, radius);
  }

  /** A closed cone, cut off at both ends. */
  Model cone(int colour, Point from, double fromRadius, Point to, double toRadius) {
    return pipe(colour, from, 0, from, fromRadius, to.minus(from))
        .pipe(colour, from, fromRadius, to, toRadius, to.minus(from))
        .pipe(colour, to, toRadius, to, 0, to.minus(from));
  }

  /** An open cup that stands upright. */
  Model cup(int colour, Point base, double baseRadius, double height, double rimRadius) {
    Point up = new Point(0, height, 0);
    return pipe(colour, base, baseRadius, base.plus(up), rimRadius, up);
  }

  /** A hoop around the z axis, such as a handle. */
  Model hoop(int colour, Point centre, double radius, double thickness) {
    return add(
        colour,
        ROUND,
        ROUND / 2,
        (u, v) -> {
          double reach = radius + thickness * cos(2 * PI * v);
          return centre.plus(
              new Point(
                  reach * cos(2 * PI * u), reach * sin(2 * PI * u), thickness * sin(2 * PI * v)));
        });
  }

  Model box(int colour, Point centre, Point size) {
    return wedge(colour, centre, size, 1);
  }

  /** A box whose top is only this share as deep as its bottom. */
  Model wedge(int colour, Point centre, Point size, double taper) {
    Solid solid =
        (x, y, z) ->
            centre.plus(
                new Point(
                    (x - 0.5) * size.x(),
                    (y - 0.5) * size.y(),
                    (z - 0.5) * size.z() * (1 + y * (taper - 1))));
    for (int side : new int[] {0, 1}) {
      add(colour, 1, 1, (u, v) -> solid.at(side, u, v));
      add(colour, 1, 1, (u, v) -> solid.at(u, side, v));
      add(colour, 1, 1, (u, v) -> solid.at(u, v, side));
    }
    return this;
  }

  /** Maps the unit cube onto a solid. */
  private interface Solid {
    Point at(double x, double y, double z);
  }

  private Model pipe(
      int colour, Point from, double fromRadius, Point to, double toRadius, Point axis) {
    Point across = axis.cross(new Point(0.3, 0.5, 0.8)).unit();
    Point along = axis.cross(across).unit();
    return add(
        colour,
        ROUND,
        1,
        (u, v) -> {
          Point outward = across.times(cos(2 * PI * u)).plus(along.times(sin(2 * PI * u)));
          return from.plus(to.minus(from).times(v))
              .plus(outward.times(fromRadius + v * (toRadius - fromRadius)));
        });
  }

  private Model add(int colour, int columns, int rows, Surface surface) {
    for (double column = 0; column < columns; column++) {
      for (double row = 0; row < rows; row++) {
        Point first = surface.at(column / columns, row / rows);
        Point opposite = surface.at((column + 1) / columns, (row + 1) / rows);
        facets.add(
            new Facet(first, surface.at((column + 1) / columns, row / rows), opposite, colour));
        facets.add(
            new Facet(first, opposite, surface.at(column / columns, (row + 1) / rows), colour));
      }
    }
    return this;
  }
}
