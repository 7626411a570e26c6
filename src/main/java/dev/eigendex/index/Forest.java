package dev.eigendex.index;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of points that finds exact nearest neighbours. It is a few k-d trees of falling
 * size, so a change rebuilds only the small ones and shares the rest with the forest it came from.
 *
 * <p>Any finite coordinates give right answers. Those in order of falling variance give fast ones.
 */
public final class Forest<T> {
  /** A tree is rebuilt with the smaller ones unless it is this many times their size. */
  private static final int GROWTH = 4;

  private static final double MOST_REMOVED = 0.2;

  private final int dimensions;
  private final Comparator<T> tieOrder;
  private final List<Part<T>> parts;

  /** Points at equal distances will be ranked by {@code tieOrder}. */
  public static <T> Forest<T> empty(int dimensions, Comparator<T> tieOrder) {
    return new Forest<>(dimensions, tieOrder, List.of());
  }

  private Forest(int dimensions, Comparator<T> tieOrder, List<Part<T>> parts) {
    this.dimensions = dimensions;
    this.tieOrder = tieOrder;
    this.parts = parts;
  }

  /** Returns this forest without some keys, which need not be in it, and with some new ones. */
  public Forest<T> with(List<Point<T>> added, long[] removedKeys) {
    added.forEach(point -> requireFit(point.vector()));
    List<Point<T>> loose = new ArrayList<>(added);
    List<Part<T>> kept = new ArrayList<>();
    for (Part<T> old : parts.reversed()) {
      Part<T> part = old.without(removedKeys);
      if (part.size() <= (long) GROWTH * loose.size() || part.removedShare() > MOST_REMOVED) {
        part.points().forEach(loose::add);
      } else {
        kept.add(part);
      }
    }
    if (!loose.isEmpty()) {
      loose.sort(Comparator.comparingLong(Point::key));
      kept.add(Part.of(loose));
    }
    kept.sort(Comparator.comparingInt(part -> -part.size()));
    return new Forest<>(dimensions, tieOrder, List.copyOf(kept));
  }

  public int size() {
    return parts.stream().mapToInt(Part::size).sum();
  }

  public int dimensions() {
    return dimensions;
  }

  public boolean contains(long key) {
    for (Part<T> part : parts) {
      if (part.contains(key)) {
        return true;
      }
    }
    return false;
  }

  public @Nullable Point<T> get(long key) {
    for (Part<T> part : parts) {
      Point<T> point = part.get(key);
      if (point != null) {
        return point;
      }
    }
    return null;
  }

  /** Every point, in no promised order. */
  public Stream<Point<T>> points() {
    return parts.stream().flatMap(Part::points);
  }

  /** Returns the wanted neighbours, nearest first. */
  public List<Neighbour<T>> search(float[] query, Wanted<T> wanted) {
    return collect(query, wanted, Haste.NONE, Part::search);
  }

  /** Searches by the quickest way that the pilot has found safe for its recall. */
  public List<Neighbour<T>> search(float[] query, Wanted<T> wanted, Pilot pilot) {
    Supplier<List<Neighbour<T>>> exact = () -> search(query, wanted);
    return pilot.prefersMesh() && hasMesh()
        ? pilot.mesh().search(exact, rung -> walk(query, wanted, rung))
        : pilot.tree().search(exact, rung -> hurry(query, wanted, rung));
  }

  /** Searches the trees with the haste of a {@link Ladder}'s rung, and promises no recall. */
  List<Neighbour<T>> hurry(float[] query, Wanted<T> wanted, int rung) {
    return collect(query, wanted, Haste.onRung(rung), Part::search);
  }

  /** The same through the meshes. */
  List<Neighbour<T>> walk(float[] query, Wanted<T> wanted, int rung) {
    return collect(query, wanted, Haste.NONE, (part, best) -> part.walk(best, rung));
  }

  /** Whether the largest tree has its mesh. If it is to have one, asking starts the building. */
  public boolean hasMesh() {
    return !parts.isEmpty() && parts.getFirst().hasMesh();
  }

  /**
   * Gives each query's answer from {@code search}, which should search this forest. Queries run in
   * parallel, and near ones in a row, so that each finds its leaves in the processor's cache.
   */
  public List<List<Neighbour<T>>> searchEach(
      List<float[]> queries, Function<float[], List<Neighbour<T>>> search) {
    if (queries.size() == 1 || parts.isEmpty()) {
      return queries.stream().map(search).toList();
    }
    queries.forEach(this::requireFit);
    long[] order =
        IntStream.range(0, queries.size())
            .parallel()
            .mapToLong(i -> Ranked.of(parts.getFirst().home(queries.get(i)), i))
            .sorted()
            .toArray();
    List<List<Neighbour<T>>> answers =
        new ArrayList<>(Collections.nCopies(order.length, List.of()));
    // Whichever thread is free takes the next query, since those of one region are hard alike.
    AtomicInteger next = new AtomicInteger();
    IntStream.range(0, order.length)
        .parallel()
        .map(_ -> Ranked.index(order[next.getAndIncrement()]))
        .forEach(i -> answers.set(i, search.apply(queries.get(i))));
    return answers;
  }

  /** Returns what {@link #search} does, by measuring every point. */
  public List<Neighbour<T>> scan(float[] query, Wanted<T> wanted) {
    return collect(query, wanted, Haste.NONE, Part::scan);
  }

  /**
   * Scans only the candidates, which may repeat or be absent, and the points with a key above
   * {@code afterKey}.
   */
  public List<Neighbour<T>> rank(
      float[] query, Wanted<T> wanted, long[] candidateKeys, long afterKey) {
    return collect(
        query, wanted, Haste.NONE, (part, best) -> part.rank(best, candidateKeys, afterKey));
  }

  private List<Neighbour<T>> collect(
      float[] query, Wanted<T> wanted, Haste haste, BiConsumer<Part<T>, Best<T>> route) {
    requireFit(query);
    Best<T> best = new Best<>(query, wanted, haste, tieOrder);
    for (Part<T> part : parts) {
      route.accept(part, best);
    }
    return best.neighbours();
  }

  private void requireFit(float[] vector) {
    if (vector.length != dimensions) {
      throw new IllegalArgumentException(
          "a vector has " + vector.length + " coordinates, not " + dimensions);
    }
    for (float coordinate : vector) {
      if (!Float.isFinite(coordinate)) {
        throw new IllegalArgumentException("a coordinate is " + coordinate);
      }
    }
  }
}
