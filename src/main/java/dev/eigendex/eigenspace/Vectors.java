package dev.eigendex.eigenspace;

import dev.eigendex.Limits;
import dev.eigendex.simd.Distances;
import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/** Small operations on vectors, in an order that no SIMD width changes. */
public final class Vectors {
  private static final float[] ORIGIN = new float[Limits.FRAME_SIDE * Limits.FRAME_SIDE];

  private static final int RUN = 16;

  private Vectors() {}

  public static double dot(float[] a, float[] b) {
    // Four sums, since one would wait on each addition.
    double first = 0;
    double second = 0;
    double third = 0;
    double fourth = 0;
    int i = 0;
    for (; i + 3 < a.length; i += 4) {
      first += (double) a[i] * b[i];
      second += (double) a[i + 1] * b[i + 1];
      third += (double) a[i + 2] * b[i + 2];
      fourth += (double) a[i + 3] * b[i + 3];
    }
    for (; i < a.length; i++) {
      first += (double) a[i] * b[i];
    }
    return first + second + third + fourth;
  }

  public static double distance(float[] a, float[] b) {
    return Math.sqrt(Distances.squared(a, b));
  }

  /** The squared length. */
  public static double squared(float[] vector) {
    return Distances.squared(vector, ORIGIN);
  }

  public static void addScaled(float[] target, float factor, float[] addend) {
    for (int i = 0; i < target.length; i++) {
      target[i] += factor * addend[i];
    }
  }

  public static float[] scale(float[] vector, float factor) {
    for (int i = 0; i < vector.length; i++) {
      vector[i] *= factor;
    }
    return vector;
  }

  /** Scales a vector to length 1 in place, unless it has no length. */
  public static float[] normalise(float[] vector) {
    double squared = squared(vector);
    return squared > Float.MIN_NORMAL ? scale(vector, (float) (1 / Math.sqrt(squared))) : vector;
  }

  public static float[] mean(float[][] rows, int length) {
    double[] sums = new double[length];
    // Short runs are summed in single precision, which is quicker and loses nothing.
    for (int from = 0; from < rows.length; from += RUN) {
      float[] run = new float[length];
      Arrays.stream(rows, from, Math.min(rows.length, from + RUN))
          .forEach(row -> addScaled(run, 1, row));
      Arrays.setAll(sums, i -> sums[i] + run[i]);
    }
    float[] mean = new float[length];
    for (int i = 0; i < length; i++) {
      mean[i] = (float) (sums[i] / Math.max(1, rows.length));
    }
    return mean;
  }

  public static void write(DataOutput out, float[]... rows) throws IOException {
    out.writeVInt(rows.length);
    for (float[] row : rows) {
      out.writeVInt(row.length);
      for (float value : row) {
        out.writeInt(Float.floatToIntBits(value));
      }
    }
  }

  public static float[][] read(DataInput in) throws IOException {
    float[][] rows = new float[in.readVInt()][];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = new float[in.readVInt()];
      in.readFloats(rows[i], 0, rows[i].length);
    }
    return rows;
  }
}
