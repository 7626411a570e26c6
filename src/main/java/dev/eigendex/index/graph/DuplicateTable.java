package dev.eigendex.index.graph;

import java.util.Arrays;
import java.util.function.IntFunction;

/** Finds the slots that hold a given vector. The first that was added stands for the others. */
final class DuplicateTable {
  static final int NONE = -1;

  private final IntFunction<float[]> vectors;

  /** An open-addressing hash table of first slots. */
  private final int[] table;

  /** The hash of each slot's vector, which saves fetching those that differ. */
  private final int[] hashes;

  private final int[] next;

  DuplicateTable(int slots, IntFunction<float[]> vectors) {
    this.vectors = vectors;
    table = new int[2 * slots];
    hashes = new int[slots];
    next = new int[slots];
    Arrays.fill(table, NONE);
    Arrays.fill(next, NONE);
  }

  /** Returns the first slot with the same vector, which may be this one. */
  int add(int slot) {
    float[] vector = vectors.apply(slot);
    hashes[slot] = Arrays.hashCode(vector);
    int place = place(vector, hashes[slot]);
    if (table[place] == NONE) {
      table[place] = slot;
    } else {
      next[slot] = next[table[place]];
      next[table[place]] = slot;
    }
    return table[place];
  }

  int first(float[] vector) {
    return table[place(vector, Arrays.hashCode(vector))];
  }

  int next(int slot) {
    return next[slot];
  }

  private int place(float[] vector, int hash) {
    long scrambled = (hash * 0x9E3779B97F4A7C15L) >>> 32;
    int place = (int) ((scrambled * table.length) >>> 32);
    while (table[place] != NONE
        && !(hashes[table[place]] == hash && Arrays.equals(vector, vectors.apply(table[place])))) {
      place = (place + 1) % table.length;
    }
    return place;
  }
}
