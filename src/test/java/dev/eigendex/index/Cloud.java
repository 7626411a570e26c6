package dev.eigendex.index;

import java.util.Random;

/** Shapes of data, each awkward for the tree in its own way. */
enum Cloud {
  /** Falling variance, as projections have. */
  DECAYING((random, axis) -> random.nextGaussian() / (1 + axis)),
  FLAT((random, _) -> random.nextGaussian()),
  RISING((random, axis) -> random.nextGaussian() * (1 + axis)),
  /** Full of duplicates and equal distances. */
  GRID((random, axis) -> axis < 4 ? random.nextInt(3) : 0),
  /** A few floats wide, and far from the origin. */
  FAR((random, axis) -> 4096 + random.nextGaussian() / (256 + axis)),
  /** Two clumps, each much tighter than a step of the byte codes. */
  CLUMPS((random, axis) -> (axis == 0 ? random.nextInt(2) * 100 : 0) + random.nextGaussian() / 1e4),
  OUTLIERS((random, axis) -> Math.tan(Math.PI * random.nextDouble()) / (1 + axis)),
  TINY((random, axis) -> 1e-15 * random.nextGaussian() / (1 + axis)),
  HUGE((random, axis) -> 1e15 * random.nextGaussian() / (1 + axis));

  private interface Coordinate {
    double draw(Random random, int axis);
  }

  @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
  private final Coordinate coordinate;

  Cloud(Coordinate coordinate) {
    this.coordinate = coordinate;
  }

  float[] draw(Random random, int dimensions) {
    float[] vector = new float[dimensions];
    for (int axis = 0; axis < dimensions; axis++) {
      vector[axis] = (float) coordinate.draw(random, axis);
    }
    return vector;
  }
}
