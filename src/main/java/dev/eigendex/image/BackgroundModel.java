package dev.eigendex.image;

import java.util.Arrays;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * A plain background under uneven light: a quadratic surface for each channel, fitted to the border
 * of a patch by iterated least squares on the inliers.
 */
final class BackgroundModel {
  /** Levels by which a background may differ from itself, unless its noise calls for more. */
  static final int LEAST_TOLERANCE = 16;

  /** The share of the picture's edge that must be plain. An object may cover the rest. */
  private static final double LEAST_SHARE = 0.4;

  /** 1, x, y, x² and y²: the terms that the border of a picture determines. */
  private static final int TERMS = 5;

  private static final int ROUNDS = 4;

  /** Under this level a shadow is lost in the tolerance. */
  private static final int DARK = 44;

  private final Area scene;
  private final DMatrixRMaj surface;
  private final double tolerance;

  private BackgroundModel(Area scene, DMatrixRMaj surface, double tolerance) {
    this.scene = scene;
    this.surface = surface;
    this.tolerance = tolerance;
  }

  /** Fits a surface, starting from the commonest colour on a patch's edge, if the edge is plain. */
  static Optional<BackgroundModel> of(Patch patch) {
    var edge = new Points(patch, patch.edge());
    int[] plain = edge.commonest();
    BackgroundModel fitted = edge.fit(plain);
    for (int round = 0; round < ROUNDS; round++) {
      int[] near = edge.near(fitted, LEAST_TOLERANCE);
      if (near.length == 0 || Arrays.equals(near, plain)) {
        plain = near;
        break;
      }
      plain = near;
      fitted = edge.fit(plain);
    }
    if (fitted.isGrained() && !fitted.isDark()) {
      // One streak of a grain can run along a whole edge, so a wider margin must tell the colour.
      var margin = new Points(patch, patch.margin(0));
      plain = margin.commonest();
      for (int round = 0; round < ROUNDS && plain.length > 0; round++) {
        fitted = margin.fit(plain);
        plain = margin.near(fitted, Math.min(fitted.tolerance, 3 * LEAST_TOLERANCE));
      }
      plain = edge.near(fitted, 1.5 * LEAST_TOLERANCE);
    }
    return plain.length < LEAST_SHARE * edge.size ? Optional.empty() : Optional.of(fitted);
  }

  double tolerance() {
    return tolerance;
  }

  /** The level of a channel in the middle of the picture. */
  double colour(int channel) {
    return Math.max(0, surface.unsafe_get(0, channel));
  }

  /** Whether its noise or grain has raised the tolerance. */
  boolean isGrained() {
    return tolerance > LEAST_TOLERANCE;
  }

  boolean isDark() {
    for (int channel = 0; channel < surface.numCols; channel++) {
      if (colour(channel) >= DARK) {
        return false;
      }
    }
    return true;
  }

  /**
   * The part of each level in a patch that depends on x, laid out as a row of its samples. The
   * surface has no term in both x and y.
   */
  double[] ofColumns(Patch patch) {
    int channels = surface.numCols;
    double[] levels = new double[patch.pixels().width() * channels];
    for (int x = 0, i = 0; i < levels.length; x++) {
      double u = across(patch.pictureX(x + 0.5), scene.centreX(), scene.width());
      for (int channel = 0; channel < channels; channel++) {
        levels[i++] = ofColumn(channel, u);
      }
    }
    return levels;
  }

  /** The part that depends on y. */
  double[] ofRows(Patch patch) {
    int channels = surface.numCols;
    double[] levels = new double[patch.pixels().height() * channels];
    for (int y = 0, i = 0; i < levels.length; y++) {
      double v = across(patch.pictureY(y + 0.5), scene.centreY(), scene.height());
      for (int channel = 0; channel < channels; channel++) {
        levels[i++] = ofRow(channel, v);
      }
    }
    return levels;
  }

  private double ofColumn(int channel, double u) {
    return surface.unsafe_get(0, channel)
        + u * (surface.unsafe_get(1, channel) + u * surface.unsafe_get(3, channel));
  }

  private double ofRow(int channel, double v) {
    return v * (surface.unsafe_get(2, channel) + v * surface.unsafe_get(4, channel));
  }

