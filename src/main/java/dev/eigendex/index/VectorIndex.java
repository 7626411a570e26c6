package dev.eigendex.index;

import dev.eigendex.index.kdtree.ScoredIndex;
import dev.eigendex.index.recall.RecallAudit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.lucene.store.DataInput;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of points that finds nearest neighbours. It is a few {@link Segment}s of falling
 * size, so a change rebuilds only the small ones and shares the rest with the index it came from.
 *
 * <p>Any finite coordinates give right answers. Those in order of falling variance give fast ones.
 */
public final class VectorIndex<T> {
  private final int dimensions;
  private final Comparator<T> tieOrder;
  private final Function<T, Map<String, String>> attributes;

  /** The largest first. */
  private final List<Segment<T>> segments;

  /**
   * Makes an index with no points.
   *
   * @param tieOrder ranks points at equal distances
   * @param attributes gives the pairs by which an item is filtered
   */
  public static <T> VectorIndex<T> empty(
      int dimensions, Comparator<T> tieOrder, Function<T, Map<String, String>> attributes) {
    return new VectorIndex<>(dimensions, tieOrder, attributes, List.of());
  }

  private VectorIndex(
      int dimensions,
      Comparator<T> tieOrder,
      Function<T, Map<String, String>> attributes,
      List<Segment<T>> segments) {
    this.dimensions = dimensions;
    this.tieOrder = tieOrder;
    this.attributes = attributes;
    this.segments = segments;
  }

  /**
   * Returns this index without some keys, which need not be in it, and with some new ones. It
   * rebuilds only small segments, and leaves large ones to {@link #merge}.
   */
  public VectorIndex<T> with(List<IndexedVector<T>> added, long[] deletedKeys) {
    added.forEach(point -> requireFit(point.vector()));
    VectorIndex<T> kept = withSegments(segments.stream().map(old -> old.without(deletedKeys)));
    List<Segment<T>> merged = MergePolicy.onWrite(kept.segments, added.size());
    return kept.replacing(merged, segmentOf(merged, added));
  }

  /** Whether {@link #merge} has work to do. */
  public boolean needsMerge(boolean withGraphs) {
    return !MergePolicy.inBackground(segments, withGraphs).isEmpty();
  }

  /**
   * Does the slow part of the next merge, or builds the next graph. Returns the quick part, which
   * puts the result into this index or any that {@link #with} has made of it meanwhile.
   *
   * @param checkCancelled is called often, and may throw to stop the work
   */
  public UnaryOperator<VectorIndex<T>> merge(boolean withGraphs, Runnable checkCancelled) {
    List<Segment<T>> sources = MergePolicy.inBackground(segments, withGraphs);
    Optional<Segment<T>> bare =
        sources.size() == 1 && !MergePolicy.hasManyDeletions(sources.getFirst())
            ? Optional.of(sources.getFirst())
            : segmentOf(sources, List.of());
    Optional<Segment<T>> result =
        bare.map(it -> withGraphs && it.lacksGraph() ? it.withGraph(checkCancelled) : it);
    return later -> later.install(sources, result);
  }

  /** Does every merge that is due, on the caller's thread. */
  public VectorIndex<T> merged(boolean withGraphs, Runnable checkCancelled) {
    VectorIndex<T> index = this;
    while (index.needsMerge(withGraphs)) {
      index = index.merge(withGraphs, checkCancelled).apply(index);
    }
    return index;
  }

  private VectorIndex<T> install(List<Segment<T>> sources, Optional<Segment<T>> result) {
    List<Segment<T>> replaced = new ArrayList<>();
    LongStream.Builder deleted = LongStream.builder();
    for (Segment<T> source : sources) {
      Segment<T> now = segments.stream().filter(source::isVersionOf).findAny().orElse(null);
      if (now == null) {
        return this; // A write has emptied it, or merged it before it was sealed.
      }
      replaced.add(now);
      now.deletedSince(source).forEach(deleted);
    }
    return replacing(replaced, result.map(segment -> segment.without(deleted.build().toArray())));
  }

  /** Adds the segment that {@link Segment#writeGraph} wrote. None of its keys may be here yet. */
  public VectorIndex<T> withSaved(DataInput in, LongFunction<IndexedVector<T>> pointOfKey)
      throws IOException {
    return replacing(List.of(), Optional.of(Segment.read(in, pointOfKey, attributes)));
  }

