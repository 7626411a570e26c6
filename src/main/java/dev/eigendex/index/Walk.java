package dev.eigendex.index;

import java.util.Arrays;

/** A best-first search along links, which one thread at a time may use again and again. */
final class Walk {
  /** Nodes whose links are followed at once, so that their cache misses overlap. */
  private static final int ABREAST = 2;

  private final Twins twins;
  private final Links links;
  private final Twins.Origin origin;

  /** A bit for each slot in the trail. */
  private final long[] seen;

  private int[] trail = new int[1024];
  private float[] squaredDistances = new float[trail.length];
  private int length;
  private int measured;

  /** The nearest so far, ranked by squared distance. The lowest bit marks those yet to follow. */
  private long[] beam = new long[0];

  private int size;

  /** No earlier rank is yet to follow. */
  private int next;

  Walk(Twins twins, Links links, int slots) {
    this.twins = twins;
    this.links = links;
    origin = twins.newOrigin();
    seen = new long[Math.ceilDiv(slots, Long.SIZE)];
  }

  Twins.Origin origin() {
    return origin;
  }

  /** Forgets the last walk. */
  void start(int... slots) {
    for (int i = 0; i < length; i++) {
      seen[trail[i] >>> 6] = 0;
    }
    length = 0;
    measured = 0;
    for (int slot : slots) {
      see(slot);
    }
  }

  /**
   * Walks on towards the origin. It follows the links of every twin that is among the {@code width}
   * nearest, and whose squared distance is within {@code stretch} times that of the {@code top}th.
   */
  void run(int top, float stretch, int width) {
    if (beam.length <= width) {
      beam = new long[width + 1];
    }
    size = 0;
    next = 0;
    float limit = Float.POSITIVE_INFINITY;
    int ranked = 0;
    do {
      twins.measure(origin, trail, squaredDistances, measured, length);
      measured = length;
      for (; ranked < length; ranked++) {
        if (squaredDistances[ranked] < limit) {
          insert(Ranked.of(squaredDistances[ranked], trail[ranked] << 1 | 1), width);
          if (size >= top) {
            limit = stretch * squaredDistance(top - 1);
          }
          if (size == width && squaredDistance(width - 1) < limit) {
            limit = squaredDistance(width - 1);
          }
        }
      }
    } while (followNearest(limit));
  }

  int size() {
    return size;
  }

  int slot(int rank) {
    return Ranked.index(beam[rank]) >>> 1;
  }

  float squaredDistance(int rank) {
    return Ranked.value(beam[rank]);
  }

  private void insert(long ranked, int width) {
    int rank = size;
    for (; rank > 0 && beam[rank - 1] > ranked; rank--) {
      beam[rank] = beam[rank - 1];
    }
    beam[rank] = ranked;
    size = Math.min(size + 1, width);
    next = Math.min(next, rank);
  }

  /** Returns false if there was none to follow. */
  private boolean followNearest(float limit) {
    int followed = 0;
    for (; followed < ABREAST && next < size && squaredDistance(next) <= limit; next++) {
      if ((beam[next] & 1) == 1) {
        beam[next]--;
        follow(slot(next));
        followed++;
      }
    }
    return followed > 0;
  }

  private void follow(int slot) {
    if (length + Links.MOST >= trail.length) {
      trail = Arrays.copyOf(trail, 2 * trail.length);
      squaredDistances = Arrays.copyOf(squaredDistances, trail.length);
    }
    for (int i = 0, count = links.count(slot); i < count; i++) {
      see(links.get(slot, i));
    }
  }

  /** Has no branch, since none could be predicted. */
  private void see(int slot) {
    long bits = seen[slot >>> 6];
    seen[slot >>> 6] = bits | 1L << slot;
    trail[length] = slot;
    length += (int) (~bits >>> slot) & 1;
  }
}
