package dev.eigendex.image;

import dev.eigendex.Pixels;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** A plain background: one colour, which uneven light may bend smoothly across the picture. */
final class Background {
  /** Levels by which a background may differ from itself, unless its noise calls for more. */
  private static final int LEAST_TOLERANCE = 16;

  /** The share of the picture's edge that must be plain. An object may cover the rest. */
  private static final double LEAST_SHARE = 0.4;

  /** 1, x, y, x² and y²: all that the edge of a picture can tell. */
  private static final int TERMS = 5;

  private static final int ROUNDS = 4;

  private final Area scene;
  private final DMatrixRMaj surface;
  private final double tolerance;

  private Background(Area scene, DMatrixRMaj surface, double tolerance) {
    this.scene = scene;
    this.surface = surface;
    this.tolerance = tolerance;
  }

  private record Sample(double x, double y, int[] colour) {}

  /** Grows a smooth surface from the commonest colour on a patch's edge, if the edge is plain. */
  static Optional<Background> of(Patch patch) {
    List<Sample> edge = edge(patch);
    List<Sample> plain = commonest(edge);
    for (int round = 0; round < ROUNDS && !plain.isEmpty(); round++) {
      Background last = fit(patch.area(), plain);
      plain = edge.stream().filter(sample -> last.distance(sample) <= LEAST_TOLERANCE).toList();
    }
    return plain.size() < LEAST_SHARE * edge.size()
        ? Optional.empty()
        : Optional.of(fit(patch.area(), plain));
  }

  double tolerance() {
    return tolerance;
  }

  /** The background's level at a point of the picture. */
  double level(int channel, double x, double y) {
    return ofColumn(channel, x) + ofRow(channel, y);
  }

  /** The part of a level that depends on x. The surface has no term in both x and y. */
  double ofColumn(int channel, double x) {
    double u = across(x, scene.centreX(), scene.width());
    return surface.unsafe_get(0, channel)
        + u * (surface.unsafe_get(1, channel) + u * surface.unsafe_get(3, channel));
  }

  double ofRow(int channel, double y) {
    double v = across(y, scene.centreY(), scene.height());
    return v * (surface.unsafe_get(2, channel) + v * surface.unsafe_get(4, channel));
  }

  private static double across(double at, double centre, int side) {
    return 2 * (at - centre) / side;
  }

  private double distance(Sample sample) {
    double most = 0;
    for (int channel = 0; channel < sample.colour.length; channel++) {
      most = Math.max(most, Math.abs(sample.colour[channel] - level(channel, sample.x, sample.y)));
    }
    return most;
  }

  private static List<Sample> edge(Patch patch) {
    Pixels pixels = patch.pixels();
    List<Sample> edge = new ArrayList<>();
    for (int y = 0; y < pixels.height(); y++) {
      int stride = y == 0 || y == pixels.height() - 1 ? 1 : Math.max(1, pixels.width() - 1);
      for (int x = 0; x < pixels.width(); x += stride) {
        int[] colour = new int[pixels.channels()];
        for (int channel = 0; channel < colour.length; channel++) {
          colour[channel] =
              pixels.samples()[(y * pixels.width() + x) * colour.length + channel] & 0xff;
        }
        edge.add(new Sample(patch.pictureX(x + 0.5), patch.pictureY(y + 0.5), colour));
      }
    }
    return edge;
  }

  private static List<Sample> commonest(List<Sample> edge) {
    List<List<Sample>> groups = new ArrayList<>();
    for (int i = 0; i < edge.size(); i += 1 + edge.size() / 24) {
      Sample seed = edge.get(i);
      groups.add(edge.stream().filter(sample -> alike(seed.colour, sample.colour)).toList());
    }
    return groups.stream().max(Comparator.comparingInt(List::size)).orElseThrow();
  }

  private static boolean alike(int[] a, int[] b) {
    for (int channel = 0; channel < a.length; channel++) {
      if (Math.abs(a[channel] - b[channel]) > LEAST_TOLERANCE / 2) {
        return false;
      }
    }
    return true;
  }

  /** Least squares, with a slight pull towards flat where the samples say nothing. */
  private static Background fit(Area scene, List<Sample> samples) {
    int channels = samples.getFirst().colour.length;
    var normal = new DMatrixRMaj(TERMS, TERMS);
    var sums = new DMatrixRMaj(TERMS, channels);
    for (Sample sample : samples) {
      double u = across(sample.x, scene.centreX(), scene.width());
      double v = across(sample.y, scene.centreY(), scene.height());
      double[] terms = {1, u, v, u * u, v * v};
      for (int term = 0; term < TERMS; term++) {
        for (int other = 0; other < TERMS; other++) {
          normal.data[term * TERMS + other] += terms[term] * terms[other];
        }
        for (int channel = 0; channel < channels; channel++) {
          sums.data[term * channels + channel] += terms[term] * sample.colour[channel];
        }
      }
    }
    for (int term = 1; term < TERMS; term++) {
      normal.add(term, term, 1);
    }
    var surface = new DMatrixRMaj(TERMS, channels);
    CommonOps_DDRM.solve(normal, sums, surface);
    var exact = new Background(scene, surface, 0);
    double noise = samples.stream().mapToDouble(exact::distance).average().orElseThrow();
    return new Background(scene, surface, Math.max(LEAST_TOLERANCE, 5 * noise));
  }
}
