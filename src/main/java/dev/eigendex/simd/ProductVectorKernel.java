package dev.eigendex.simd;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** Unrolled by hand, since only named variables stay in registers. */
final class ProductVectorKernel implements ProductKernel {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final int WIDTH = 2 * LANES;

  @Override
  public int width() {
    return WIDTH;
  }

  @Override
  public void addTile(
      float[][] left, int row, float[] panel, int from, int to, float[][] out, int column) {
    float[] left0 = left[row];
    float[] left1 = left[row + 1];
    float[] left2 = left[row + 2];
    float[] left3 = left[row + 3];
    float[] left4 = left[row + 4];
    float[] left5 = left[row + 5];
    FloatVector low0 = FloatVector.zero(SPECIES);
    FloatVector high0 = low0;
    FloatVector low1 = FloatVector.zero(SPECIES);
    FloatVector high1 = low1;
    FloatVector low2 = FloatVector.zero(SPECIES);
    FloatVector high2 = low2;
    FloatVector low3 = FloatVector.zero(SPECIES);
    FloatVector high3 = low3;
    FloatVector low4 = FloatVector.zero(SPECIES);
    FloatVector high4 = low4;
    FloatVector low5 = FloatVector.zero(SPECIES);
    FloatVector high5 = low5;
    for (int k = from; k < to; k++) {
      FloatVector low = FloatVector.fromArray(SPECIES, panel, k * WIDTH);
      FloatVector high = FloatVector.fromArray(SPECIES, panel, k * WIDTH + LANES);
      FloatVector factor = FloatVector.broadcast(SPECIES, left0[k]);
      low0 = fma(factor, low, low0);
      high0 = fma(factor, high, high0);
      factor = FloatVector.broadcast(SPECIES, left1[k]);
      low1 = fma(factor, low, low1);
      high1 = fma(factor, high, high1);
      factor = FloatVector.broadcast(SPECIES, left2[k]);
      low2 = fma(factor, low, low2);
      high2 = fma(factor, high, high2);
      factor = FloatVector.broadcast(SPECIES, left3[k]);
      low3 = fma(factor, low, low3);
      high3 = fma(factor, high, high3);
      factor = FloatVector.broadcast(SPECIES, left4[k]);
      low4 = fma(factor, low, low4);
      high4 = fma(factor, high, high4);
      factor = FloatVector.broadcast(SPECIES, left5[k]);
      low5 = fma(factor, low, low5);
      high5 = fma(factor, high, high5);
    }
    add(low0, high0, out[row], column);
    add(low1, high1, out[row + 1], column);
    add(low2, high2, out[row + 2], column);
    add(low3, high3, out[row + 3], column);
    add(low4, high4, out[row + 4], column);
    add(low5, high5, out[row + 5], column);
  }

  @Override
  public void addRow(float[] left, float[][] panels, int panel, int from, int to, float[] out) {
    float[] first = panels[panel];
    float[] second = panels[Math.min(panel + 1, panels.length - 1)];
    FloatVector low0 = FloatVector.zero(SPECIES);
    FloatVector high0 = low0;
    FloatVector low1 = low0;
    FloatVector high1 = low0;
    for (int k = from; k < to; k++) {
      FloatVector factor = FloatVector.broadcast(SPECIES, left[k]);
      low0 = fma(factor, FloatVector.fromArray(SPECIES, first, k * WIDTH), low0);
      high0 = fma(factor, FloatVector.fromArray(SPECIES, first, k * WIDTH + LANES), high0);
      low1 = fma(factor, FloatVector.fromArray(SPECIES, second, k * WIDTH), low1);
      high1 = fma(factor, FloatVector.fromArray(SPECIES, second, k * WIDTH + LANES), high1);
    }
    add(low0, high0, out, panel * WIDTH);
    if (panel + 1 < panels.length) {
      add(low1, high1, out, (panel + 1) * WIDTH);
    }
  }

  private static FloatVector fma(FloatVector x, FloatVector y, FloatVector sum) {
    return FUSED ? x.fma(y, sum) : x.mul(y).add(sum);
  }

  private static void add(FloatVector low, FloatVector high, float[] out, int column) {
    FloatVector.fromArray(SPECIES, out, column).add(low).intoArray(out, column);
    FloatVector.fromArray(SPECIES, out, column + LANES).add(high).intoArray(out, column + LANES);
  }
}
