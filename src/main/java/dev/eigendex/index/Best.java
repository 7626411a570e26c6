package dev.eigendex.index;

import dev.eigendex.simd.Distances;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * The best neighbours offered so far. Every route measures and ranks its candidates here, which is
 * why all routes agree to the last bit.
 */
final class Best<T> {
  private final float[] query;
  private final Wanted<T> wanted;
  private final Comparator<T> tieOrder;
  private final TreeSet<Neighbour<T>> kept = new TreeSet<>(this::compare);
  private final Map<Object, Neighbour<T>> byGroup = new HashMap<>();
  private final Haste haste;
  private double reach;
  private int refused;

  Best(float[] query, Wanted<T> wanted, Haste haste, Comparator<T> tieOrder) {
    this.haste = haste;
    this.query = query;
    this.wanted = wanted;
    this.tieOrder = tieOrder;
    reach = wanted.radius();
  }

  float[] query() {
    return query;
  }

  Wanted<T> wanted() {
    return wanted;
  }

  /** How many points the filter has turned down. */
  int refused() {
    return refused;
  }

  Haste haste() {
    return haste;
  }

  /** The distance beyond which no point can enter any more. */
  double reach() {
    return reach;
  }

  /** Considers a point. Offering it again changes nothing. */
  void offer(long key, T item, float[] vector) {
    if (wanted.filter() != null && !wanted.filter().test(item)) {
      refused++;
      return;
    }
    double distance = Math.sqrt(Distances.squared(query, vector));
    if (distance <= reach) {
      admit(new Neighbour<>(key, item, distance));
    }
  }

  private void admit(Neighbour<T> candidate) {
    if (kept.size() == wanted.top() && compare(candidate, kept.last()) >= 0) {
      return;
    }
    if (wanted.group() != null) {
      Object group = wanted.group().apply(candidate.item());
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
    if (kept.size() > wanted.top()) {
      Neighbour<T> dropped = kept.removeLast();
      if (wanted.group() != null) {
        byGroup.remove(wanted.group().apply(dropped.item()));
      }
    }
    if (kept.size() == wanted.top()) {
      reach = kept.last().distance();
    }
  }

  private int compare(Neighbour<T> a, Neighbour<T> b) {
    int order = Double.compare(a.distance(), b.distance());
    if (order == 0) {
      order = tieOrder.compare(a.item(), b.item());
    }
    return order != 0 ? order : Long.compare(a.key(), b.key());
  }

  List<Neighbour<T>> neighbours() {
    return List.copyOf(kept);
  }
}
