package dev.eigendex.index;

import java.util.Arrays;

/** Links each node to near ones that lie in different directions, and links those back. */
final class Weaver {
  private static final int BEAM = 96;

  /** Leaves room for links back. */
  private static final int MOST_CHOSEN = 24;

  /** A link is needless if a shorter one ends this many times nearer to its end, in squares. */
  private static final float DETOUR = 1.2f;

  /** Recall on far queries, whose neighbours are outliers, rises with this up to about 10. */
  private static final int LEAST_INCOMING = 10;

  private final Twins twins;
  private final Links links;
  private final int[] nodes;
  private final Walk walk;
  private final Twins.Origin origin;

  /** The slots that a node might be linked to, nearest first. */
  private final int[] candidates = new int[BEAM];

  private final float[] fromNode = new float[BEAM];
  private final float[] fromChosen = new float[BEAM];

  /** Takes, for each slot, the first slot with the same vector. Only those are nodes. */
  Weaver(Twins twins, Links links, int[] nodes) {
    this.twins = twins;
    this.links = links;
    this.nodes = nodes;
    walk = new Walk(twins, links, nodes.length);
    origin = twins.newOrigin();
  }

  /**
   * Sweeps the slots at ever shorter steps. The early, sparse sweeps make the long links, and
   * within a sweep each node finds most of its neighbours in the cache, where the one before left
   * them.
   */
  void weave(Runnable checkpoint) {
    for (int step = Integer.highestOneBit(nodes.length); step > 0; step /= 2) {
      int previous = 0;
      for (int slot = step; slot < nodes.length; slot += 2 * step) {
        if (nodes[slot] == slot) {
          checkpoint.run();
          add(slot, previous);
          previous = slot;
        }
      }
    }
    adoptOrphans();
  }

  private void add(int node, int previous) {
    twins.move(walk.origin(), node);
    walk.start(previous, 0);
    walk.run(BEAM, 1, BEAM);
    for (int rank = 0; rank < walk.size(); rank++) {
      candidates[rank] = walk.slot(rank);
      fromNode[rank] = walk.squaredDistance(rank);
    }
    choose(node, walk.size());
    for (int i = 0; i < links.count(node); i++) {
      linkBack(links.get(node, i), node);
    }
  }

  private void linkBack(int node, int newcomer) {
    if (links.count(node) < Links.MOST) {
      links.add(node, newcomer);
      return;
    }
    long[] order = new long[Links.MOST + 1];
    for (int i = 0; i < order.length; i++) {
      candidates[i] = i < Links.MOST ? links.get(node, i) : newcomer;
    }
    twins.move(origin, node);
    twins.measure(origin, candidates, fromNode, 0, order.length);
    Arrays.setAll(order, i -> Ranked.of(fromNode[i], candidates[i]));
    Arrays.sort(order);
    for (int i = 0; i < order.length; i++) {
      candidates[i] = Ranked.index(order[i]);
      fromNode[i] = Ranked.value(order[i]);
    }
    choose(node, order.length);
  }

  /**
   * Links a node to the nearest candidate, strikes out those that this makes needless, and so on.
   */
  private void choose(int node, int count) {
    links.clear(node);
    for (int chosen = 0, end = count; chosen < Math.min(end, MOST_CHOSEN); chosen++) {
      links.add(node, candidates[chosen]);
      twins.move(origin, candidates[chosen]);
      twins.measure(origin, candidates, fromChosen, chosen + 1, end);
      int kept = chosen + 1;
      for (int i = kept; i < end; i++) {
        candidates[kept] = candidates[i];
        fromNode[kept] = fromNode[i];
        kept += DETOUR * fromChosen[i] < fromNode[i] ? 0 : 1;
      }
      end = kept;
    }
  }

  /** An outlier is needless to all its neighbours, but a walk must be able to come to it. */
  private void adoptOrphans() {
    int[] incoming = new int[nodes.length];
    for (int node = 0; node < nodes.length; node++) {
      for (int i = 0; i < links.count(node); i++) {
        incoming[links.get(node, i)]++;
      }
    }
    for (int node = 0; node < nodes.length; node++) {
      if (nodes[node] == node && incoming[node] < LEAST_INCOMING) {
        twins.move(walk.origin(), node);
        walk.start(node);
        walk.run(Links.MOST, 1, Links.MOST);
        for (int rank = 0; rank < walk.size() && incoming[node] < LEAST_INCOMING; rank++) {
          int near = walk.slot(rank);
          if (near != node && links.count(near) < Links.MOST && !links.has(near, node)) {
            links.add(near, node);
            incoming[node]++;
          }
        }
      }
    }
  }
}
