package dev.eigendex.engine;

import dev.eigendex.store.Worker;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The share of the CPU that all the galleries of a data directory re-learn on, one at a time. */
final class Background {
  private final Semaphore turn = new Semaphore(1);
  private final int threads;

  Background(double cpuShare) {
    threads = Math.max(1, (int) (cpuShare * Runtime.getRuntime().availableProcessors()));
  }

  /** Parallel streams stay in the pool they start from, so this bounds every stage of the work. */
  void run(Job job, Runnable work) {
    awaitTurn(job);
    try (ForkJoinPool pool = new ForkJoinPool(threads)) {
      Worker.await(CompletableFuture.runAsync(work, pool));
    } finally {
      turn.release();
    }
  }

  private void awaitTurn(Job job) {
    try {
      while (!turn.tryAcquire(50, TimeUnit.MILLISECONDS)) {
        job.checkCancelled();
      }
    } catch (InterruptedException e) {
      throw new AssertionError("workers are never interrupted", e);
    }
  }
}
