package dev.eigendex.eigenspace;

import dev.eigendex.simd.Panels;
import dev.eigendex.simd.Products;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The leading eigenvalues of a scatter matrix, largest first and none of them null.
 *
 * @param vectors orthonormal, one row for each value
 */
public record Spectrum(double[] values, float[][] vectors, double trace) {
  /** Up to this order, solving the whole problem is as quick as looking for its leading part. */
  private static final int SMALL = 256;

  /** Products in single precision leave noise of this size, relative to the largest eigenvalue. */
  private static final double NOISE = 1e-6;

  /** Vectors of length 1 that scatter less than this differ only by rounding. */
  private static final double ROUNDING = 1e-11;

  /** Solves XᵀX for rows X, by the Gram or the covariance route, whichever is smaller. */
  public static Spectrum ofScatter(float[][] rows, Truncation keep, Runnable checkCancelled) {
    if (rows.length == 0 || rows[0].length == 0) {
      return new Spectrum(new double[0], new float[0][], 0);
    }
    return rows.length < rows[0].length
        ? byGram(rows, keep, checkCancelled)
        : byCovariance(rows, keep, checkCancelled);
  }

  static Spectrum byCovariance(float[][] rows, Truncation keep, Runnable checkCancelled) {
    return of(Products.ofColumns(rows, checkCancelled), keep, checkCancelled);
  }

  static Spectrum byGram(float[][] rows, Truncation keep, Runnable checkCancelled) {
    Spectrum gram = of(Products.ofRows(rows, checkCancelled), keep, checkCancelled);
    float[][] vectors = Products.of(gram.vectors, rows);
    // Dividing by the root of each eigenvalue would leave the weak vectors visibly oblique.
    return new Spectrum(gram.values, signed(Orthonormal.exactly(vectors)), gram.trace);
  }

  public static Spectrum of(float[][] symmetric, Truncation keep, Runnable checkCancelled) {
    checkCancelled.run();
    double trace = IntStream.range(0, symmetric.length).mapToDouble(i -> symmetric[i][i]).sum();
    if (trace < ROUNDING) {
      return new Spectrum(new double[0], new float[0][], 0);
    }
    if (symmetric.length <= SMALL) {
      return solve(symmetric, keep, trace);
    }
    Subspace leading = Subspace.leading(symmetric, keep, trace, checkCancelled);
    Spectrum within = solve(leading.matrix(), keep, trace);
    float[][] vectors =
        Panels.ofRows(leading.basis(), symmetric.length).leftMultiply(within.vectors);
    return new Spectrum(within.values, signed(vectors), trace);
  }

  private static Spectrum solve(float[][] symmetric, Truncation keep, double trace) {
    int order = symmetric.length;
    Eigenpairs pairs = Eigenpairs.of(symmetric);
    int[] ranked =
        IntStream.range(0, order)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -pairs.values()[i]))
            .mapToInt(i -> i)
            .toArray();
    double floor = NOISE * pairs.values()[ranked[0]];
    double[] values =
        Arrays.stream(ranked)
            .mapToDouble(i -> pairs.values()[i])
            .filter(value -> value > floor)
            .toArray();
    float[][] vectors = new float[keep.among(values, trace)][];
    Arrays.setAll(vectors, i -> pairs.vectors()[ranked[i]]);
    return new Spectrum(Arrays.copyOf(values, vectors.length), signed(vectors), trace);
  }

  /** Makes each vector's largest element positive, since a solver's signs are arbitrary. */
  private static float[][] signed(float[][] vectors) {
    for (float[] vector : vectors) {
      float largest = 0;
      for (float value : vector) {
        largest = Math.abs(value) > Math.abs(largest) ? value : largest;
      }
      Vectors.scale(vector, Math.signum(largest));
    }
    return vectors;
  }
}
