package dev.eigendex.index.kdtree;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;

/** The intersection of some lists of an {@link InvertedIndex}, evaluated only where it is read. */
public final class SlotFilter {
  /** A range of sorted postings, each of which is the prefix plus a slot. */
  @SuppressWarnings("ArrayRecordComponent") // A view, which is never compared.
  record Postings(long[] all, long prefix, int from, int to) {
    int size() {
      return to - from;
    }

    int slot(int position) {
      return (int) all[position];
    }

    /** The first position whose slot is at least the given one. */
    int seek(int slot) {
      int low = from;
      for (int high = to; low < high; ) {
        int middle = (low + high) >>> 1;
        if (all[middle] < prefix + slot) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }

    boolean contains(int slot) {
      return Arrays.binarySearch(all, from, to, prefix + slot) >= 0;
    }

    BitSet window(int first, int length) {
      long[] bits = new long[Math.ceilDiv(length, Long.SIZE)];
      for (int at = seek(first); at < to && slot(at) < first + length; at++) {
        bits[(slot(at) - first) >>> 6] |= 1L << (slot(at) - first);
      }
      return BitSet.valueOf(bits);
    }
  }

  /** The shortest first. */
  private final Postings[] lists;

  private final int slots;

  SlotFilter(Postings[] lists, int slots) {
    Arrays.sort(lists, Comparator.comparingInt(Postings::size));
    this.lists = lists;
    this.slots = slots;
  }

  /** An upper bound on the number of slots that pass. */
  public int maxCount() {
    return lists[0].size();
  }

  /** The share of the slots that pass, if the pairs are independent. */
  public double selectivity() {
    double share = 1;
    for (Postings list : lists) {
      share *= (double) list.size() / slots;
    }
    return share;
  }

  public boolean test(int slot) {
    return passesFrom(0, slot);
  }

  /** The slots that pass, in ascending order. */
  public int[] toArray() {
    int[] passing = new int[maxCount()];
    int count = 0;
    for (int at = lists[0].from(); at < lists[0].to(); at++) {
      passing[count] = lists[0].slot(at);
      count += passesFrom(1, passing[count]) ? 1 : 0;
    }
    return Arrays.copyOf(passing, count);
  }

  /** Bit i says whether slot {@code first + i} passes. */
  BitSet window(int first, int length) {
    BitSet passing = lists[0].window(first, length);
    for (int i = 1; i < lists.length && !passing.isEmpty(); i++) {
      passing.and(lists[i].window(first, length));
    }
    return passing;
  }

  private boolean passesFrom(int list, int slot) {
    return list == lists.length || (lists[list].contains(slot) && passesFrom(list + 1, slot));
  }
}
