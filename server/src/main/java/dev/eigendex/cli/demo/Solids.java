package dev.eigendex.cli.demo;

import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.sin;

import java.util.ArrayList;
import java.util.List;

/** An object made of simple solids, within one unit of the origin. Colours are 0xRRGGBB. */
final class Solids {
  /** A flat patch of an object's surface. */
  record Facet(Vector3 a, Vector3 b, Vector3 c, int colour) {}

  /** Maps the unit square onto a surface. */
  private interface Surface {
    Vector3 at(double u, double v);
  }

  private static final int ROUND = 32;

  private final List<Facet> facets = new ArrayList<>();

  List<Facet> facets() {
    return facets;
  }

  Solids ball(int colour, Vector3 centre, double radius) {
    return egg(colour, centre, new Vector3(radius, radius, radius));
  }

  Solids egg(int colour, Vector3 centre, Vector3 radii) {
    return add(
        colour,
        ROUND,
        ROUND / 2,
        (u, v) ->
            centre.plus(
                new Vector3(
                    radii.x() * cos(2 * PI * u) * sin(PI * v),
                    radii.y() * cos(PI * v),
                    radii.z() * sin(2 * PI * u) * sin(PI * v))));
  }

  Solids rod(int colour, Vector3 from, Vector3 to, double radius) {
    return cone(colour, from, radius, to, radius);
  }

  /** A closed cone, cut off at both ends. */
  Solids cone(int colour, Vector3 from, double fromRadius, Vector3 to, double toRadius) {
    return pipe(colour, from, 0, from, fromRadius, to.minus(from))
        .pipe(colour, from, fromRadius, to, toRadius, to.minus(from))
        .pipe(colour, to, toRadius, to, 0, to.minus(from));
  }

  /** An open cup that stands upright. */
  Solids cup(int colour, Vector3 base, double baseRadius, double height, double rimRadius) {
    Vector3 up = new Vector3(0, height, 0);
    return pipe(colour, base, baseRadius, base.plus(up), rimRadius, up);
  }

  /** A hoop around the z axis, such as a handle. */
  Solids hoop(int colour, Vector3 centre, double radius, double thickness) {
    return add(
        colour,
        ROUND,
        ROUND / 2,
        (u, v) -> {
          double reach = radius + thickness * cos(2 * PI * v);
          return centre.plus(
              new Vector3(
                  reach * cos(2 * PI * u), reach * sin(2 * PI * u), thickness * sin(2 * PI * v)));
        });
  }

  Solids box(int colour, Vector3 centre, Vector3 size) {
    return wedge(colour, centre, size, 1);
  }

  /** A box whose top is only this share as deep as its bottom. */
  Solids wedge(int colour, Vector3 centre, Vector3 size, double taper) {
    Solid solid =
        (x, y, z) ->
            centre.plus(
                new Vector3(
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
    Vector3 at(double x, double y, double z);
  }

  private Solids pipe(
      int colour, Vector3 from, double fromRadius, Vector3 to, double toRadius, Vector3 axis) {
    Vector3 across = axis.cross(new Vector3(0.3, 0.5, 0.8)).unit();
    Vector3 along = axis.cross(across).unit();
    return add(
        colour,
        ROUND,
        1,
        (u, v) -> {
          Vector3 outward = across.times(cos(2 * PI * u)).plus(along.times(sin(2 * PI * u)));
          return from.plus(to.minus(from).times(v))
              .plus(outward.times(fromRadius + v * (toRadius - fromRadius)));
        });
  }

  private Solids add(int colour, int columns, int rows, Surface surface) {
    for (double column = 0; column < columns; column++) {
      for (double row = 0; row < rows; row++) {
        Vector3 first = surface.at(column / columns, row / rows);
        Vector3 opposite = surface.at((column + 1) / columns, (row + 1) / rows);
        facets.add(
            new Facet(first, surface.at((column + 1) / columns, row / rows), opposite, colour));
        facets.add(
            new Facet(first, opposite, surface.at(column / columns, (row + 1) / rows), colour));
      }
    }
    return this;
  }
}
