package dev.eigendex.eigenspace;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.eig.symm.SymmetricQREigenHelper_DDRM;
import org.ejml.dense.row.decomposition.eig.symm.SymmetricQrAlgorithm_DDRM;

/**
 * All the eigenvalues and eigenvectors of a small symmetric matrix, in no order. EJML runs the QR
 * iteration. The work on whole rows, which is nearly all of it, is done here, where it becomes SIMD.
 *
 * @param vectors one row for each value
 */
record Eigenpairs(double[] values, double[][] vectors) {
  static Eigenpairs of(float[][] symmetric) {
    int order = symmetric.length;
    double[][] matrix = new double[order][order];
    double[][] basis = new double[order][order];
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
    SymmetricQrAlgorithm_DDRM solver = new SymmetricQrAlgorithm_DDRM(new Tridiagonal(diagonal, beside, basis));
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
  private static double reflect(double[][] matrix, double[][] basis, int k) {
    int from = k + 1;
    double[] normal = matrix[k];
    double length = Math.sqrt(dot(normal, normal, from));
    if (length == 0) {
      return 0;
    }
    double kept = -Math.copySign(length, normal[from]);
    normal[from] -= kept;
    double scale = 2 / dot(normal, normal, from);

    double[] image = combine(matrix, normal, scale, from, from);
    Rows.addScaled(image, -scale / 2 * dot(image, normal, from), normal, from);
    double[] along = combine(basis, normal, scale, from, 0);
    for (int i = from; i < matrix.length; i++) {
      Rows.addScaled(matrix[i], -normal[i], image, from);
      Rows.addScaled(matrix[i], -image[i], normal, from);
      Rows.addScaled(basis[i], -normal[i], along, 0);
    }
    return kept;
  }

  private static double[] combine(
      double[][] rows, double[] weights, double scale, int firstRow, int firstColumn) {
    double[] sum = new double[rows.length];
    for (int i = firstRow; i < rows.length; i++) {
      Rows.addScaled(sum, scale * weights[i], rows[i], firstColumn);
    }
    return sum;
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
    private final double[][] basis;

    Tridiagonal(double[] diagonal, double[] beside, double[][] basis) {
      this.basis = basis;
      init(diagonal, beside, diagonal.length);
      setQ(new DMatrixRMaj(1, 1)); // Without some matrix, EJML reports no rotations.
    }

    @Override
    protected void updateQ(int first, int second, double cosine, double sine) {
      double[] a = basis[first];
      double[] b = basis[second];
      for (int i = 0; i < a.length; i++) {
        double x = a[i];
        double y = b[i];
        a[i] = cosine * x + sine * y;
        b[i] = cosine * y - sine * x;
      }
    }
  }
}
