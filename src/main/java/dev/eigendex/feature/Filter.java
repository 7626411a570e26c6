package dev.eigendex.feature;

import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.simd.Panels;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes each output a weighted mean of the inputs near it, along one axis of a plane. */
final class Filter {
  private static final int MOST_CACHED = 512;

  /** Weights below this would only make denormal numbers, which are very slow. */
  private static final double NEGLIGIBLE = 1e-6;

  /** A sigma of 0 stands for linear interpolation. */
  private record Design(int inputs, int outputs, double sigma) {
    double weight(double distance) {
      if (sigma == 0) {
        // The span widens when shrinking, so that nothing aliases.
        return Math.max(0, 1 - distance / Math.max(1, (double) inputs / outputs));
      }
      double weight = StrictMath.exp(-distance * distance / (2 * sigma * sigma));
      return weight < NEGLIGIBLE ? 0 : weight;
    }
  }

  private static final Map<Design, Filter> CACHE = new ConcurrentHashMap<>();

  private final float[][] weights;
  private final Panels transposed;

  private Filter(Design design) {
    weights = new float[design.outputs][design.inputs];
    for (int out = 0; out < design.outputs; out++) {
      double centre = (out + 0.5) * design.inputs / design.outputs - 0.5;
      double sum = 0;
      for (int in = 0; in < design.inputs; in++) {
        weights[out][in] = (float) design.weight(Math.abs(in - centre));
        sum += weights[out][in];
      }
      Vectors.scale(weights[out], (float) (1 / sum));
    }
    transposed = Panels.ofColumns(weights, design.inputs);
  }

  static Filter linear(int inputs, int outputs) {
    return of(new Design(inputs, outputs, 0));
  }

  /** The sigma is in inputs, and at least a half. */
  static Filter gaussian(int inputs, int outputs, double sigma) {
    return of(new Design(inputs, outputs, Math.max(0.5, sigma)));
  }

  private static Filter of(Design design) {
    Filter filter = CACHE.get(design);
    if (filter == null) {
      if (CACHE.size() > MOST_CACHED) {
        CACHE.clear();
      }
      filter = CACHE.computeIfAbsent(design, Filter::new);
    }
    return filter;
  }

  float[][] across(float[][] rows) {
    return transposed.leftMultiply(rows);
  }

  float[][] down(float[][] rows) {
    return Panels.ofRows(rows, rows[0].length).leftMultiply(weights);
  }
}
