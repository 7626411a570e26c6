package dev.eigendex.bench.search;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.apache.lucene.util.VectorUtil;

/** Brute force with SIMD and none of the product's code. It returns the nearest rows' distances. */
final class PlainScan {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  private final float[][] rows;
  private final float[] contiguous;

  PlainScan(float[][] rows) {
    this.rows = rows;
    int dimensions = rows[0].length;
    contiguous = new float[Math.multiplyExact(rows.length, dimensions)];
    for (int row = 0; row < rows.length; row++) {
      System.arraycopy(rows[row], 0, contiguous, row * dimensions, dimensions);
    }
  }

  /** The least squared distances, from one array of all the points. */
  float[] overOneArray(float[] query) {
    float[] least = unfilled();
    for (int row = 0; row < rows.length; row++) {
      insert(least, squaredDistance(query, row));
    }
    return least;
  }

  /** The least squared distances, by Lucene's kernel, which needs an array for each point. */
  float[] withLucene(float[] query) {
    float[] least = unfilled();
    for (float[] row : rows) {
      insert(least, VectorUtil.squareDistance(query, row));
    }
    return least;
  }

  float squaredDistance(float[] query, int row) {
    int start = row * query.length;
    int lanes = FLOATS.length();
    FloatVector even = FloatVector.zero(FLOATS);
    FloatVector odd = even;
    int i = 0;
    for (int end = query.length - query.length % (2 * lanes); i < end; i += 2 * lanes) {
      FloatVector a =
          FloatVector.fromArray(FLOATS, query, i)
              .sub(FloatVector.fromArray(FLOATS, contiguous, start + i));
      FloatVector b =
          FloatVector.fromArray(FLOATS, query, i + lanes)
              .sub(FloatVector.fromArray(FLOATS, contiguous, start + i + lanes));
      even = a.fma(a, even);
      odd = b.fma(b, odd);
    }
    float sum = even.add(odd).reduceLanes(VectorOperators.ADD);
    for (; i < query.length; i++) {
      float gap = query[i] - contiguous[start + i];
      sum += gap * gap;
    }
    return sum;
  }

  private static float[] unfilled() {
    float[] least = new float[Workload.TOP];
    Arrays.fill(least, Float.POSITIVE_INFINITY);
    return least;
  }

  private static void insert(float[] least, float distance) {
    int at = least.length - 1;
    if (distance < least[at]) {
      for (; at > 0 && least[at - 1] > distance; at--) {
        least[at] = least[at - 1];
      }
      least[at] = distance;
    }
  }
}
