package dev.eigendex.server.rpc;

import java.util.concurrent.CompletableFuture;

/**
 * Keeps the transport's thread awake for a reply that is about to come. Waking it again would add a
 * tenth to a quick search.
 */
final class Vigil {
  private static final long LONGEST_NANOS = 500_000;
  private static final boolean CORE_TO_SPARE = Runtime.getRuntime().availableProcessors() > 1;

  private final Lane lane;
  private volatile boolean lastWasQuick;

  Vigil(Lane lane) {
    this.lane = lane;
  }

  /** Returns at once, unless the work is alone in its lane and the one before it was quick. */
  void keep(CompletableFuture<?> work) {
    long end = System.nanoTime() + LONGEST_NANOS;
    if (CORE_TO_SPARE && lastWasQuick && lane.runsOneTask()) {
      while (!work.isDone() && end - System.nanoTime() > 0) {
        Thread.onSpinWait();
      }
    }
    lastWasQuick = false;
    var _ = work.thenRun(() -> lastWasQuick = end - System.nanoTime() > 0);
  }
}
