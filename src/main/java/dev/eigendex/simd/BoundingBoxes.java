package dev.eigendex.simd;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Axis-aligned boxes in groups of {@link #GROUP}, one box to a lane. A group holds, for each axis,
 * a row of low ends and a row of high ones.
 */
public final class BoundingBoxes {
  public static final int AXES = 16;
  public static final int GROUP = 8;

  private static final int AXIS = 2 * GROUP;

  private final float[] ends;

  /** Makes whole groups of boxes that hold nothing. */
  public BoundingBoxes(int count) {
    ends = new float[Math.ceilDiv(count, GROUP) * AXES * AXIS];
    for (int at = 0; at < ends.length; at += AXIS) {
      Arrays.fill(ends, at, at + GROUP, Float.POSITIVE_INFINITY);
      Arrays.fill(ends, at + GROUP, at + AXIS, Float.NEGATIVE_INFINITY);
    }
  }

  /** Grows a box to hold the point that starts at {@code at}. */
  public void include(int box, float[] points, int at) {
    for (int axis = 0, low = start(box); axis < AXES; axis++, low += AXIS) {
      ends[low] = Math.min(ends[low], points[at + axis]);
      ends[low + GROUP] = Math.max(ends[low + GROUP], points[at + axis]);
    }
  }

  /** Grows a box to hold one of other boxes. */
  public void include(int box, BoundingBoxes others, int other) {
    int from = start(other);
    for (int i = 0, low = start(box); i < AXES * AXIS; i += AXIS) {
      ends[low + i] = Math.min(ends[low + i], others.ends[from + i]);
      ends[low + i + GROUP] = Math.max(ends[low + i + GROUP], others.ends[from + i + GROUP]);
    }
  }

  /** Gives the squared distance from a point to each box of a group. */
  public void measure(int group, float[] point, float[] squaredDistances) {
    if (Simd.AVAILABLE) {
      Vectorized.measure(ends, start(group * GROUP), point, squaredDistances);
      return;
    }
    for (int lane = 0; lane < GROUP; lane++) {
      float sum = 0;
      for (int axis = 0, low = start(group * GROUP + lane); axis < AXES; axis++, low += AXIS) {
        float gap = Math.max(0, Math.max(ends[low] - point[axis], point[axis] - ends[low + GROUP]));
        sum += gap * gap;
      }
      squaredDistances[lane] = sum;
    }
  }

  private static int start(int box) {
    return box / GROUP * AXES * AXIS + box % GROUP;
  }

  private static final class Vectorized {
    private static final VectorSpecies<Float> FLOATS =
        FloatVector.SPECIES_PREFERRED.length() <= GROUP
            ? FloatVector.SPECIES_PREFERRED
            : FloatVector.SPECIES_256;

    static void measure(float[] ends, int start, float[] point, float[] squaredDistances) {
      for (int lane = 0; lane < GROUP; lane += FLOATS.length()) {
        FloatVector sum = FloatVector.zero(FLOATS);
        for (int axis = 0; axis < AXES; axis++) {
          int low = start + lane + axis * AXIS;
          FloatVector x = FloatVector.broadcast(FLOATS, point[axis]);
          FloatVector below = FloatVector.fromArray(FLOATS, ends, low).sub(x);
          FloatVector above = x.sub(FloatVector.fromArray(FLOATS, ends, low + GROUP));
          // At most one is positive, and then its bits are the greater. A float maximum is slower.
          FloatVector gap =
              below.reinterpretAsInts().max(above.reinterpretAsInts()).max(0).reinterpretAsFloats();
          sum = sum.add(gap.mul(gap));
        }
        sum.intoArray(squaredDistances, lane);
      }
    }
  }
}
