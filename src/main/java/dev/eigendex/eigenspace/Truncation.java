package dev.eigendex.eigenspace;

import dev.eigendex.Components;
import dev.eigendex.Limits;

/** How many components to keep: those that reach a share of the trace, and at most a count. */
public record Truncation(double share, int most) {
  public static final Truncation ALL = new Truncation(Double.POSITIVE_INFINITY, Integer.MAX_VALUE);

  public static Truncation count(int count) {
    return new Truncation(Double.POSITIVE_INFINITY, count);
  }

  /** Follows the settings, or {@code auto} if they leave it open. */
  public static Truncation of(Components components, Truncation auto) {
    return switch (components) {
      case Components.Auto _ -> auto;
      case Components.Variance(double fraction) -> new Truncation(fraction, Limits.COMPONENTS);
      case Components.Count(int count) -> count(count);
      case Components.Grid(int rows, int columns) -> count(rows * columns);
    };
  }

  /** Counts among eigenvalues that come largest first. */
  int among(double[] values, double trace) {
    int count = 0;
    for (double sum = 0; count < Math.min(most, values.length) && !reached(sum, trace); count++) {
      sum += values[count];
    }
    return count;
  }

  boolean reached(double sum, double trace) {
    return sum >= share * trace;
  }
}
