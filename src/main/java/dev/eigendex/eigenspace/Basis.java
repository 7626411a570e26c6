package dev.eigendex.eigenspace;

import java.io.IOException;
import org.apache.lucene.store.DataOutput;

/** Orthonormal directions, strongest first. */
public sealed interface Basis permits Klt, Vklt {
  /** The variance of the learned vectors along each direction. */
  float[] variances();

  /** Gives each row the same bits alone as in a batch. */
  float[][] project(float[][] centred);

  /** Returns the vectors that have these coordinates. */
  float[][] expand(float[][] coordinates);

  void write(DataOutput out) throws IOException;
}
