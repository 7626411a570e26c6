package dev.eigendex.eigenspace;

import dev.eigendex.simd.Panels;
import java.io.IOException;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/** The Karhunen-Loeve transform: the leading eigenvectors of the covariance. */
record Klt(Panels directions, float[] variances) implements Basis {
  static Klt learn(float[][] centred, int length, Truncation keep, Runnable checkCancelled) {
    Spectrum spectrum = Spectrum.ofScatter(centred, keep, checkCancelled);
    float[] variances = new float[spectrum.values().length];
    for (int i = 0; i < variances.length; i++) {
      variances[i] = (float) (spectrum.values()[i] / centred.length);
    }
    return new Klt(Panels.ofColumns(spectrum.vectors(), length), variances);
  }

  @Override
  public float[][] project(float[][] centred) {
    return directions.leftMultiply(centred);
  }

  @Override
  public float[][] expand(float[][] coordinates) {
    return Panels.ofRows(directions.columns(), directions.depth()).leftMultiply(coordinates);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    Vectors.write(out, directions.columns());
    Vectors.write(out, variances);
  }

  static Klt read(DataInput in, int length) throws IOException {
    return new Klt(Panels.ofColumns(Vectors.read(in), length), Vectors.read(in)[0]);
  }
}
