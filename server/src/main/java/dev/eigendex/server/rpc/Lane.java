package dev.eigendex.server.rpc;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Threads with a bounded queue, for one kind of work, so that no kind starves another. They are
 * never interrupted, because Lucene closes a file when its reader is.
 */
final class Lane {
  private final String work;
  private final ThreadPoolExecutor pool;

  Lane(String work, int threads, int queue) {
    this.work = work;
    pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(queue),
            Thread.ofPlatform().daemon().name("eigendex-" + work + "-", 1).factory());
    pool.allowCoreThreadTimeOut(true);
  }

  /** Queues a task, or throws {@code OVERLOADED}. */
  void submit(Runnable task) {
    try {
      pool.execute(task);
    } catch (RejectedExecutionException _) {
      throw pool.isShutdown()
          ? Errors.stopping()
          : Errors.overloaded("too many " + work + " are waiting");
    }
  }

  void withdraw(Runnable task) {
    pool.remove(task);
  }

  /** Lets the tasks under way and in the queue finish, and takes no more. */
  void close() {
    pool.shutdown();
  }
}
