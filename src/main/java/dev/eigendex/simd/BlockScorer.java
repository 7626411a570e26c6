package dev.eigendex.simd;

import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Scores a block of scalar-quantized points with early abandoning: a few coordinates at a time, one
 * point to a lane, until a lower bound shows that none of them can score low enough.
 *
 * <p>A block is rows of one int a point. The first row holds the points' base scores, as float
 * bits. Each stage adds {@link #WORDS} rows of words, and a row with the float bits of the norm of
 * all later coordinates, the tail. A word holds four coordinates, which {@link #decode} reads with
 * no mask.
 */
public final class BlockScorer {
  /** Points in a block. */
  public static final int BLOCK = Simd.FUSED ? 4 * Vectorized.LANES : 16;

  /** Words of a point in a stage. */
  public static final int WORDS = 4;

  /** Coordinates in a stage. */
  public static final int STAGE = 4 * WORDS;

  private BlockScorer() {}

  /** Where a stage starts in its block, which is also the length of a block of so many stages. */
  public static int start(int stage) {
    return (1 + stage * (WORDS + 1)) * BLOCK;
  }

  /** The value of a word's coordinate 0 to 3, whose byte leads and is followed by later ones. */
  public static float decode(int word, int coordinate) {
    return (float) (word << (8 * coordinate));
  }

  /**
   * Scores each point as its base plus the weighted sum of its coordinates. After a stage, the
   * point's tail norm times the stage's tail weight stands in for the rest of the sum.
   *
   * @return false if after some stage every point is above the limit, else true with {@code scores}
   */
  public static boolean score(
      int[] block, float[] weights, float[] tailWeights, float limit, float[] scores) {
    return Simd.FUSED
        ? Vectorized.score(block, weights, tailWeights, limit, scores)
        : plainScore(block, weights, tailWeights, limit, scores);
  }

  static boolean plainScore(
      int[] block, float[] weights, float[] tailWeights, float limit, float[] scores) {
    for (int i = 0; i < BLOCK; i++) {
      scores[i] = Float.intBitsToFloat(block[i]);
    }
    for (int stage = 0; stage < tailWeights.length; stage++) {
      int at = start(stage);
      for (int w = stage * STAGE; w < (stage + 1) * STAGE; w += 4, at += BLOCK) {
        for (int i = 0; i < BLOCK; i++) {
          int word = block[at + i];
          scores[i] +=
              (decode(word, 0) * weights[w] + decode(word, 1) * weights[w + 1])
                  + (decode(word, 2) * weights[w + 2] + decode(word, 3) * weights[w + 3]);
        }
      }
      boolean allAbove = true;
      for (int i = 0; i < BLOCK && allAbove; i++) {
        allAbove = scores[i] + Float.intBitsToFloat(block[at + i]) * tailWeights[stage] > limit;
      }
      if (allAbove) {
        return false;
      }
    }
    return true;
  }

  /** Unrolled by hand: a vector passed to a method that is not inlined goes to the heap. */
  private static final class Vectorized {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
    static final int LANES = FLOATS.length();

    static boolean score(
        int[] block, float[] weights, float[] tailWeights, float limit, float[] scores) {
      FloatVector s0 = IntVector.fromArray(INTS, block, 0).reinterpretAsFloats();
      FloatVector s1 = IntVector.fromArray(INTS, block, LANES).reinterpretAsFloats();
      FloatVector s2 = IntVector.fromArray(INTS, block, 2 * LANES).reinterpretAsFloats();
      FloatVector s3 = IntVector.fromArray(INTS, block, 3 * LANES).reinterpretAsFloats();
      for (int stage = 0; stage < tailWeights.length; stage++) {
        int at = start(stage);
        for (int word = 0; word < WORDS; word++, at += BLOCK) {
          int first = stage * STAGE + 4 * word;
          FloatVector c0 = FloatVector.broadcast(FLOATS, weights[first]);
          FloatVector c1 = FloatVector.broadcast(FLOATS, weights[first + 1]);
          FloatVector c2 = FloatVector.broadcast(FLOATS, weights[first + 2]);
          FloatVector c3 = FloatVector.broadcast(FLOATS, weights[first + 3]);
          IntVector w0 = IntVector.fromArray(INTS, block, at);
          s0 = c0.fma(w0.convert(I2F, 0), s0);
          s0 = c1.fma(w0.lanewise(LSHL, 8).convert(I2F, 0), s0);
          s0 = c2.fma(w0.lanewise(LSHL, 16).convert(I2F, 0), s0);
          s0 = c3.fma(w0.lanewise(LSHL, 24).convert(I2F, 0), s0);
          IntVector w1 = IntVector.fromArray(INTS, block, at + LANES);
          s1 = c0.fma(w1.convert(I2F, 0), s1);
          s1 = c1.fma(w1.lanewise(LSHL, 8).convert(I2F, 0), s1);
          s1 = c2.fma(w1.lanewise(LSHL, 16).convert(I2F, 0), s1);
          s1 = c3.fma(w1.lanewise(LSHL, 24).convert(I2F, 0), s1);
          IntVector w2 = IntVector.fromArray(INTS, block, at + 2 * LANES);
          s2 = c0.fma(w2.convert(I2F, 0), s2);
          s2 = c1.fma(w2.lanewise(LSHL, 8).convert(I2F, 0), s2);
          s2 = c2.fma(w2.lanewise(LSHL, 16).convert(I2F, 0), s2);
          s2 = c3.fma(w2.lanewise(LSHL, 24).convert(I2F, 0), s2);
          IntVector w3 = IntVector.fromArray(INTS, block, at + 3 * LANES);
          s3 = c0.fma(w3.convert(I2F, 0), s3);
          s3 = c1.fma(w3.lanewise(LSHL, 8).convert(I2F, 0), s3);
          s3 = c2.fma(w3.lanewise(LSHL, 16).convert(I2F, 0), s3);
          s3 = c3.fma(w3.lanewise(LSHL, 24).convert(I2F, 0), s3);
        }
        FloatVector weight = FloatVector.broadcast(FLOATS, tailWeights[stage]);
        FloatVector t0 = IntVector.fromArray(INTS, block, at).reinterpretAsFloats();
        FloatVector t1 = IntVector.fromArray(INTS, block, at + LANES).reinterpretAsFloats();
        FloatVector t2 = IntVector.fromArray(INTS, block, at + 2 * LANES).reinterpretAsFloats();
        FloatVector t3 = IntVector.fromArray(INTS, block, at + 3 * LANES).reinterpretAsFloats();
        FloatVector bar = FloatVector.broadcast(FLOATS, limit);
        if (bar.lt(t0.fma(weight, s0))
            .and(bar.lt(t1.fma(weight, s1)))
            .and(bar.lt(t2.fma(weight, s2)))
            .and(bar.lt(t3.fma(weight, s3)))
            .allTrue()) {
          return false;
        }
      }
      s0.intoArray(scores, 0);
      s1.intoArray(scores, LANES);
      s2.intoArray(scores, 2 * LANES);
      s3.intoArray(scores, 3 * LANES);
      return true;
    }
  }
}
