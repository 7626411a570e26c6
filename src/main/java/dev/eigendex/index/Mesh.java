package dev.eigendex.index;

import dev.eigendex.simd.BlockScorer;
import dev.eigendex.simd.BoundingBoxes;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntConsumer;

/**
 * A graph that links each of a tree's points to near ones. The tree leads a query to its
 * neighbourhood, and a {@link Walk} over the byte codes finds nearly all its neighbours from there.
 * Equal points share one node, since a crowd of them would link only to each other.
 */
final class Mesh {
  /** How far beyond the last wanted neighbour a walk looks on each rung, in squared distance. */
  private static final float[] STRETCHES = {
    1.32f, 1.22f, 1.17f, 1.14f, 1.12f, 1.105f, 1.09f, 1.07f, 1.04f, 1
  };

  /** Where distances are all alike, a walk looks at no more than this many beyond those wanted. */
  private static final int WIDTH = 640;

  private static final int LEAST_TOP = 8;
  private static final int MOST_TOP = 256;
  private static final int STARTS = 16;

  /** Rounding is in no one direction, so it seldom moves a distance by this share of its error. */
  private static final double LIKELY_ERROR = 0.25;

  private static final int FLOATS_IN_A_CACHE_LINE = 16;

  private final Tree tree;
  private final float[][] vectors;
  private final int[] rows;
  private final Twins twins;
  private final Links links;
  private final Copies copies;

  /** The node that stands for each slot. */
  private final int[] nodes;

  private final Queue<Walk> idle = new ConcurrentLinkedQueue<>();

  static long bytes(int points, int dimensions) {
    return points * (dimensions + Integer.BYTES * (Links.MOST + 10L));
  }

  /** Calls {@code checkpoint} often, which may throw to stop the building. */
  Mesh(Tree tree, float[][] vectors, Runnable checkpoint) {
    this.tree = tree;
    this.vectors = vectors;
    rows = tree.cells().rows();
    twins = new Twins(tree.codes());
    links = new Links(rows.length);
    copies = new Copies(rows.length, slot -> vectors[rows[slot]]);
    nodes = new int[rows.length];
    Arrays.setAll(nodes, copies::add);
    new Weaver(twins, links, nodes).weave(checkpoint);
  }

  /**
   * Reports the rows that are likely to lie within the reach of {@code best}, and all that equal
   * its query. Returns false if so many are unwanted that the tree had better go on.
   */
  boolean search(Best<?> best, int rung, IntConsumer candidates) {
    report(copies.first(best.query()), candidates);
    float[] offset = tree.extent().offset(best.query(), BoundingBoxes.AXES);
    Walk spare = idle.poll();
    Walk walk = spare != null ? spare : new Walk(twins, links, rows.length);
    try {
      twins.move(walk.origin(), offset);
      walk.start(starts(offset));
      double margin = LIKELY_ERROR * tree.codes().error();
      for (int top = Math.clamp(best.wanted().top(), LEAST_TOP, MOST_TOP);
          top <= MOST_TOP;
          top *= 2) {
        walk.run(top, STRETCHES[rung], WIDTH + top);
        if (walk.size() < top) {
          return false;
        }
        prefetch(walk, Math.min(top, best.wanted().top()));
        for (int rank = 0;
            rank < walk.size() && Math.sqrt(walk.squaredDistance(rank)) <= best.reach() + margin;
            rank++) {
          report(walk.slot(rank), candidates);
        }
        if (best.reach() <= Math.sqrt(walk.squaredDistance(top - 1)) + margin) {
          return true;
        }
      }
      return false;
    } finally {
      idle.add(walk);
    }
  }

  /** Nodes spread through the query's block. */
  private int[] starts(float[] offset) {
    int from = tree.cells().home(Cells.sketch(offset)) * BlockScorer.BLOCK;
    int size = Math.min(BlockScorer.BLOCK, nodes.length - from);
    int[] starts = new int[STARTS];
    for (int i = 0; i < STARTS; i++) {
      starts[i] = nodes[from + i * size / STARTS];
    }
    return starts;
  }

  private void report(int node, IntConsumer candidates) {
    for (int slot = node; slot != Copies.NONE; slot = copies.next(slot)) {
      candidates.accept(rows[slot]);
    }
  }

  /** Reads the nearest points' floats side by side, so that their cache misses overlap. */
  private void prefetch(Walk walk, int count) {
    float sum = 0;
    for (int i = 0; i < tree.extent().dimensions(); i += FLOATS_IN_A_CACHE_LINE) {
      for (int rank = 0; rank < count; rank++) {
        sum += vectors[rows[walk.slot(rank)]][i];
      }
    }
    walk.origin().prefetched = (int) sum;
  }
}
