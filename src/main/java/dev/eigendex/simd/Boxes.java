package dev.eigendex.simd;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Axis-aligned boxes packed in an array, each as its low corner and then its high one. */
public final class Boxes {
  public static final int AXES = 16;

  /** Floats in a box. */
  public static final int SIZE = 2 * AXES;

  private Boxes() {}

  /** Makes a box hold nothing. */
  public static void clear(float[] boxes, int box) {
    Arrays.fill(boxes, box * SIZE, box * SIZE + AXES, Float.POSITIVE_INFINITY);
    Arrays.fill(boxes, box * SIZE + AXES, (box + 1) * SIZE, Float.NEGATIVE_INFINITY);
  }

  /** Grows a box to hold the point that starts at {@code at}. */
  public static void include(float[] boxes, int box, float[] points, int at) {
    for (int axis = 0, low = box * SIZE; axis < AXES; axis++, low++) {
      boxes[low] = Math.min(boxes[low], points[at + axis]);
      boxes[low + AXES] = Math.max(boxes[low + AXES], points[at + axis]);
    }
  }

  public static float squaredDistance(float[] boxes, int box, float[] point) {
    return Simd.AVAILABLE
        ? Vectors.squaredDistance(boxes, box, point)
        : plainSquaredDistance(boxes, box, point);
  }

  static float plainSquaredDistance(float[] boxes, int box, float[] point) {
    float sum = 0;
    for (int axis = 0, low = box * SIZE; axis < AXES; axis++, low++) {
      float gap = Math.max(0, Math.max(boxes[low] - point[axis], point[axis] - boxes[low + AXES]));
      sum += gap * gap;
    }
    return sum;
  }

  private static final class Vectors {
    private static final VectorSpecies<Float> FLOATS =
        FloatVector.SPECIES_PREFERRED.length() <= AXES
            ? FloatVector.SPECIES_PREFERRED
            : FloatVector.SPECIES_512;

    static float squaredDistance(float[] boxes, int box, float[] point) {
      FloatVector sum = FloatVector.zero(FLOATS);
      for (int axis = 0; axis < AXES; axis += FLOATS.length()) {
        FloatVector x = FloatVector.fromArray(FLOATS, point, axis);
        FloatVector below = FloatVector.fromArray(FLOATS, boxes, box * SIZE + axis).sub(x);
        FloatVector above = x.sub(FloatVector.fromArray(FLOATS, boxes, box * SIZE + AXES + axis));
        // At most one is positive, and then its bits are the greater. A float maximum is slower.
        FloatVector gap =
            below.reinterpretAsInts().max(above.reinterpretAsInts()).max(0).reinterpretAsFloats();
        sum = sum.add(gap.mul(gap));
      }
      return sum.reduceLanes(VectorOperators.ADD);
    }
  }
}
