package dev.eigendex.server.rpc;

import java.util.LinkedHashSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Threads with a bounded queue, for one kind of work, so that no kind starves another. They are
 * never interrupted, because Lucene closes a file when its reader is.
 */
final class Lane {
  private final String work;
  private final int mostRunning;
  private final int mostWaiting;

  /** Unlike a fixed pool, it reuses the thread that ran last, whose caches are still warm. */
  private final ExecutorService threads;

  private final LinkedHashSet<Runnable> waiting = new LinkedHashSet<>();
  private int running;

  Lane(String work, int mostRunning, int mostWaiting) {
    this.work = work;
    this.mostRunning = mostRunning;
    this.mostWaiting = mostWaiting;
    threads =
        Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("eigendex-" + work + "-", 1).factory());
  }

  /** Runs or queues a task, or throws {@code OVERLOADED}. */
  synchronized void submit(Runnable task) {
    if (threads.isShutdown()) {
      throw Errors.stopping();
    } else if (running < mostRunning) {
      threads.execute(() -> runFrom(task));
      running++;
    } else if (waiting.size() < mostWaiting) {
      waiting.add(task);
    } else {
      throw Errors.overloaded("too many " + work + " are waiting");
    }
  }

  synchronized void withdraw(Runnable task) {
    waiting.remove(task);
  }

  /** Lets the tasks under way and in the queue finish, and takes no more. */
  synchronized void close() {
    threads.shutdown();
  }

  private void runFrom(Runnable first) {
    for (Runnable task = first; task != null; task = next()) {
      try {
        task.run();
      } catch (RuntimeException | Error e) {
        Errors.log(e);
      }
    }
  }

  private synchronized @Nullable Runnable next() {
    if (waiting.isEmpty()) {
      running--;
      return null;
    }
    return waiting.removeFirst();
  }
}
