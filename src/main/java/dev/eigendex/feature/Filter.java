package dev.eigendex.feature;

import dev.eigendex.simd.Panels;
import java.util.function.DoubleUnaryOperator;

/** A linear map from one line of samples to another, such as a blur or a change of size. */
final class Filter {
  /** One row of weights for each output. */
  final float[][] weights;

  final Panels transposed;

  /** Each output is a weighted mean of the inputs, by their distance from it in inputs. */
  private Filter(int inputs, int outputs, DoubleUnaryOperator weight) {
    weights = new float[outputs][inputs];
    for (int out = 0; out < outputs; out++) {
      double centre = (out + 0.5) * inputs / outputs - 0.5;
      double sum = 0;
      for (int in = 0; in < inputs; in++) {
        weights[out][in] = (float) weight.applyAsDouble(Math.abs(in - centre));
        sum += weights[out][in];
      }
      for (int in = 0; in < inputs; in++) {
        weights[out][in] /= (float) sum;
      }
    }
    transposed = Panels.ofColumns(weights, inputs);
  }

  /** Interpolates linearly, over a wider span when shrinking so that nothing aliases. */
  static Filter resize(int inputs, int outputs) {
    double span = Math.max(1, (double) inputs / outputs);
    return new Filter(inputs, outputs, distance -> Math.max(0, 1 - distance / span));
  }
}
