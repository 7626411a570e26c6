package dev.eigendex.index;

/**
 * How boldly a search guesses. An exact one must allow that a point matches the query in every
 * coordinate not yet read. A hasty one expects those to use up a share of the squared reach, the
 * more so the longer the query's own tail is. No haste loses a point at distance 0.
 *
 * @param level from 0, which is exact, to below 1
 */
record Haste(double level) {
  static final Haste NONE = new Haste(0);

  private static final double[] RUNGS = {0.2, 0.35, 0.45, 0.53, 0.59, 0.64, 0.69, 0.75, 0.82, 0.9};

  /** The haste on a rung of a {@link Ladder}. */
  static Haste onRung(int rung) {
    return new Haste(RUNGS[rung]);
  }

  /** The squared distance that a point may have run up while it has a tail still unread. */
  double pointLimit(double reach, double squaredTail) {
    return limit(reach, squaredTail, level, 1 / 2.0);
  }

  /** The same for a box. It is much nearer than its points, so it is judged more boldly. */
  double boxLimit(double reach, double squaredTail) {
    return limit(reach, squaredTail, level * (2 - level), 1 / 8.0);
  }

  /** Takes up to {@code most} off, and half of that when the tail is {@code knee} of the reach. */
  private static double limit(double reach, double squaredTail, double most, double knee) {
    double squared = reach * reach;
    return squaredTail == 0
        ? squared
        : squared * (1 - most * squaredTail / (squaredTail + knee * squared));
  }
}
