package dev.eigendex.eigenspace;

import dev.eigendex.simd.Panels;
import dev.eigendex.simd.Products;
import java.util.Arrays;

/**
 * Makes rows orthonormal as Gram-Schmidt would, but by the Cholesky factor of their dot products,
 * which leaves all the heavy work to matrix products.
 */
final class Orthonormal {
  /**
   * Added to the diagonal, so that rows which rounding has made dependent can still be factored.
   */
  private static final float SHIFT = 1e-5f;

  /** From rows this near to orthogonal, one pass leaves only rounding. */
  private static final double NEARLY = 0.1;

  private static final int MOST_PASSES = 6;

  private Orthonormal() {}

  static float[][] exactly(float[][] rows) {
    for (int pass = 0; pass < MOST_PASSES && rows.length > 0; pass++) {
      float[][] products = products(rows);
      if (nearlyIdentity(products)) {
        return divide(rows, products, 0);
      }
      rows = divide(rows, products, SHIFT);
    }
    return rows;
  }

  /** One pass, which is enough to keep the rows apart from one iteration to the next. */
  static float[][] roughly(float[][] rows) {
    return divide(rows, products(rows), SHIFT);
  }

  /** Takes the span of an orthonormal basis out of the rows, in place. */
  static float[][] outside(float[][] basis, float[][] rows) {
    int length = rows[0].length;
    float[][] parts =
        Panels.ofRows(basis, length)
            .leftMultiply(Panels.ofColumns(basis, length).leftMultiply(rows));
    for (int i = 0; i < rows.length; i++) {
      Vectors.addScaled(rows[i], -1, parts[i]);
    }
    return rows;
  }

  private static float[][] products(float[][] rows) {
    Arrays.stream(rows).forEach(Vectors::normalise);
    return Products.ofRows(rows, () -> {});
  }

  private static boolean nearlyIdentity(float[][] products) {
    return Arrays.stream(products)
        .allMatch(row -> Math.abs(Vectors.squared(row) - 1) < NEARLY * NEARLY);
  }

  /**
   * Eliminates below the diagonal of the products. What is done to each of their rows is done to
   * the identity's, which takes the place of the zeros, and ends as the factor's inverse.
   */
  private static float[][] divide(float[][] rows, float[][] products, float shift) {
    int order = rows.length;
    float[][] work = Arrays.stream(products).map(float[]::clone).toArray(float[][]::new);
    for (int k = 0; k < order; k++) {
      float pivot = work[k][k] + shift;
      if (pivot <= 0) {
        return divide(rows, products, 10 * shift + SHIFT);
      }
      work[k][k] = 1;
      for (int i = k + 1; i < order; i++) {
        float factor = work[i][k] / pivot;
        work[i][k] = 0;
        Vectors.addScaled(work[i], -factor, work[k]);
      }
      Arrays.fill(work[k], k + 1, order, 0);
      Vectors.scale(work[k], (float) (1 / Math.sqrt(pivot)));
    }
    return Products.of(work, rows);
  }
}
