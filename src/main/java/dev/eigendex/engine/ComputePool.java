package dev.eigendex.engine;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.store.Worker;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where the parallel work of a set of galleries runs. A parallel stream stays in the fork-join pool
 * that it starts from, so choosing the pool here bounds every stage of the work.
 */
final class ComputePool {
  private final @Nullable ForkJoinPool callers;
  private final int backgroundThreads;
  private final Semaphore background = new Semaphore(1);

  /** Without a pool of the caller's, batches use the common pool. */
  ComputePool(@Nullable ForkJoinPool callers, double cpuShare) {
    this.callers = callers;
    backgroundThreads = Math.max(1, (int) (cpuShare * Runtime.getRuntime().availableProcessors()));
  }

  /** Runs work that a caller is waiting for. */
  <T> T call(Supplier<T> work) {
    return callers == null ? work.get() : callIn(callers, work);
  }

  /** A single item stays on the caller's thread, since handing it over would cost more. */
  <T> T call(List<?> batch, Supplier<T> work) {
    return batch.size() <= 1 ? work.get() : call(work);
  }

  /** Runs a re-learn that no search waits for: one at a time, and on a share of the cores. */
  <T> T callInBackground(Job job, Supplier<T> work) {
    awaitTurn(job);
    try (ForkJoinPool own = callers == null ? new ForkJoinPool(backgroundThreads) : null) {
      return own == null ? call(work) : callIn(own, work);
    } finally {
      background.release();
    }
  }

  private static <T> T callIn(ForkJoinPool pool, Supplier<T> work) {
    if (pool.equals(ForkJoinTask.getPool())) {
      return work.get();
    }
    try {
      // As a plain task, which a worker that waits on some other future will not pick up.
      return Worker.await(
          CompletableFuture.supplyAsync(work, task -> pool.execute(ForkJoinTask.adapt(task))));
    } catch (RejectedExecutionException e) {
      throw new EigendexException(Reason.CLOSED, "the galleries' pool has been shut down", e);
    }
  }

  private void awaitTurn(Job job) {
    try {
      while (!background.tryAcquire(50, TimeUnit.MILLISECONDS)) {
        job.checkCancelled();
      }
    } catch (InterruptedException e) {
      throw new AssertionError("workers are never interrupted", e);
    }
  }
}