  private static double across(double at, double centre, int side) {
    return 2 * (at - centre) / side;
  }

  /** Some pixels of a patch. A subset of them is an array of their numbers. */
  private static final class Points {
    private final Area scene;
    private final int size;
    private final int channels;
    private final double[][] terms;
    private final double[][] colours;

    Points(Patch patch, int[] pixels) {
      scene = patch.area();
      size = pixels.length;
      channels = patch.pixels().channels();
      terms = new double[TERMS][size];
      colours = new double[channels][size];
      int width = patch.pixels().width();
      double[] us = new double[width];
      double[] vs = new double[patch.pixels().height()];
      Arrays.setAll(us, x -> across(patch.pictureX(x + 0.5), scene.centreX(), scene.width()));
      Arrays.setAll(vs, y -> across(patch.pictureY(y + 0.5), scene.centreY(), scene.height()));
      for (int i = 0; i < size; i++) {
        double u = us[pixels[i] % width];
        double v = vs[pixels[i] / width];
        terms[0][i] = 1;
        terms[1][i] = u;
        terms[2][i] = v;
        terms[3][i] = u * u;
        terms[4][i] = v * v;
        for (int channel = 0; channel < channels; channel++) {
          colours[channel][i] = patch.pixels().samples()[pixels[i] * channels + channel] & 0xff;
        }
      }
    }

    int[] commonest() {
      int[] most = {};
      for (int seed = 0; seed < size && most.length < size; seed += 1 + size / 24) {
        double[] gaps = new double[size];
        for (double[] levels : colours) {
          widen(gaps, levels, levels[seed]);
        }
        int[] group = within(gaps, LEAST_TOLERANCE / 2.0);
        most = group.length > most.length ? group : most;
      }
      return most;
    }

    private static void widen(double[] gaps, double[] levels, double level) {
      for (int i = 0; i < gaps.length; i++) {
        gaps[i] = Math.max(gaps[i], Math.abs(levels[i] - level));
      }
    }

    int[] near(BackgroundModel background, double tolerance) {
      return within(distances(background.surface), tolerance);
    }

    private static int[] within(double[] distances, double tolerance) {
      int[] near = new int[distances.length];
      int count = 0;
      for (int i = 0; i < near.length; i++) {
        near[count] = i;
        count += distances[i] <= tolerance ? 1 : 0;
      }
      return Arrays.copyOf(near, count);
    }

    /** How far each point is from a surface, in its farthest channel. */
    private double[] distances(DMatrixRMaj surface) {
      double[] distances = new double[size];
      for (int channel = 0; channel < channels; channel++) {
        double[] rest = colours[channel].clone();
        for (int term = 1; term < TERMS; term++) {
          subtract(rest, terms[term], surface.get(term, channel));
        }
        widen(distances, rest, surface.get(0, channel));
      }
      return distances;
    }

    private static void subtract(double[] from, double[] values, double factor) {
      for (int i = 0; i < from.length; i++) {
        from[i] -= factor * values[i];
      }
    }

    private static double dot(double[] a, double[] b, int[] subset) {
      double sum = 0;
      for (int i : subset) {
        sum += a[i] * b[i];
      }
      return sum;
    }

    /** Least squares, with a ridge penalty of 1 on every term but the constant. */
    BackgroundModel fit(int[] subset) {
      var normal = new DMatrixRMaj(TERMS, TERMS);
      var sums = new DMatrixRMaj(TERMS, channels);
      for (int term = 0; term < TERMS; term++) {
        for (int other = 0; other <= term; other++) {
          normal.set(term, other, dot(terms[term], terms[other], subset));
          normal.set(other, term, normal.get(term, other));
        }
        for (int channel = 0; channel < channels; channel++) {
          sums.set(term, channel, dot(terms[term], colours[channel], subset));
        }
      }
      for (int term = 1; term < TERMS; term++) {
        normal.add(term, term, 1);
      }
      var surface = new DMatrixRMaj(TERMS, channels);
      CommonOps_DDRM.solve(normal, sums, surface);
      double noise = dot(terms[0], distances(surface), subset);
      return new BackgroundModel(
          scene, surface, Math.max(LEAST_TOLERANCE, 5 * noise / subset.length));
    }
  }
}
