package dev.eigendex.eigenspace;

import dev.eigendex.simd.Panels;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A subspace that holds a large matrix's leading eigenvectors, found by seeded subspace iteration.
 *
 * @param basis orthonormal rows
 * @param matrix the large matrix in that basis, small enough to solve whole
 */
record Subspace(float[][] basis, float[][] matrix) {
  private static final int BLOCK = 96;

  /** Spare directions, without which the last of the wanted ones would converge slowly. */
  private static final double SPARE = 0.1;

  /** Grows a block at a time until it holds what is wanted, then refines the whole. */
  static Subspace leading(
      float[][] symmetric, Truncation keep, double trace, Runnable checkCancelled) {
    int order = symmetric.length;
    Operator matrix = new Operator(Panels.ofRows(symmetric, order), (float) (trace * 1e-7));
    SplittableRandom random = new SplittableRandom(order);
    List<float[]> basis = new ArrayList<>();
    List<float[]> images = new ArrayList<>();
    int wanted = Math.min(order, withSpare(keep.most()));
    double captured = 0;
    while (basis.size() < wanted) {
      checkCancelled.run();
      float[][] known = basis.toArray(float[][]::new);
      float[][] block = matrix.apply(noise(Math.min(BLOCK, wanted - known.length), order, random));
      block = Orthonormal.exactly(Orthonormal.outside(known, Orthonormal.outside(known, block)));
      float[][] applied = matrix.apply(block);
      for (int i = 0; i < block.length && basis.size() < wanted; i++) {
        basis.add(block[i]);
        images.add(applied[i]);
        captured += Vectors.dot(block[i], applied[i]);
        if (keep.reached(captured, trace) || captured > trace * (1 - 1e-6)) {
          wanted = Math.min(wanted, withSpare(basis.size()));
        }
      }
    }
    checkCancelled.run();
    float[][] refined =
        Orthonormal.exactly(matrix.apply(Orthonormal.roughly(images.toArray(float[][]::new))));
    return new Subspace(
        refined,
        Panels.ofColumns(refined, order).leftMultiply(matrix.panels.leftMultiply(refined)));
  }

  private static int withSpare(int count) {
    return (int) (count * (1 + SPARE) + 16);
  }

  private static float[][] noise(int count, int length, SplittableRandom random) {
    float[][] rows = new float[count][length];
    for (float[] row : rows) {
      for (int i = 0; i < length; i++) {
        row[i] = random.nextFloat() - 0.5f;
      }
    }
    return rows;
  }

  /** A little of each vector stays in its product, so that a null direction never vanishes. */
  private record Operator(Panels panels, float shift) {
    float[][] apply(float[][] rows) {
      float[][] images = panels.leftMultiply(rows);
      for (int i = 0; i < rows.length; i++) {
        Vectors.addScaled(images[i], shift, rows[i]);
      }
      return images;
    }
  }
}
