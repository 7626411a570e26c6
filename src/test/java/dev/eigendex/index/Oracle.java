package dev.eigendex.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Judges answers by brute force in double precision, with none of the index's code. */
final class Oracle {
  private static final double TOLERANCE = 1e-5;

  private Oracle() {}

  static <T> void check(
      List<Neighbour<T>> found,
      Collection<IndexedVector<T>> points,
      float[] query,
      KnnQuery<T> wanted,
      Function<T, Map<String, String>> attributes) {
    Map<Long, Double> byKey = new HashMap<>();
    Map<Object, Double> byGroup = new HashMap<>();
    for (IndexedVector<T> point : points) {
      if (attributes.apply(point.item()).entrySet().containsAll(wanted.where().entrySet())) {
        double distance = distance(query, point.vector());
        byKey.put(point.key(), distance);
        byGroup.merge(group(wanted, point.key(), point.item()), distance, Math::min);
      }
    }
    List<Double> best = byGroup.values().stream().sorted().limit(wanted.top()).toList();
    assertThat(found)
        .hasSizeBetween(
            countUpTo(best, wanted.radius() * (1 - TOLERANCE)),
            countUpTo(best, wanted.radius() * (1 + TOLERANCE)));
    assertThat(found.stream().map(hit -> group(wanted, hit.key(), hit.item())).distinct())
        .hasSameSizeAs(found);
    for (int rank = 0; rank < found.size(); rank++) {
      Neighbour<T> hit = found.get(rank);
      assertThat(hit.distance())
          .isCloseTo(best.get(rank), withinPercentage(100 * TOLERANCE))
          .isCloseTo(byKey.get(hit.key()), withinPercentage(100 * TOLERANCE));
    }
  }

  private static <T> Object group(KnnQuery<T> wanted, long key, T item) {
    return wanted.group() == null ? key : wanted.group().apply(item);
  }

  private static int countUpTo(List<Double> distances, double radius) {
    return (int) distances.stream().filter(distance -> distance <= radius).count();
  }

  private static double distance(float[] a, float[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      double gap = (double) a[i] - b[i];
      sum += gap * gap;
    }
    return Math.sqrt(sum);
  }
}
