package dev.eigendex.index.kdtree;

import java.util.Arrays;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * For each key-value pair, the tree's slots that have it, in ascending order. A filter costs two
 * binary searches a pair to prepare, so nothing is cached for it.
 *
 * <p>Pairs are known only by a 32-bit hash. A collision adds slots to a filter and removes none, so
 * the caller checks the pairs of what it returns.
 */
public final class InvertedIndex {
  /** Sorted. Each is a pair's hash and then a slot. */
  private final long[] postings;

  private final int size;

  public InvertedIndex(KdTree tree, IntFunction<Map<String, String>> pairsOfRow) {
    size = tree.size();
    int[] slots = tree.slots();
    postings =
        IntStream.range(0, size)
            .boxed()
            .mapMultiToLong(
                (row, out) ->
                    pairsOfRow
                        .apply(row)
                        .forEach((key, value) -> out.accept(prefix(key, value) | slots[row])))
            .toArray();
    Arrays.parallelSort(postings);
  }

  /** The slots that have all of some pairs, of which there must be at least one. */
  public SlotFilter matching(Map<String, String> pairs) {
    SlotFilter.Postings[] lists = new SlotFilter.Postings[pairs.size()];
    int count = 0;
    for (Map.Entry<String, String> pair : pairs.entrySet()) {
      long prefix = prefix(pair.getKey(), pair.getValue());
      lists[count++] =
          new SlotFilter.Postings(postings, prefix, ceiling(prefix), ceiling(prefix | size));
    }
    return new SlotFilter(lists, size);
  }

  private int ceiling(long posting) {
    return new SlotFilter.Postings(postings, posting, 0, postings.length).seek(0);
  }

  private static long prefix(String key, String value) {
    return (long) (key.hashCode() * 0x9E3779B1 + value.hashCode()) << Integer.SIZE;
  }
}
