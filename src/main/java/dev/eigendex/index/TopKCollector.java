package dev.eigendex.index;

import dev.eigendex.index.kdtree.RowCollector;
import dev.eigendex.simd.Distances;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntConsumer;

/**
 * The best neighbours offered so far. Every route measures and ranks its candidates here, which is
 * why all routes agree to the last bit.
 */
public final class TopKCollector<T> {
  private final float[] vector;
  private final KnnQuery<T> query;
  private final Comparator<T> tieOrder;
  private final Function<T, Map<String, String>> attributes;
  private final List<Map.Entry<String, String>> required;
  private final TreeSet<Neighbour<T>> kept = new TreeSet<>(this::compare);
  private final Map<Object, Neighbour<T>> byGroup = new HashMap<>();

  /** The distance beyond which no point can enter any more. */
  private double radius;

  public TopKCollector(
      float[] vector,
      KnnQuery<T> query,
      Comparator<T> tieOrder,
      Function<T, Map<String, String>> attributes) {
    this.vector = vector;
    this.query = query;
    this.tieOrder = tieOrder;
    this.attributes = attributes;
    required = query.where().isEmpty() ? List.of() : List.copyOf(query.where().entrySet());
    radius = query.radius();
  }

  float[] vector() {
    return vector;
  }

  KnnQuery<T> query() {
    return query;
  }

  /** This collector as a tree or a graph sees it. {@code offerRow} should offer the row's point. */
  RowCollector ofRows(IntConsumer offerRow) {
    return new RowCollector() {
      @Override
      public double radius() {
        return radius;
      }

      @Override
      public void collect(int row) {
        offerRow.accept(row);
      }
    };
  }

  boolean accepts(T item) {
    for (int i = 0; i < required.size(); i++) {
      Map.Entry<String, String> pair = required.get(i);
      if (!pair.getValue().equals(attributes.apply(item).get(pair.getKey()))) {
        return false;
      }
    }
    return true;
  }

  /** Considers a point. Offering it again changes nothing. */
  public void offer(long key, T item, float[] point) {
    double distance = Math.sqrt(Distances.squared(vector, point));
    if (distance <= radius && accepts(item)) {
      admit(new Neighbour<>(key, item, distance));
    }
  }

  private void admit(Neighbour<T> candidate) {
    if (kept.size() == query.top() && compare(candidate, kept.last()) >= 0) {
      return;
    }
    if (query.group() != null) {
      Object group = query.group().apply(candidate.item());
      Neighbour<T> rival = byGroup.get(group);
      if (rival != null) {
        if (compare(rival, candidate) <= 0) {
          return;
        }
        kept.remove(rival);
      }
      byGroup.put(group, candidate);
    }
    kept.add(candidate);
    if (kept.size() > query.top()) {
      Neighbour<T> dropped = kept.removeLast();
      if (query.group() != null) {
        byGroup.remove(query.group().apply(dropped.item()));
      }
    }
    if (kept.size() == query.top()) {
      radius = kept.last().distance();
    }
  }

  private int compare(Neighbour<T> a, Neighbour<T> b) {
    int order = Double.compare(a.distance(), b.distance());
    if (order == 0) {
      order = tieOrder.compare(a.item(), b.item());
    }
    return order != 0 ? order : Long.compare(a.key(), b.key());
  }

  public List<Neighbour<T>> neighbours() {
    return List.copyOf(kept);
  }
}
