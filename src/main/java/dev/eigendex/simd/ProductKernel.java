package dev.eigendex.simd;

import org.apache.lucene.util.Constants;

/** The inner loops of a product. Each sums from zero over a range of the depth, then adds. */
interface ProductKernel {
  /** With more, the JIT runs out of registers and the speed falls to a third. */
  int ROWS = 4;

  /** Without the instruction, a fused multiply-add is emulated very slowly. */
  boolean FUSED = Constants.HAS_FAST_VECTOR_FMA;

  /** Columns in a panel. */
  int width();

  /** Multiplies {@link #ROWS} rows by one panel. */
  void addTile(float[][] left, int row, float[] panel, int from, int to, float[][] out, int column);

  /** Multiplies one row by a panel and by the next, if there is one. */
  void addRow(float[] left, float[][] panels, int panel, int from, int to, float[] out);
}
