package dev.eigendex.simd;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Threaded products of matrices, which are arrays of rows. */
public final class Products {
  /** Multiplications below which threads cost more than they save. */
  private static final long WORTH_THREADS = 4_000_000;

  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** A large matrix is packed in slices of this size, which stay in the cache. */
  private static final int SLICE = 4 * Panels.SLICE;

  private Products() {}

  /** The JVM makes {@code new float[rows][columns]} several times more slowly. */
  public static float[][] zeros(int rows, int columns) {
    float[][] matrix = new float[rows][];
    for (int row = 0; row < rows; row++) {
      matrix[row] = new float[columns];
    }
    return matrix;
  }

  /** Multiplies by a wide matrix that is used once, and so is not worth packing whole. */
  public static float[][] of(float[][] left, float[][] right) {
    int width = right[0].length;
    float[][] product = zeros(left.length, width);
    for (int from = 0; from < width; from += SLICE) {
      int count = Math.min(SLICE, width - from);
      float[][] part = Panels.ofRows(right, from, count).leftMultiply(left);
      for (int row = 0; row < left.length; row++) {
        System.arraycopy(part[row], 0, product[row], from, count);
      }
    }
    return product;
  }

  /** Returns the dot product of every two rows: X times its transpose. */
  public static float[][] ofRows(float[][] x, Runnable checkCancelled) {
    float[][] product = zeros(x.length, Panels.padded(x.length));
    for (int from = 0; from < x[0].length; from += SLICE) {
      int first = from;
      int end = Math.min(x[0].length, from + SLICE);
      float[][] slice = new float[x.length][];
      forEach(
          x.length,
          (long) Panels.COPY_COST * x.length * (end - first),
          row -> slice[row] = Arrays.copyOfRange(x[row], first, end));
      Panels.ofColumns(slice, end - first).addProduct(slice, true, product, checkCancelled);
    }
    return mirrored(product);
  }

  /** Returns the dot product of every two columns. */
  public static float[][] ofColumns(float[][] x, Runnable checkCancelled) {
    int order = x[0].length;
    float[][] product = zeros(order, Panels.padded(order));
    for (int from = 0; from < x.length; from += SLICE) {
      float[][] slice = Arrays.copyOfRange(x, from, Math.min(x.length, from + SLICE));
      Panels panels = Panels.ofRows(slice, order);
      panels.addProduct(panels.columns(), true, product, checkCancelled);
    }
    return mirrored(product);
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

  /** Threads take tasks one by one, since a stream's equal shares would take unequal times. */
  static void forEach(int tasks, long work, IntConsumer task) {
    if (tasks > 1 && work >= WORTH_THREADS) {
      AtomicInteger next = new AtomicInteger();
      IntStream.range(0, Math.min(tasks, CORES))
          .parallel()
          .forEach(
              _ -> {
                for (int i = next.getAndIncrement(); i < tasks; i = next.getAndIncrement()) {
                  task.accept(i);
                }
              });
    } else {
      for (int i = 0; i < tasks; i++) {
        task.accept(i);
      }
    }
  }
}