  private Optional<Segment<T>> segmentOf(List<Segment<T>> merged, List<IndexedVector<T>> added) {
    List<IndexedVector<T>> points = new ArrayList<>(added);
    merged.forEach(segment -> segment.points().forEach(points::add));
    points.sort(Comparator.comparingLong(IndexedVector::key));
    return points.isEmpty() ? Optional.empty() : Optional.of(new Segment<>(points, attributes));
  }

  private VectorIndex<T> replacing(List<Segment<T>> old, Optional<Segment<T>> replacement) {
    return withSegments(
        Stream.concat(segments.stream().filter(it -> !old.contains(it)), replacement.stream()));
  }

  private VectorIndex<T> withSegments(Stream<Segment<T>> all) {
    return new VectorIndex<>(
        dimensions,
        tieOrder,
        attributes,
        all.filter(it -> it.size() > 0).sorted(Comparator.comparingInt(it -> -it.size())).toList());
  }

  public List<Segment<T>> segments() {
    return segments;
  }

  /** Whether the largest segment could have a graph, and has none. */
  public boolean lacksGraph() {
    return !segments.isEmpty() && segments.getFirst().lacksGraph();
  }

  public int size() {
    return segments.stream().mapToInt(Segment::size).sum();
  }

  public int dimensions() {
    return dimensions;
  }

  public boolean contains(long key) {
    for (Segment<T> segment : segments) {
      if (segment.contains(key)) {
        return true;
      }
    }
    return false;
  }

  public @Nullable IndexedVector<T> get(long key) {
    for (Segment<T> segment : segments) {
      IndexedVector<T> point = segment.get(key);
      if (point != null) {
        return point;
      }
    }
    return null;
  }

  /** Every point, in no promised order. */
  public Stream<IndexedVector<T>> points() {
    return segments.stream().flatMap(Segment::points);
  }

  /** Returns the exact neighbours, nearest first. */
  public List<Neighbour<T>> search(float[] vector, KnnQuery<T> query) {
    return collect(vector, query, Segment::searchTree);
  }

  /**
   * Returns, on average, at least a share of the exact neighbours. The largest segment's recall
   * curves choose the beam for all. If it has no graph, the answer is exact.
   */
  public List<Neighbour<T>> search(float[] vector, KnnQuery<T> query, double recall) {
    if (recall == 1 || segments.isEmpty()) {
      return search(vector, query);
    }
    RecallAudit audit = segments.getFirst().audit(query);
    return audit == null
        ? collect(vector, query, Segment::searchSelective)
        : audit.search(
            recall, () -> search(vector, query), level -> searchGraphs(vector, query, level));
  }

  /** Searches the graphs at a beam level, and promises no recall. */
  public List<Neighbour<T>> searchGraphs(float[] vector, KnnQuery<T> query, int level) {
    return collect(vector, query, (segment, best) -> segment.searchGraph(best, level));
  }

  /**
   * Gives each query's answer from {@code search}, which should search this index. Queries run in
   * parallel, and near ones in a row, so that each finds its leaves in the processor's cache.
   */
  public List<List<Neighbour<T>>> searchEach(
      List<float[]> queries, Function<float[], List<Neighbour<T>>> search) {
    if (queries.size() == 1 || segments.isEmpty()) {
      return queries.stream().map(search).toList();
    }
    queries.forEach(this::requireFit);
    long[] order =
        IntStream.range(0, queries.size())
            .parallel()
            .mapToLong(i -> ScoredIndex.of(segments.getFirst().locality(queries.get(i)), i))
            .sorted()
            .toArray();
    List<List<Neighbour<T>>> answers =
        new ArrayList<>(Collections.nCopies(order.length, List.of()));
    // Whichever thread is free takes the next query, since those of one region are hard alike.
    AtomicInteger next = new AtomicInteger();
    IntStream.range(0, order.length)
        .parallel()
        .map(_ -> ScoredIndex.index(order[next.getAndIncrement()]))
        .forEach(i -> answers.set(i, search.apply(queries.get(i))));
    return answers;
  }

  /** Returns the exact neighbours by measuring every point. */
  public List<Neighbour<T>> scan(float[] vector, KnnQuery<T> query) {
    return collect(vector, query, Segment::scan);
  }

  private List<Neighbour<T>> collect(
      float[] vector, KnnQuery<T> query, BiConsumer<Segment<T>, TopKCollector<T>> route) {
    requireFit(vector);
    TopKCollector<T> best = new TopKCollector<>(vector, query, tieOrder, attributes);
    for (Segment<T> segment : segments) {
      route.accept(segment, best);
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
