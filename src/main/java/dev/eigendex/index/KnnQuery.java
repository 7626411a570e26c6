package dev.eigendex.index;

import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which neighbours a search returns.
 *
 * @param radius the greatest distance, inclusive
 * @param where the attributes that an item must have, every pair of them
 * @param group if given, {@code top} counts distinct groups, each by its nearest point
 */
public record KnnQuery<T>(
    int top, double radius, Map<String, String> where, @Nullable Function<T, Object> group) {
  public KnnQuery {
    if (top < 1) {
      throw new IllegalArgumentException("top must be at least 1, not " + top);
    }
  }

  /** The nearest points, with no other condition. */
  public static <T> KnnQuery<T> nearest(int top) {
    return new KnnQuery<>(top, Double.POSITIVE_INFINITY, Map.of(), null);
  }
}
