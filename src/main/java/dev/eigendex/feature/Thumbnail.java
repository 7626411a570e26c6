package dev.eigendex.feature;

import dev.eigendex.Pixels;
import dev.eigendex.Settings.Frame;
import dev.eigendex.eigenspace.Shape;
import dev.eigendex.eigenspace.Vectors;

/** The coarse pattern of light and dark, whatever its brightness and contrast. */
public final class Thumbnail {
  public static final Shape SHAPE = new Shape(12, 12);

  private Thumbnail() {}

  public static float[] of(Pixels master) {
    Plane small = Plane.grey(master).fit(new Frame(SHAPE.width(), SHAPE.height()));
    float mean = small.mean();
    float[] vector = small.flat();
    for (int i = 0; i < vector.length; i++) {
      vector[i] -= mean;
    }
    return Vectors.normalise(vector);
  }
}
