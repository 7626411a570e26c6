package dev.eigendex.simd;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Threaded products of matrices, which are arrays of rows. */
public final class Products {
  /** Multiplications below which threads cost more than they save. */
  private static final long WORTH_THREADS = 4_000_000;

  /** Rows of the result in one task: enough to use each panel well once it is in the cache. */
  static final int BAND = 12 * ProductKernel.ROWS;

  private Products() {}

  /** Returns the dot product of every two rows: X times its transpose. */
  public static float[][] ofRows(float[][] x, Runnable checkCancelled) {
    float[][] product = new float[x.length][Panels.padded(x.length)];
    addUpperHalf(x, Panels.ofColumns(x, x[0].length), product, checkCancelled);
    return mirrored(product);
  }

  /** Returns the dot product of every two columns, a slice at a time so that X is never copied. */
  public static float[][] ofColumns(float[][] x, Runnable checkCancelled) {
    int order = x[0].length;
    float[][] product = new float[order][Panels.padded(order)];
    for (int from = 0; from < x.length; from += 2 * Panels.SLICE) {
      float[][] slice = Arrays.copyOfRange(x, from, Math.min(x.length, from + 2 * Panels.SLICE));
      Panels panels = Panels.ofRows(slice, order);
      addUpperHalf(panels.columns(), panels, product, checkCancelled);
    }
    return mirrored(product);
  }

  private static void addUpperHalf(
      float[][] left, Panels right, float[][] product, Runnable checkCancelled) {
    int bands = Math.ceilDiv(left.length, BAND);
    // Upper bands are longer, so each task takes one from each end.
    forEach(
        Math.ceilDiv(bands, 2),
        (long) left.length * left.length * left[0].length,
        task -> {
          checkCancelled.run();
          IntStream.of(task, bands - 1 - task)
              .distinct()
              .forEach(band -> right.addBand(left, band * BAND, band * BAND, product));
        });
  }

  private static float[][] mirrored(float[][] upper) {
    for (int row = 0; row < upper.length; row++) {
      upper[row] = Arrays.copyOf(upper[row], upper.length);
      for (int column = 0; column < row; column++) {
        upper[row][column] = upper[column][row];
      }
    }
    return upper;
  }

  static void forEach(int tasks, long work, IntConsumer task) {
    if (tasks > 1 && work >= WORTH_THREADS) {
      IntStream.range(0, tasks).parallel().forEach(task);
    } else {
      for (int i = 0; i < tasks; i++) {
        task.accept(i);
      }
    }
  }
}
