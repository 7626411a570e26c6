package dev.eigendex.simd;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** Unrolled by hand, since vectors stay in registers only as named variables of one method. */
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
    FloatVector low0 = FloatVector.zero(SPECIES);
    FloatVector high0 = low0;
    FloatVector low1 = FloatVector.zero(SPECIES);
    FloatVector high1 = low1;
    FloatVector low2 = FloatVector.zero(SPECIES);
    FloatVector high2 = low2;
    FloatVector low3 = FloatVector.zero(SPECIES);
    FloatVector high3 = low3;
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
    }
    low0.add(FloatVector.fromArray(SPECIES, out[row], column)).intoArray(out[row], column);
    high0
        .add(FloatVector.fromArray(SPECIES, out[row], column + LANES))
        .intoArray(out[row], column + LANES);

    low1.add(FloatVector.fromArray(SPECIES, out[row + 1], column)).intoArray(out[row + 1], column);
    high1
        .add(FloatVector.fromArray(SPECIES, out[row + 1], column + LANES))
        .intoArray(out[row + 1], column + LANES);

    low2.add(FloatVector.fromArray(SPECIES, out[row + 2], column)).intoArray(out[row + 2], column);
    high2
        .add(FloatVector.fromArray(SPECIES, out[row + 2], column + LANES))
        .intoArray(out[row + 2], column + LANES);

    low3.add(FloatVector.fromArray(SPECIES, out[row + 3], column)).intoArray(out[row + 3], column);
    high3
        .add(FloatVector.fromArray(SPECIES, out[row + 3], column + LANES))
        .intoArray(out[row + 3], column + LANES);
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
    low0.add(FloatVector.fromArray(SPECIES, out, panel * WIDTH)).intoArray(out, panel * WIDTH);
    high0
        .add(FloatVector.fromArray(SPECIES, out, panel * WIDTH + LANES))
        .intoArray(out, panel * WIDTH + LANES);

    if (panel + 1 < panels.length) {
      low1.add(FloatVector.fromArray(SPECIES, out, (panel + 1) * WIDTH))
          .intoArray(out, (panel + 1) * WIDTH);
      high1
          .add(FloatVector.fromArray(SPECIES, out, (panel + 1) * WIDTH + LANES))
          .intoArray(out, (panel + 1) * WIDTH + LANES);
    }
  }

  private static FloatVector fma(FloatVector x, FloatVector y, FloatVector sum) {
    return FUSED ? x.fma(y, sum) : x.mul(y).add(sum);
  }
}
