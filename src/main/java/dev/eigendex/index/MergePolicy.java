package dev.eigendex.index;

import java.util.List;

/**
 * Size-tiered merging, which keeps the number of segments logarithmic. A write merges only small
 * segments. The others are <i>sealed</i>: only a background merge replaces them.
 *
 * <p>Every list of segments here has the largest first.
 */
final class MergePolicy {
  /** Bounds the points that a write indexes again to about 4/3 of this. */
  static final int MAX_UNSEALED_SIZE = 16_384;

  /** A segment is merged with all smaller ones unless it is this many times their size. */
  private static final int GROWTH = 4;

  private static final double MAX_DELETED_SHARE = 0.2;

  private MergePolicy() {}

  /** The segments that a write merges with the points that it adds. */
  static <T> List<Segment<T>> onWrite(List<Segment<T>> segments, int added) {
    return tier(segments.stream().filter(segment -> !isSealed(segment)).toList(), added);
  }

  /** The segments to merge next in the background, or one that only needs a graph, or none. */
  static <T> List<Segment<T>> inBackground(List<Segment<T>> segments, boolean withGraphs) {
    List<Segment<T>> merged = tier(segments.stream().filter(MergePolicy::isSealed).toList(), 0);
    for (Segment<T> segment : segments) {
      if (merged.contains(segment)) {
        return merged;
      }
      if (withGraphs && segment.lacksGraph()) {
        return List.of(segment);
      }
    }
    return List.of();
  }

  static boolean hasManyDeletions(Segment<?> segment) {
    return segment.size() < (1 - MAX_DELETED_SHARE) * segment.rows();
  }

  private static boolean isSealed(Segment<?> segment) {
    return segment.rows() > MAX_UNSEALED_SIZE || segment.hasGraph();
  }

  private static <T> List<Segment<T>> tier(List<Segment<T>> segments, long added) {
    int first = segments.size();
    long smaller = added;
    for (int i = segments.size() - 1; i >= 0; i--) {
      Segment<T> segment = segments.get(i);
      if (segment.size() <= GROWTH * smaller || hasManyDeletions(segment)) {
        first = i;
      }
      smaller += segment.size();
    }
    return segments.subList(first, segments.size());
  }
}
