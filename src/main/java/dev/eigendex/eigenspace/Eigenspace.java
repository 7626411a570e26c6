package dev.eigendex.eigenspace;

import dev.eigendex.Components;
import dev.eigendex.Settings.Method;
import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/**
 * What is learned from a set of vectors: their mean and a basis.
 *
 * @param variance their mean squared distance from the mean
 */
public record Eigenspace(float[] mean, Basis basis, float variance) {
  /**
   * Learns from vectors, which it centres in place, since a copy of them may not fit in memory.
   *
   * @param auto what to keep if the components are left open
   */
  public static Eigenspace learn(
      float[][] vectors,
      Shape shape,
      Method method,
      Components components,
      Truncation auto,
      Runnable checkCancelled) {
    float[] mean = Vectors.mean(vectors, shape.length());
    double[] squares =
        Arrays.stream(vectors).parallel().mapToDouble(row -> centre(row, mean)).toArray();
    Truncation keep = Truncation.of(components, auto);
    Basis basis =
        switch (method) {
          case KLT -> Klt.learn(vectors, shape.length(), keep, checkCancelled);
          case VKLT -> Vklt.learn(vectors, shape, components, keep, checkCancelled);
        };
    return new Eigenspace(mean, basis, (float) Arrays.stream(squares).average().orElse(0));
  }

  public int components() {
    return basis.variances().length;
  }

  /** Projects vectors, which it centres in place. */
  public Projection[] project(float[][] vectors) {
    double[] squares = new double[vectors.length];
    Arrays.setAll(squares, i -> centre(vectors[i], mean));
    float[][] coordinates = basis.project(vectors);
    Projection[] projections = new Projection[vectors.length];
    for (int i = 0; i < vectors.length; i++) {
      double left = squares[i] - Vectors.squared(coordinates[i]);
      projections[i] = new Projection(coordinates[i], (float) Math.sqrt(Math.max(0, left)));
    }
    return projections;
  }

  /** Rebuilds a vector from the first {@code count} of its coordinates. */
  public float[] reconstruct(float[] coordinates, int count) {
    float[] leading = Arrays.copyOf(Arrays.copyOf(coordinates, count), components());
    float[] vector = basis.expand(new float[][] {leading})[0];
    Vectors.addScaled(vector, 1, mean);
    return vector;
  }

  /** The mean squared residual of the vectors that were learned from. */
  public double trainingError() {
    double kept = 0;
    for (float along : basis.variances()) {
      kept += along;
    }
    return Math.max(0, variance - kept);
  }

  private static double centre(float[] vector, float[] mean) {
    Vectors.addScaled(vector, -1, mean);
    return Vectors.squared(vector);
  }

  public void write(DataOutput out) throws IOException {
    Vectors.write(out, mean, new float[] {variance});
    basis.write(out);
  }

  public static Eigenspace read(DataInput in, Shape shape, Method method) throws IOException {
    float[][] head = Vectors.read(in);
    Basis basis =
        switch (method) {
          case KLT -> Klt.read(in, shape.length());
          case VKLT -> Vklt.read(in, shape);
        };
    return new Eigenspace(head[0], basis, head[1][0]);
  }
}
