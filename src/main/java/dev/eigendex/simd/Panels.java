package dev.eigendex.simd;

import static dev.eigendex.simd.ProductKernel.ROWS;

import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * The right-hand matrix of a product, packed into narrow panels that stream through the cache.
 *
 * <p>Every element of a product is summed in one fixed order. So a row gives the same bits alone or
 * in a batch, on any number of threads, and with or without SIMD.
 */
public final class Panels {
  /** The depth of a panel that is used at a time, which fits the first-level cache. */
  static final int SLICE = 256;

  private static final ProductKernel KERNEL =
      Simd.AVAILABLE ? new ProductVectorKernel() : new ProductPlainKernel();
  private static final int WIDTH = KERNEL.width();

  /** Copying an element takes about as long as this many multiplications. */
  static final int COPY_COST = 32;

  /** The rows of one task: enough to use each panel well once it is in the cache. */
  private static final int BAND = 32 * ROWS;

  /** The panels of one task. Even, since a lone row takes two at a time. */
  private static final int STRIP = 8;

  private final int depth;
  private final int width;
  private final float[][] panels;

  private Panels(int depth, int width) {
    this.depth = depth;
    this.width = width;
    panels = new float[Math.ceilDiv(width, WIDTH)][];
  }

  public static Panels ofRows(float[][] rows, int width) {
    return ofRows(rows, 0, width);
  }

  static Panels ofRows(float[][] rows, int firstColumn, int width) {
    Panels packed = new Panels(rows.length, width);
    // Several panels at a time, so that each row is read in long runs.
    Products.forEach(
        Math.ceilDiv(packed.panels.length, STRIP),
        (long) COPY_COST * rows.length * width,
        strip -> {
          int end = Math.min(packed.panels.length, (strip + 1) * STRIP);
          for (int index = strip * STRIP; index < end; index++) {
            packed.panels[index] = new float[rows.length * WIDTH];
          }
          for (int k = 0; k < rows.length; k++) {
            for (int index = strip * STRIP; index < end; index++) {
              int column = index * WIDTH;
              System.arraycopy(
                  rows[k],
                  firstColumn + column,
                  packed.panels[index],
                  k * WIDTH,
                  Math.min(WIDTH, width - column));
            }
          }
        });
    return packed;
  }

  public static Panels ofColumns(float[][] columns, int depth) {
    Panels packed = new Panels(depth, columns.length);
    packed.forEachPanel(
        index -> {
          float[] panel = new float[depth * WIDTH];
          packed.panels[index] = panel;
          int count = Math.min(WIDTH, columns.length - index * WIDTH);
          for (int from = 0; from < depth; from += SLICE) {
            int to = Math.min(depth, from + SLICE);
            for (int lane = 0; lane < count; lane++) {
              float[] column = columns[index * WIDTH + lane];
              for (int k = from; k < to; k++) {
                panel[k * WIDTH + lane] = column[k];
              }
            }
          }
        });
    return packed;
  }

  public int depth() {
    return depth;
  }

  public int width() {
    return width;
  }

  public float[][] columns() {
    float[][] columns = new float[width][];
    forEachPanel(
        index -> {
          float[] panel = panels[index];
          for (int lane = 0; lane < Math.min(WIDTH, width - index * WIDTH); lane++) {
            float[] column = new float[depth];
            columns[index * WIDTH + lane] = column;
            for (int k = 0; k < column.length; k++) {
              column[k] = panel[k * WIDTH + lane];
            }
          }
        });
    return columns;
  }

  /** Returns {@code left} times this matrix. */
  public float[][] leftMultiply(float[][] left) {
    float[][] product = Products.zeros(left.length, padded(width));
    addProduct(left, false, product, () -> {});
    for (int row = 0; row < left.length && width % WIDTH != 0; row++) {
      product[row] = Arrays.copyOf(product[row], width);
    }
    return product;
  }

  /**
   * Adds {@code left} times this matrix to padded rows.
   *
   * @param upperHalf whether what lies below the diagonal may be left out
   */
  void addProduct(float[][] left, boolean upperHalf, float[][] product, Runnable checkCancelled) {
    int bands = Math.ceilDiv(left.length, BAND);
    Products.forEach(
        bands * Math.ceilDiv(panels.length, STRIP),
        (long) left.length * depth * width,
        task -> {
          checkCancelled.run();
          addBlock(left, task % bands * BAND, task / bands * STRIP, upperHalf, product);
        });
  }

  private void addBlock(
      float[][] left, int firstRow, int firstPanel, boolean upperHalf, float[][] product) {
    int end = Math.min(left.length, firstRow + BAND);
    int tiled = end - (end - firstRow) % ROWS;
    int endPanel = Math.min(panels.length, firstPanel + STRIP);
    for (int from = 0; from < depth; from += SLICE) {
      int to = Math.min(depth, from + SLICE);
      for (int panel = firstPanel; panel < endPanel; panel++) {
        int endRow = upperHalf ? Math.min(tiled, (panel + 1) * WIDTH) : tiled;
        for (int row = firstRow; row < endRow; row += ROWS) {
          KERNEL.addTile(left, row, panels[panel], from, to, product, panel * WIDTH);
        }
      }
    }
    for (int row = tiled; row < end; row++) {
      for (int panel = firstPanel; panel < endPanel; panel += 2) {
        for (int from = 0; from < depth; from += SLICE) {
          KERNEL.addRow(
              left[row], panels, panel, from, Math.min(depth, from + SLICE), product[row]);
        }
      }
    }
  }

  static int padded(int width) {
    return Math.ceilDiv(width, WIDTH) * WIDTH;
  }

  private void forEachPanel(IntConsumer task) {
    Products.forEach(panels.length, (long) COPY_COST * depth * width, task);
  }
}
