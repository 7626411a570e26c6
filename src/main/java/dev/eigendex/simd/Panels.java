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
  private static final int COPY_COST = 32;

  private static final int RUN = 8;

  private final int depth;
  private final int width;
  private final float[][] panels;

  private Panels(int depth, int width) {
    this.depth = depth;
    this.width = width;
    panels = new float[Math.ceilDiv(width, WIDTH)][];
  }

  public static Panels ofRows(float[][] rows, int width) {
    Panels packed = new Panels(rows.length, width);
    // Several panels at a time, so that each row is read in long runs.
    Products.forEach(
        Math.ceilDiv(packed.panels.length, RUN),
        (long) COPY_COST * rows.length * width,
        run -> {
          int end = Math.min(packed.panels.length, (run + 1) * RUN);
          for (int index = run * RUN; index < end; index++) {
            packed.panels[index] = new float[rows.length * WIDTH];
          }
          for (int k = 0; k < rows.length; k++) {
            for (int index = run * RUN; index < end; index++) {
              int column = index * WIDTH;
              System.arraycopy(
                  rows[k],
                  column,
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
  public float[][] after(float[][] left) {
    float[][] product = new float[left.length][];
    Products.forEach(
        Math.ceilDiv(left.length, Products.BAND),
        (long) left.length * depth * width,
        band -> {
          int from = band * Products.BAND;
          int to = Math.min(left.length, from + Products.BAND);
          for (int row = from; row < to; row++) {
            product[row] = new float[padded(width)];
          }
          addBand(left, from, 0, product);
          for (int row = from; row < to && width % WIDTH != 0; row++) {
            product[row] = Arrays.copyOf(product[row], width);
          }
        });
    return product;
  }

  /** Adds one band of rows of the product, from about {@code firstColumn} on, to padded rows. */
  void addBand(float[][] left, int firstRow, int firstColumn, float[][] product) {
    int end = Math.min(left.length, firstRow + Products.BAND);
    int tiled = end - (end - firstRow) % ROWS;
    for (int from = 0; from < depth; from += SLICE) {
      int to = Math.min(depth, from + SLICE);
      for (int panel = firstColumn / WIDTH; panel < panels.length; panel++) {
        for (int row = firstRow; row < tiled; row += ROWS) {
          KERNEL.addTile(left, row, panels[panel], from, to, product, panel * WIDTH);
        }
      }
    }
    for (int row = tiled; row < end; row++) {
      for (int panel = firstColumn / WIDTH; panel < panels.length; panel += 2) {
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
