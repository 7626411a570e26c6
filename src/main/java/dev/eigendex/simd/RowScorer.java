package dev.eigendex.simd;

import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Scores scalar-quantized points in row-major order, for a graph search's random access. A row
 * holds the float bits of a base score, and then words as in a {@link BlockScorer}.
 *
 * <p>Weights come in four equal runs, one for each coordinate of a word. A run is {@link #padded}
 * with zeros, and the last row must be followed by as much room.
 */
public final class RowScorer {
  private static final int LANES = Simd.FUSED ? Vectorized.LANES : 1;

  private RowScorer() {}

  public static int padded(int words) {
    return Math.ceilDiv(words, LANES) * LANES;
  }

  /**
   * For each index from {@code from} up to {@code to}, scores the row of that number in {@code
   * picks} as its base plus the weighted sum of its coordinates.
   */
  public static void score(
      int[] rows, int stride, float[] weights, int[] picks, float[] scores, int from, int to) {
    if (Simd.FUSED) {
      for (int i = from; i < to; i += 4) {
        Vectorized.scoreFour(rows, stride, weights, picks, scores, i, to - 1);
      }
    } else {
      for (int i = from; i < to; i++) {
        scores[i] = plainScore(rows, picks[i] * stride, weights);
      }
    }
  }

  static float plainScore(int[] rows, int at, float[] weights) {
    int run = weights.length / 4;
    float sum = Float.intBitsToFloat(rows[at]);
    for (int w = 0; w < run; w++) {
      int word = rows[at + 1 + w];
      sum +=
          (BlockScorer.decode(word, 0) * weights[w]
                  + BlockScorer.decode(word, 1) * weights[run + w])
              + (BlockScorer.decode(word, 2) * weights[2 * run + w]
                  + BlockScorer.decode(word, 3) * weights[3 * run + w]);
    }
    return sum;
  }

  /** Unrolled by hand: a vector passed to a method that is not inlined goes to the heap. */
  private static final class Vectorized {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
    static final int LANES = FLOATS.length();

    /** Four rows share each load of weights. The last row stands in for any beyond it. */
    static void scoreFour(
        int[] rows, int stride, float[] weights, int[] picks, float[] scores, int i0, int last) {
      int run = weights.length / 4;
      int i1 = Math.min(i0 + 1, last);
      int i2 = Math.min(i0 + 2, last);
      int i3 = Math.min(i0 + 3, last);
      int at0 = picks[i0] * stride;
      int at1 = picks[i1] * stride;
      int at2 = picks[i2] * stride;
      int at3 = picks[i3] * stride;
      FloatVector s0 = FloatVector.zero(FLOATS);
      FloatVector s1 = s0;
      FloatVector s2 = s0;
      FloatVector s3 = s0;
      for (int w = 0; w < run; w += LANES) {
        FloatVector c0 = FloatVector.fromArray(FLOATS, weights, w);
        FloatVector c1 = FloatVector.fromArray(FLOATS, weights, run + w);
        FloatVector c2 = FloatVector.fromArray(FLOATS, weights, 2 * run + w);
        FloatVector c3 = FloatVector.fromArray(FLOATS, weights, 3 * run + w);
        IntVector w0 = IntVector.fromArray(INTS, rows, at0 + 1 + w);
        s0 = c0.fma(w0.convert(I2F, 0), s0);
        s0 = c1.fma(w0.lanewise(LSHL, 8).convert(I2F, 0), s0);
        s0 = c2.fma(w0.lanewise(LSHL, 16).convert(I2F, 0), s0);
        s0 = c3.fma(w0.lanewise(LSHL, 24).convert(I2F, 0), s0);
        IntVector w1 = IntVector.fromArray(INTS, rows, at1 + 1 + w);
        s1 = c0.fma(w1.convert(I2F, 0), s1);
        s1 = c1.fma(w1.lanewise(LSHL, 8).convert(I2F, 0), s1);
        s1 = c2.fma(w1.lanewise(LSHL, 16).convert(I2F, 0), s1);
        s1 = c3.fma(w1.lanewise(LSHL, 24).convert(I2F, 0), s1);
        IntVector w2 = IntVector.fromArray(INTS, rows, at2 + 1 + w);
        s2 = c0.fma(w2.convert(I2F, 0), s2);
        s2 = c1.fma(w2.lanewise(LSHL, 8).convert(I2F, 0), s2);
        s2 = c2.fma(w2.lanewise(LSHL, 16).convert(I2F, 0), s2);
        s2 = c3.fma(w2.lanewise(LSHL, 24).convert(I2F, 0), s2);
        IntVector w3 = IntVector.fromArray(INTS, rows, at3 + 1 + w);
        s3 = c0.fma(w3.convert(I2F, 0), s3);
        s3 = c1.fma(w3.lanewise(LSHL, 8).convert(I2F, 0), s3);
        s3 = c2.fma(w3.lanewise(LSHL, 16).convert(I2F, 0), s3);
        s3 = c3.fma(w3.lanewise(LSHL, 24).convert(I2F, 0), s3);
      }
      scores[i0] = Float.intBitsToFloat(rows[at0]) + s0.reduceLanes(ADD);
      scores[i1] = Float.intBitsToFloat(rows[at1]) + s1.reduceLanes(ADD);
      scores[i2] = Float.intBitsToFloat(rows[at2]) + s2.reduceLanes(ADD);
      scores[i3] = Float.intBitsToFloat(rows[at3]) + s3.reduceLanes(ADD);
    }
  }
}
