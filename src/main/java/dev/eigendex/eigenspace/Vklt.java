package dev.eigendex.eigenspace;

import dev.eigendex.Components;
import dev.eigendex.simd.Panels;
import dev.eigendex.simd.Products;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/**
 * The vector-based KLT. It reads a vector as a matrix A, and keeps coefficients of UᵀAV, where U
 * and V are the eigenvectors of ΣAAᵀ and ΣAᵀA.
 *
 * @param u the columns of U, as rows
 * @param cells where each kept coefficient is in UᵀAV, counted row by row
 */
record Vklt(float[][] u, Panels v, int height, int[] cells, float[] variances) implements Basis {
  private static final int CHUNK = 64;

  static Vklt learn(
      float[][] centred,
      Shape shape,
      Components components,
      Truncation keep,
      Runnable checkCancelled) {
    int width = shape.width();
    float[][] ofRows = new float[shape.height()][shape.height()];
    float[][] ofColumns = new float[width][width];
    chunks(centred, checkCancelled)
        .forEach(
            chunk -> {
              var matrices = Arrays.stream(chunk).map(vector -> rows(vector, width)).toList();
              addScatter(ofColumns, matrices.stream());
              addScatter(ofRows, matrices.stream().map(a -> Panels.ofRows(a, width).columns()));
            });
    Spectrum rows = Spectrum.of(ofRows, Truncation.ALL, checkCancelled);
    float[][] v = Spectrum.of(ofColumns, Truncation.ALL, checkCancelled).vectors();
    Vklt corner = corner(rows.vectors(), v, shape, components);
    double[] scatter = new double[corner.cells.length];
    chunks(centred, checkCancelled)
        .flatMap(chunk -> Arrays.stream(corner.project(chunk)))
        .forEach(y -> Arrays.setAll(scatter, i -> scatter[i] + (double) y[i] * y[i]));
    return corner.strongest(scatter, keep, rows.trace(), centred.length);
  }

  private static Stream<float[][]> chunks(float[][] rows, Runnable checkCancelled) {
    return IntStream.range(0, Math.ceilDiv(rows.length, CHUNK))
        .mapToObj(
            i -> {
              checkCancelled.run();
              return Arrays.copyOfRange(rows, i * CHUNK, Math.min(rows.length, (i + 1) * CHUNK));
            });
  }

  private static void addScatter(float[][] sum, Stream<float[][]> matrices) {
    float[][] part =
        Products.ofColumns(matrices.flatMap(Arrays::stream).toArray(float[][]::new), () -> {});
    for (int i = 0; i < sum.length; i++) {
      Vectors.addScaled(sum[i], 1, part[i]);
    }
  }

  /** Every coefficient that the settings allow to be chosen. */
  private static Vklt corner(float[][] u, float[][] v, Shape shape, Components components) {
    int rows = u.length;
    int columns = v.length;
    if (components instanceof Components.Grid grid) {
      rows = Math.min(rows, grid.rows());
      columns = Math.min(columns, grid.columns());
    } else if (components instanceof Components.Count(int count)) {
      int side = 1;
      while (Math.min(side, rows) * Math.min(side, columns) < Math.min(count, rows * columns)) {
        side++;
      }
      rows = Math.min(side, rows);
      columns = Math.min(side, columns);
    }
    return new Vklt(
        Arrays.copyOf(u, rows),
        Panels.ofColumns(Arrays.copyOf(v, columns), shape.width()),
        shape.height(),
        IntStream.range(0, rows * columns).toArray(),
        new float[rows * columns]);
  }

  /** Keeps the strongest coefficients, and only as much of U and V as they need. */
  private Vklt strongest(double[] scatter, Truncation keep, double trace, int count) {
    int[] ranked =
        Arrays.stream(cells)
            .boxed()
            .sorted(Comparator.comparingDouble(cell -> -scatter[cell]))
            .mapToInt(cell -> cell)
            .toArray();
    double[] values = Arrays.stream(ranked).mapToDouble(cell -> scatter[cell]).toArray();
    int[] kept = Arrays.copyOf(ranked, keep.among(values, trace));
    float[] variances = new float[kept.length];
    for (int i = 0; i < kept.length; i++) {
      variances[i] = (float) (values[i] / count);
    }
    int rows = Arrays.stream(kept).map(cell -> cell / v.width() + 1).max().orElse(0);
    int columns = Arrays.stream(kept).map(cell -> cell % v.width() + 1).max().orElse(0);
    return new Vklt(
        Arrays.copyOf(u, rows),
        Panels.ofColumns(Arrays.copyOf(v.columns(), columns), v.depth()),
        height,
        Arrays.stream(kept).map(cell -> cell / v.width() * columns + cell % v.width()).toArray(),
        variances);
  }

  @Override
  public float[][] project(float[][] centred) {
    Stream<float[]> vectors = Arrays.stream(centred);
    return (centred.length > 1 ? vectors.parallel() : vectors)
        .map(this::project)
        .toArray(float[][]::new);
  }

  private float[] project(float[] centred) {
    float[][] y =
        Panels.ofRows(v.leftMultiply(rows(centred, v.depth())), v.width()).leftMultiply(u);
    float[] coordinates = new float[cells.length];
    for (int i = 0; i < cells.length; i++) {
      coordinates[i] = y[cells[i] / v.width()][cells[i] % v.width()];
    }
    return coordinates;
  }

  @Override
  public float[][] expand(float[][] coordinates) {
    int width = v.depth();
    Panels transposedV = Panels.ofRows(v.columns(), width);
    float[][] rowsOfU = Panels.ofRows(u, height).columns();
    float[][] vectors = new float[coordinates.length][height * width];
    for (int item = 0; item < vectors.length; item++) {
      float[][] y = new float[u.length][v.width()];
      for (int i = 0; i < cells.length; i++) {
        y[cells[i] / v.width()][cells[i] % v.width()] = coordinates[item][i];
      }
      float[][] a = Panels.ofRows(transposedV.leftMultiply(y), width).leftMultiply(rowsOfU);
      for (int row = 0; row < height; row++) {
        System.arraycopy(a[row], 0, vectors[item], row * width, width);
      }
    }
    return vectors;
  }

  private static float[][] rows(float[] vector, int width) {
    float[][] rows = new float[vector.length / width][];
    Arrays.setAll(rows, row -> Arrays.copyOfRange(vector, row * width, (row + 1) * width));
    return rows;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    Vectors.write(out, u);
    Vectors.write(out, v.columns());
    Vectors.write(out, variances);
    for (int cell : cells) {
      out.writeVInt(cell);
    }
  }

  static Vklt read(DataInput in, Shape shape) throws IOException {
    float[][] u = Vectors.read(in);
    Panels v = Panels.ofColumns(Vectors.read(in), shape.width());
    float[] variances = Vectors.read(in)[0];
    int[] cells = new int[variances.length];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = in.readVInt();
    }
    return new Vklt(u, v, shape.height(), cells, variances);
  }
}
