package dev.eigendex.index;

import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which neighbours a search returns.
 *
 * @param radius the greatest distance, inclusive
 * @param filter accepts the items that may be returned. Its verdicts may be remembered, and used
 *     for any filter that equals it
 * @param group if given, {@code top} counts distinct groups, each by its nearest point
 */
public record Wanted<T>(
    int top, double radius, @Nullable Predicate<T> filter, @Nullable Function<T, Object> group) {

  public Wanted {
    if (top < 1) {
      throw new IllegalArgumentException("top must be at least 1, not " + top);
    }
  }

  /** The nearest points, with no other condition. */
  public static <T> Wanted<T> nearest(int top) {
    return new Wanted<>(top, Double.POSITIVE_INFINITY, null, null);
  }
}
