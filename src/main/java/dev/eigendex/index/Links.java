package dev.eigendex.index;

import java.util.stream.IntStream;

/** For each slot, a short list of other slots. */
final class Links {
  static final int MOST = 31;

  /** Each list is its length and then its slots. */
  private final int[] lists;

  Links(int size) {
    lists = new int[size * (1 + MOST)];
  }

  int count(int slot) {
    return lists[slot * (1 + MOST)];
  }

  int get(int slot, int index) {
    return lists[slot * (1 + MOST) + 1 + index];
  }

  boolean has(int slot, int other) {
    return IntStream.range(0, count(slot)).anyMatch(i -> get(slot, i) == other);
  }

  void add(int slot, int other) {
    int at = slot * (1 + MOST);
    lists[at + ++lists[at]] = other;
  }

  void clear(int slot) {
    lists[slot * (1 + MOST)] = 0;
  }
}
