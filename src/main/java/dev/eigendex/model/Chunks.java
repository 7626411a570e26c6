package dev.eigendex.model;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Shares a list among threads, in chunks that suit matrix products and fit the cache. */
final class Chunks {
  private static final int SMALLEST = 4;
  private static final int LARGEST = 96;

  private Chunks() {}

  static <T, R> List<R> map(List<T> items, Function<List<T>, List<R>> step) {
    if (items.size() <= SMALLEST) {
      return step.apply(items);
    }
    int size = Math.clamp(items.size() / (4L * SMALLEST) * SMALLEST, SMALLEST, LARGEST);
    return IntStream.range(0, Math.ceilDiv(items.size(), size))
        .parallel()
        .mapToObj(i -> step.apply(items.subList(i * size, Math.min(items.size(), (i + 1) * size))))
        .flatMap(List::stream)
        .toList();
  }
}
