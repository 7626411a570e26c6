package dev.eigendex.eigenspace;

import dev.eigendex.simd.Panels;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * A subspace that holds a large matrix's leading eigenvectors, found by seeded subspace iteration.
 *
 * @param basis orthonormal rows
 * @param matrix the large matrix in that basis, small enough to solve whole
 */
record Subspace(float[][] basis, float[][] matrix) {
  private static final int BLOCK = 96;
  private static final int ITERATIONS = 2;

  /** Spare directions, without which the last of the wanted ones would converge slowly. */
  private static final double SPARE = 0.15;

  /** Below this many rows, products cost more to set up than they save. */
  private static final int FEW = 4;

  static Subspace leading(float[][] symmetric, Keep keep, double trace, Runnable checkCancelled) {
    int order = symmetric.length;
    Panels matrix = Panels.ofRows(symmetric, order);
    // A little of each vector stays in its product, so that a null direction never vanishes.
    float shift = (float) (trace * 1e-7);
    SplittableRandom random = new SplittableRandom(order);
    float[][] basis = new float[0][];
    int wanted = Math.min(order, withSpare(keep.most()));
    double captured = 0;
    while (basis.length < wanted) {
      checkCancelled.run();
      int from = basis.length;
      basis = Arrays.copyOf(basis, Math.min(wanted, from + BLOCK));
      for (int i = from; i < basis.length; i++) {
        basis[i] = new float[order];
        for (int j = 0; j < order; j++) {
          basis[i][j] = random.nextFloat() - 0.5f;
        }
      }
      orthonormalise(basis, from);
      iterate(matrix, shift, basis, from);
      float[][] images = matrix.after(Arrays.copyOfRange(basis, from, basis.length));
      for (int i = from; i < basis.length; i++) {
        captured += Vectors.dot(basis[i], images[i - from]);
        if (keep.reached(captured, trace) || captured > trace * (1 - 1e-6)) {
          wanted = Math.min(wanted, withSpare(i + 1));
        }
      }
    }
    for (int i = 0; i < ITERATIONS && basis.length < order; i++) {
      checkCancelled.run();
      iterate(matrix, shift, basis, 0);
    }
    return new Subspace(basis, Panels.ofColumns(basis, order).after(matrix.after(basis)));
  }

  private static int withSpare(int count) {
    return (int) (count * (1 + SPARE) + 24);
  }

  private static void iterate(Panels matrix, float shift, float[][] basis, int from) {
    float[][] images = matrix.after(Arrays.copyOfRange(basis, from, basis.length));
    for (int i = from; i < basis.length; i++) {
      Vectors.addScaled(images[i - from], shift, basis[i]);
      basis[i] = images[i - from];
    }
    orthonormalise(basis, from);
  }

  /** Gram-Schmidt on the rows from {@code from} on, twice, since once leaves rounding behind. */
  static void orthonormalise(float[][] rows, int from) {
    for (int pass = 0; pass < 2; pass++) {
      removeSpan(rows, 0, from, rows.length);
      orthonormalise(rows, from, rows.length);
    }
  }

  private static void orthonormalise(float[][] rows, int from, int to) {
    if (to - from > FEW) {
      int middle = from + Math.ceilDiv(to - from, 2 * FEW) * FEW;
      orthonormalise(rows, from, middle);
      removeSpan(rows, from, middle, to);
      orthonormalise(rows, middle, to);
      return;
    }
    for (int i = from; i < to; i++) {
      for (int j = from; j < i; j++) {
        Vectors.addScaled(rows[i], (float) -Vectors.dot(rows[i], rows[j]), rows[j]);
      }
      Vectors.normalise(rows[i]);
    }
  }

  /** Takes the span of the rows before {@code middle} out of those from there on. */
  private static void removeSpan(float[][] rows, int from, int middle, int to) {
    if (from == middle || middle == to) {
      return;
    }
    int length = rows[from].length;
    float[][] span = Arrays.copyOfRange(rows, from, middle);
    float[][] weights = Panels.ofColumns(span, length).after(Arrays.copyOfRange(rows, middle, to));
    float[][] parts = Panels.ofRows(span, length).after(weights);
    for (int i = middle; i < to; i++) {
      Vectors.addScaled(rows[i], -1, parts[i - middle]);
    }
  }
}
