package dev.eigendex.store;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** Makes the daemon threads of one executor, so that its owner can wait until all have ended. */
public final class OwnedThreads implements ThreadFactory {
  private final ThreadFactory factory;
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  public OwnedThreads(String name) {
    factory = Thread.ofPlatform().name("eigendex-" + name).daemon().factory();
  }

  @Override
  public Thread newThread(Runnable task) {
    threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
    Thread thread = factory.newThread(task);
    threads.add(thread);
    return thread;
  }

  /**
   * Shuts the executor down and waits for its tasks. Unlike {@link ExecutorService#close}, it
   * passes no interrupt on to them, which would close the files that Lucene is using.
   */
  public void stop(ExecutorService executor) {
    executor.shutdown();
    boolean interrupted = false;
    while (!executor.isTerminated() || threads.stream().anyMatch(Thread::isAlive)) {
      try {
        var _ = executor.awaitTermination(1, TimeUnit.DAYS);
        for (Thread thread : threads) {
          thread.join();
        }
      } catch (InterruptedException _) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
