package dev.eigendex.index.graph;

import java.util.stream.IntStream;

/** The outgoing edges of each node, in one array. */
final class AdjacencyLists {
  static final int MAX_DEGREE = 31;

  /** Each list is its length and then its nodes. */
  private final int[] lists;

  AdjacencyLists(int size) {
    lists = new int[size * (1 + MAX_DEGREE)];
  }

  int degree(int node) {
    return lists[node * (1 + MAX_DEGREE)];
  }

  int get(int node, int index) {
    return lists[node * (1 + MAX_DEGREE) + 1 + index];
  }

  boolean has(int node, int other) {
    return IntStream.range(0, degree(node)).anyMatch(i -> get(node, i) == other);
  }

  void add(int node, int other) {
    int at = node * (1 + MAX_DEGREE);
    lists[at + ++lists[at]] = other;
  }

  void clear(int node) {
    lists[node * (1 + MAX_DEGREE)] = 0;
  }
}
