package dev.eigendex.image;

import java.util.Arrays;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** A plain background: one colour, which uneven light may bend smoothly across the picture. */
final class Background {
  /** Levels by which a background may differ from itself, unless its noise calls for more. */
  static final int LEAST_TOLERANCE = 16;

  /** The share of the picture's edge that must be plain. An object may cover the rest. */
  private static final double LEAST_SHARE = 0.4;

  /** 1, x, y, x² and y²: all that the edge of a picture can tell. */
  private static final int TERMS = 5;

  private static final int ROUNDS = 4;

  /** Under this level a shadow is lost in the tolerance. */
  private static final int DARK = 44;

  private final Area scene;
  private final DMatrixRMaj surface;
  private final double tolerance;

  private Background(Area scene, DMatrixRMaj surface, double tolerance) {
    this.scene = scene;
    this.surface = surface;
    this.tolerance = tolerance;
  }

  /** Grows a smooth surface from the commonest colour on a patch's edge, if the edge is plain. */
  static Optional<Background> of(Patch patch) {
    var edge = new Points(patch, patch.edge());
    int[] plain = edge.commonest();
    Background fitted = edge.fit(plain);
    for (int round = 0; round < ROUNDS; round++) {
      int[] near = edge.near(fitted, LEAST_TOLERANCE);
      if (near.length == 0 || Arrays.equals(near, plain)) {
        plain = near;
        break;
      }
      plain = near;
      fitted = edge.fit(plain);
    }
    if (fitted.tolerance > LEAST_TOLERANCE) {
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
    private final double[] u;
    private final double[] v;
    private final int[] colours;

    Points(Patch patch, int[] pixels) {
      scene = patch.area();
      size = pixels.length;
      channels = patch.pixels().channels();
      u = new double[size];
      v = new double[size];
      colours = new int[size * channels];
      int width = patch.pixels().width();
      for (int i = 0; i < size; i++) {
        int y = pixels[i] / width;
        u[i] = across(patch.pictureX(pixels[i] - y * width + 0.5), scene.centreX(), scene.width());
        v[i] = across(patch.pictureY(y + 0.5), scene.centreY(), scene.height());
        for (int channel = 0; channel < channels; channel++) {
          colours[i * channels + channel] =
              patch.pixels().samples()[pixels[i] * channels + channel] & 0xff;
        }
      }
    }

    int[] commonest() {
      int[] most = {};
      int[] group = new int[size];
      for (int seed = 0; seed < size && most.length < size; seed += 1 + size / 24) {
        int count = 0;
        for (int i = 0; i < size; i++) {
          group[count] = i;
          count += gap(seed, i) <= LEAST_TOLERANCE / 2 ? 1 : 0;
        }
        most = count > most.length ? Arrays.copyOf(group, count) : most;
      }
      return most;
    }

    private int gap(int a, int b) {
      return channels == 1
          ? Math.abs(colours[a] - colours[b])
          : Math.max(
              Math.abs(colours[3 * a] - colours[3 * b]),
              Math.max(
                  Math.abs(colours[3 * a + 1] - colours[3 * b + 1]),
                  Math.abs(colours[3 * a + 2] - colours[3 * b + 2])));
    }

    int[] near(Background background, double tolerance) {
      int[] near = new int[size];
      int count = 0;
      for (int i = 0; i < size; i++) {
        near[count] = i;
        count += distance(background, i) <= tolerance ? 1 : 0;
      }
      return Arrays.copyOf(near, count);
    }

    private double distance(Background background, int i) {
      double most = 0;
      for (int channel = 0; channel < channels; channel++) {
        double level = background.ofColumn(channel, u[i]) + background.ofRow(channel, v[i]);
        most = Math.max(most, Math.abs(colours[i * channels + channel] - level));
      }
      return most;
    }

    /** Least squares, with a slight pull towards flat where the points say nothing. */
    Background fit(int[] subset) {
      var normal = new DMatrixRMaj(TERMS, TERMS);
      var sums = new DMatrixRMaj(TERMS, channels);
      for (int i : subset) {
        double[] terms = {1, u[i], v[i], u[i] * u[i], v[i] * v[i]};
        for (int term = 0; term < TERMS; term++) {
          for (int other = 0; other < TERMS; other++) {
            normal.data[term * TERMS + other] += terms[term] * terms[other];
          }
          for (int channel = 0; channel < channels; channel++) {
            sums.data[term * channels + channel] += terms[term] * colours[i * channels + channel];
          }
        }
      }
      for (int term = 1; term < TERMS; term++) {
        normal.add(term, term, 1);
      }
      var surface = new DMatrixRMaj(TERMS, channels);
      CommonOps_DDRM.solve(normal, sums, surface);
      var exact = new Background(scene, surface, 0);
      double noise = 0;
      for (int i : subset) {
        noise += distance(exact, i);
      }
      return new Background(scene, surface, Math.max(LEAST_TOLERANCE, 5 * noise / subset.length));
    }
  }
}
