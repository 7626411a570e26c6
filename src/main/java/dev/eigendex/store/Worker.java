package dev.eigendex.store;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.lucene.util.IORunnable;
import org.apache.lucene.util.IOSupplier;

/**
 * Runs tasks one at a time on a thread of its own. It stands in for a lock around Lucene, which
 * must never be interrupted, as a caller's thread may be.
 */
public final class Worker implements AutoCloseable {
  private final OwnedThreads owned;
  private final ThreadPoolExecutor thread;

  public Worker(String name) {
    owned = new OwnedThreads(name);
    thread = new ThreadPoolExecutor(0, 1, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), owned);
  }

  public <T> CompletableFuture<T> submit(IOSupplier<T> task) {
    try {
      return CompletableFuture.supplyAsync(() -> StorageErrors.translating(task), thread);
    } catch (RejectedExecutionException e) {
      throw StorageErrors.closed();
    }
  }

  public <T> T call(IOSupplier<T> task) {
    return await(submit(task));
  }

  public void run(IORunnable task) {
    var _ =
        call(
            () -> {
              task.run();
              return true;
            });
  }

  /** Waits through interrupts, and throws what the task threw. */
  public static <T> T await(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Refuses new tasks, and waits for those it has. */
  @Override
  public void close() {
    owned.stop(thread);
  }
}
