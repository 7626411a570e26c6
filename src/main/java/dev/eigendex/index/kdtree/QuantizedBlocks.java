package dev.eigendex.index.kdtree;

import static dev.eigendex.simd.BlockScorer.BLOCK;
import static dev.eigendex.simd.BlockScorer.STAGE;
import static dev.eigendex.simd.BlockScorer.WORDS;

import dev.eigendex.simd.BlockScorer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Scalar quantization of a tree's points to a byte a coordinate, in blocks with one point to a SIMD
 * lane. No point is farther than {@link #error} from its quantized vector, so by the triangle
 * inequality a quantized vector beyond a radius plus that error belongs to a point beyond the
 * radius.
 */
public final class QuantizedBlocks {
  /** What a step of a coordinate's leading byte adds to its decoded value. */
  private static final float STEP = 1 << 24;

  /** Leaves room in a signed byte for rounding, and for the bytes that follow it. */
  private static final int STEPS = 126;

  /** A decoded value times its coordinate's unit is the quantized offset from the centre. */
  private final float[] units;

  private final int size;
  private final int stages;
  private final int[][] blocks;
  private final double error;

  /** Lays the vectors out in blocks, in the order of {@code rows}. */
  QuantizedBlocks(float[][] vectors, int[] rows, Extent extent) {
    size = rows.length;
    stages = Math.max(1, Math.ceilDiv(extent.dimensions(), STAGE));
    blocks = new int[Math.ceilDiv(rows.length, BLOCK)][BlockScorer.start(stages)];
    Arrays.fill(blocks[blocks.length - 1], 0, BLOCK, bits(Double.POSITIVE_INFINITY));
    units = new float[stages * STAGE];
    for (int i = 0; i < units.length; i++) {
      float span = i < extent.dimensions() ? extent.spans()[i] : 0;
      units[i] = Math.max(span / STEPS / STEP, Float.MIN_NORMAL);
    }
    error =
        IntStream.range(0, rows.length)
            .parallel()
            .mapToDouble(slot -> encode(extent.offset(vectors[rows[slot]], units.length), slot))
            .max()
            .orElseThrow();
  }

  /** Returns the distance from the point to its quantized vector. */
  private double encode(float[] offset, int slot) {
    int[] block = blocks[slot / BLOCK];
    double squaredTail = 0;
    double squaredError = 0;
    for (int stage = stages - 1; stage >= 0; stage--) {
      int at = BlockScorer.start(stage) + slot % BLOCK;
      block[at + WORDS * BLOCK] = bits(Math.sqrt(squaredTail));
      for (int w = 0; w < WORDS; w++) {
        int word = 0;
        // Last coordinate first, so that each is rounded knowing the bytes that trail it.
        for (int c = 3; c >= 0; c--) {
          int i = stage * STAGE + 4 * w + c;
          int steps = (int) Math.rint((offset[i] / units[i] - BlockScorer.decode(word, c)) / STEP);
          word |= (steps & 0xff) << (8 * (3 - c));
          double decoded = (double) BlockScorer.decode(word, c) * units[i];
          squaredTail += decoded * decoded;
          squaredError += (decoded - offset[i]) * (decoded - offset[i]);
        }
        block[at + w * BLOCK] = word;
      }
    }
    block[slot % BLOCK] = bits(squaredTail);
    return Math.sqrt(squaredError);
  }

  private static int bits(double value) {
    return Float.floatToRawIntBits((float) value);
  }

  /** The block that holds a slot. */
  int[] block(int slot) {
    return blocks[slot / BLOCK];
  }

  /** Writes a quantized vector's squared norm, as float bits, and then its words. */
  public void copy(int slot, int[] target, int at) {
    int[] block = block(slot);
    target[at++] = block[slot % BLOCK];
    for (int stage = 0; stage < stages; stage++) {
      for (int w = 0; w < WORDS; w++) {
        target[at++] = block[BlockScorer.start(stage) + w * BLOCK + slot % BLOCK];
      }
    }
  }

  public int size() {
    return size;
  }

  public int stages() {
    return stages;
  }

  public float unit(int coordinate) {
    return units[coordinate];
  }

  public double error() {
    return error;
  }
}
