package dev.eigendex.eigenspace;

/** Rows in double precision, each an array of its own so that loops over them become SIMD. */
final class Rows {
  private Rows() {}

  static double[][] widened(float[][] matrix) {
    double[][] rows = new double[matrix.length][];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = new double[matrix[i].length];
      for (int j = 0; j < rows[i].length; j++) {
        rows[i][j] = matrix[i][j];
      }
    }
    return rows;
  }

  static void addScaled(double[] target, double factor, double[] addend, int from) {
    for (int i = from; i < target.length; i++) {
      target[i] += factor * addend[i];
    }
  }
}
