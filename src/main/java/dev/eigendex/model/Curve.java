package dev.eigendex.model;

import dev.eigendex.eigenspace.Vectors;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The curve that the views of one label trace through the eigenspace as the subject turns. */
public final class Curve {
  /** Across a wider gap, the views are the two ends of an arc and not part of a whole turn. */
  private static final double WIDEST_GAP = 180;

  private static final int STEPS = 100;

  public record View(double degrees, float[] coordinates) {}

  /** A view as seen from the query, which is the origin. */
  private record Knot(double degrees, float[] offset, double squaredDistance) {}

  private record Nearest(double degrees, double squaredDistance) {}

  /** One for each angle, in order. */
  private final List<Knot> knots;

  private Curve(List<Knot> knots) {
    this.knots = knots;
  }

  /**
   * The angle, from 0 up to 360, of the point nearest to a query on the curve through the views.
   */
  public static double pose(Collection<View> views, float[] query) {
    Map<Double, Knot> byAngle = new TreeMap<>();
    for (View view : views) {
      float[] offset = view.coordinates().clone();
      Vectors.addScaled(offset, -1, query);
      Knot knot = new Knot(wrap(view.degrees()), offset, Vectors.squared(offset));
      byAngle.merge(knot.degrees, knot, (a, b) -> a.squaredDistance <= b.squaredDistance ? a : b);
    }
    return new Curve(new ArrayList<>(byAngle.values())).nearest();
  }

  private double nearest() {
    Knot closest =
        knots.stream().min(Comparator.comparingDouble(Knot::squaredDistance)).orElseThrow();
    Nearest best = new Nearest(closest.degrees, closest.squaredDistance);
    for (int i = 0; i < knots.size(); i++) {
      // A stretch can come nearer than its ends by about half its length, so most need no search.
      double ends = Math.sqrt(Math.min(knot(i).squaredDistance, knot(i + 1).squaredDistance));
      if (joined(i)
          && ends - Vectors.distance(knot(i).offset, knot(i + 1).offset)
              < Math.sqrt(best.squaredDistance)) {
        Nearest found = nearestAfter(i);
        best = found.squaredDistance < best.squaredDistance ? found : best;
      }
    }
    return wrap(best.degrees);
  }

  /** Searches the cubic from one knot to the next, whose tangents their neighbours give. */
  private Nearest nearestAfter(int i) {
    float[][] controls = {
      knot(i).offset, tangent(i, gap(i)), knot(i + 1).offset, tangent(i + 1, gap(i))
    };
    double[][] products = new double[4][4];
    for (int a = 0; a < 4; a++) {
      for (int b = 0; b <= a; b++) {
        products[a][b] = (a == b ? 1 : 2) * Vectors.dot(controls[a], controls[b]);
      }
    }
    Nearest best = new Nearest(0, Double.POSITIVE_INFINITY);
    for (int step = 1; step < STEPS; step++) {
      double t = (double) step / STEPS;
      double s = 1 - t;
      double[] hermite = {s * s * (1 + 2 * t), s * s * t, t * t * (1 + 2 * s), -t * t * s};
      double squared = 0;
      for (int a = 0; a < 4; a++) {
        for (int b = 0; b <= a; b++) {
          squared += hermite[a] * hermite[b] * products[a][b];
        }
      }
      if (squared < best.squaredDistance) {
        best = new Nearest(knot(i).degrees + t * gap(i), squared);
      }
    }
    return best;
  }

  /** The change at a knot over so many degrees. */
  private float[] tangent(int i, double degrees) {
    float[] tangent = knot(joined(i) ? i + 1 : i).offset.clone();
    Vectors.addScaled(tangent, -1, knot(joined(i - 1) ? i - 1 : i).offset);
    double span = (joined(i) ? gap(i) : 0) + (joined(i - 1) ? gap(i - 1) : 0);
    return Vectors.scale(tangent, (float) (degrees / span));
  }

  private boolean joined(int i) {
    return knots.size() > 1 && gap(i) <= WIDEST_GAP;
  }

  private double gap(int i) {
    return wrap(knot(i + 1).degrees - knot(i).degrees);
  }

  private Knot knot(int i) {
    return knots.get(Math.floorMod(i, knots.size()));
  }

  public static double wrap(double degrees) {
    double wrapped = degrees - 360 * Math.floor(degrees / 360);
    return wrapped > 0 && wrapped < 360 ? wrapped : 0;
  }
}
