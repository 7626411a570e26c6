package dev.eigendex.index;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;

/**
 * Steers one kind of search down the quicker of two routes, each of which proves the recall on its
 * own {@link Ladder}. The tree goes first, so that no mesh is built for a few searches.
 */
public final class Pilot {
  /** One search in so many takes the slower route, in case that has changed. */
  private static final int SECOND_LOOK = 256;

  private final Ladder tree;
  private final Ladder mesh;

  public Pilot(double recall) {
    this(recall, System::nanoTime);
  }

  Pilot(double recall, LongSupplier clock) {
    tree = new Ladder(recall, clock);
    mesh = new Ladder(recall, clock);
  }

  boolean prefersMesh() {
    if (!tree.isSettled()) {
      return false;
    }
    boolean secondLook = ThreadLocalRandom.current().nextInt(SECOND_LOOK) == 0;
    return !mesh.isSettled() || (mesh.pace() < tree.pace()) != secondLook;
  }

  Ladder tree() {
    return tree;
  }

  Ladder mesh() {
    return mesh;
  }
}
