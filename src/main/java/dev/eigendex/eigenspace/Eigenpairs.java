package dev.eigendex.eigenspace;

import dev.eigendex.simd.Products;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.eig.symm.SymmetricQREigenHelper_DDRM;
import org.ejml.dense.row.decomposition.eig.symm.SymmetricQrAlgorithm_DDRM;

/**
 * All the eigenvalues and eigenvectors of a small symmetric matrix, in no order. EJML runs the QR
 * iteration. The work on whole rows, which is nearly all of it, is done here, where it becomes
 * SIMD.
 *
 * @param vectors one row for each value
 */
record Eigenpairs(double[] values, float[][] vectors) {
  static Eigenpairs of(float[][] symmetric) {
    int order = symmetric.length;
    double[][] matrix = new double[order][order];
    float[][] basis = Products.zeros(order, order);
    for (int i = 0; i < order; i++) {
      int row = i;
      Arrays.setAll(matrix[i], j -> ((double) symmetric[row][j] + symmetric[j][row]) / 2);
      basis[i][i] = 1;
    }
    double[] beside = new double[order - 1];
    double[] diagonal = new double[order];
    for (int k = 0; k < order; k++) {
      diagonal[k] = matrix[k][k];
      if (k < beside.length) {
        beside[k] = reflect(matrix, basis, k);
      }
    }
    SymmetricQrAlgorithm_DDRM solver =
        new SymmetricQrAlgorithm_DDRM(new Tridiagonal(diagonal, beside, basis));
    if (!solver.process(order, null, null)) {
      throw new ArithmeticException("an eigenproblem of order " + order + " did not converge");
    }
    double[] values = new double[order];
    Arrays.setAll(values, solver::getEigenvalue);
    return new Eigenpairs(values, basis);
  }

  /**
   * One Householder step towards a tridiagonal matrix. Returns the one element that row {@code k}
   * keeps to the right of the diagonal.
   */
  private static double reflect(double[][] matrix, float[][] basis, int k) {
    int from = k + 1;
    double[] normal = matrix[k];
    double length = Math.sqrt(dot(normal, normal, from));
    if (length < Float.MIN_NORMAL) {
      return 0;
    }
    double kept = -Math.copySign(length, normal[from]);
    normal[from] -= kept;
    double scale = 2 / dot(normal, normal, from);

    double[] image = new double[matrix.length];
    float[] along = new float[matrix.length];
    for (int i = from; i < matrix.length; i++) {
      addScaled(image, scale * normal[i], matrix[i], from);
      Vectors.addScaled(along, (float) (scale * normal[i]), basis[i]);
    }
    addScaled(image, -scale / 2 * dot(image, normal, from), normal, from);
    for (int i = from; i < matrix.length; i++) {
      addScaled(matrix[i], -normal[i], image, from);
      addScaled(matrix[i], -image[i], normal, from);
      Vectors.addScaled(basis[i], (float) -normal[i], along);
    }
    return kept;
  }

  private static void addScaled(double[] target, double factor, double[] addend, int from) {
    for (int i = from; i < target.length; i++) {
      target[i] += factor * addend[i];
    }
  }

  private static double dot(double[] a, double[] b, int from) {
    double sum = 0;
    for (int i = from; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** Turns the basis as the iteration turns the matrix. */
  private static final class Tridiagonal extends SymmetricQREigenHelper_DDRM {
    private final float[][] basis;

    Tridiagonal(double[] diagonal, double[] beside, float[][] basis) {
      this.basis = basis;
      init(diagonal, beside, diagonal.length);
      setQ(new DMatrixRMaj(1, 1)); // Without some matrix, EJML reports no rotations.
    }

    @Override
    protected void updateQ(int first, int second, double cosine, double sine) {
      float[] a = basis[first];
      float[] b = basis[second];
      float cos = (float) cosine;
      float sin = (float) sine;
      for (int i = 0; i < a.length; i++) {
        float x = a[i];
        float y = b[i];
        a[i] = cos * x + sin * y;
        b[i] = cos * y - sin * x;
      }
    }
  }
}
