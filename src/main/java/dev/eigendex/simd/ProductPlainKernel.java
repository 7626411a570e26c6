package dev.eigendex.simd;

/** The scalar form of {@link ProductVectorKernel}. */
final class ProductPlainKernel implements ProductKernel {
  private static final int WIDTH = 4;

  @Override
  public int width() {
    return WIDTH;
  }

  @Override
  public void addTile(
      float[][] left, int row, float[] panel, int from, int to, float[][] out, int column) {
    for (int i = row; i < row + ROWS; i++) {
      add(left[i], panel, from, to, out[i], column);
    }
  }

  @Override
  public void addRow(float[] left, float[][] panels, int panel, int from, int to, float[] out) {
    for (int i = panel; i < Math.min(panels.length, panel + 2); i++) {
      add(left, panels[i], from, to, out, i * WIDTH);
    }
  }

  private static void add(float[] left, float[] panel, int from, int to, float[] out, int column) {
    float a = 0;
    float b = 0;
    float c = 0;
    float d = 0;
    for (int k = from; k < to; k++) {
      a = fma(left[k], panel[k * WIDTH], a);
      b = fma(left[k], panel[k * WIDTH + 1], b);
      c = fma(left[k], panel[k * WIDTH + 2], c);
      d = fma(left[k], panel[k * WIDTH + 3], d);
    }
    out[column] += a;
    out[column + 1] += b;
    out[column + 2] += c;
    out[column + 3] += d;
  }

  private static float fma(float x, float y, float sum) {
    return FUSED ? Math.fma(x, y, sum) : x * y + sum;
  }
}
