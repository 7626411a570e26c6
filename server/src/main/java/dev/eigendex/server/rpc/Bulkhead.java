package dev.eigendex.server.rpc;

import dev.eigendex.client.CallException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Threads for one kind of work, with a bounded queue for each gallery, so that no kind and no
 * gallery starves another. The threads are never interrupted, because Lucene closes a file when its
 * reader is.
 */
final class Bulkhead {
  /** Stands for the gallery of work that has none, or that all galleries queue for together. */
  static final String SHARED = "";

  /** So many galleries can each have all their threads at once. Any other still gets one. */
  private static final int BUSY_GALLERIES = 4;

  private static final ScheduledThreadPoolExecutor CLOCK =
      new ScheduledThreadPoolExecutor(
          1, Thread.ofPlatform().daemon().name("eigendex-queue-clock").factory());

  static {
    CLOCK.setRemoveOnCancelPolicy(true);
  }

  /**
   * Work that is either run or refused, unless it is withdrawn first.
   *
   * @param lease the memory that its call holds
   * @param streams whether it is a stream's, which waits without limit: a few long backups must not
   *     make the next one fail
   */
  record Task(
      String gallery,
      MemoryBudget.Lease lease,
      boolean streams,
      Runnable work,
      Consumer<CallException> refuse) {}

  private record Place(Future<?> expiry, double memory) {}

  /** One gallery's part of the bulkhead, which exists while it has a thread. */
  private static final class Queue {
    final LinkedHashMap<Task, Place> waiting = new LinkedHashMap<>();
    double memory;
    int running;

    boolean remove(Task task) {
      Place place = waiting.remove(task);
      if (place != null) {
        place.expiry.cancel(false);
        memory -= place.memory;
      }
      return place != null;
    }

    Task take() {
      Task first = waiting.firstEntry().getKey();
      remove(first);
      return first;
    }
  }

  private final String work;
  private final boolean perGallery;
  private final int mostRunning;
  private final int mostWaiting;
  private final Duration longestWait;

  /** Unlike a fixed pool, it reuses the thread that ran last, whose caches are still warm. */
  private final ExecutorService threads;

  private final Map<String, Queue> queues = new HashMap<>();
  private int running;

  /** The limits hold for each gallery. */
  static Bulkhead perGallery(String work, int mostRunning, int mostWaiting, Duration longestWait) {
    return new Bulkhead(work, true, mostRunning, mostWaiting, longestWait);
  }

  /** The limits hold for all galleries together. */
  static Bulkhead shared(String work, int mostRunning, int mostWaiting, Duration longestWait) {
    return new Bulkhead(work, false, mostRunning, mostWaiting, longestWait);
  }

  private Bulkhead(
      String work, boolean perGallery, int mostRunning, int mostWaiting, Duration longestWait) {
    this.work = work;
    this.perGallery = perGallery;
    this.mostRunning = mostRunning;
    this.mostWaiting = mostWaiting;
    this.longestWait = longestWait;
    threads =
        Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("eigendex-" + work + "-", 1).factory());
  }

  void submit(Task task) {
    try {
      admit(task);
    } catch (CallException refusal) {
      task.refuse.accept(refusal);
    }
  }

  /** Returns whether the task was still waiting. */
  synchronized boolean withdraw(Task task) {
    Queue queue = queues.get(queueName(task));
    return queue != null && queue.remove(task);
  }

  /** Lets the tasks under way and in the queues finish, and takes no more. */
  synchronized void close() {
    threads.shutdown();
  }

  private String queueName(Task task) {
    return perGallery ? task.gallery : SHARED;
  }

  private synchronized void admit(Task task) {
    if (threads.isShutdown()) {
      throw Errors.stopping();
    }
    Queue queue = queues.computeIfAbsent(queueName(task), _ -> new Queue());
    if (queue.running == 0
        || (queue.running < mostRunning && running < BUSY_GALLERIES * mostRunning)) {
      if (queue.waiting.isEmpty()) {
        start(queue, task);
        return;
      }
      start(queue, queue.take());
    }
    if (queue.waiting.size() >= mostWaiting || queue.memory > 0.5) {
      throw Errors.overloaded("too many " + work + " are waiting");
    }
    var expiry = CLOCK.schedule(() -> expire(task), longestWait.toNanos(), TimeUnit.NANOSECONDS);
    Place place = new Place(expiry, task.lease.share());
    queue.waiting.put(task, place);
    queue.memory += place.memory;
  }

  private void start(Queue queue, Task first) {
    threads.execute(
        () -> {
          for (Task task = first; task != null; task = next(queueName(first), queue)) {
            try {
              task.work.run();
            } catch (RuntimeException | Error e) {
              Errors.log(e);
            }
          }
        });
    queue.running++;
    running++;
  }

  private synchronized @Nullable Task next(String name, Queue queue) {
    if (!queue.waiting.isEmpty()) {
      return queue.take();
    }
    running--;
    if (--queue.running == 0) {
      queues.remove(name);
    }
    return null;
  }

  private void expire(Task task) {
    if (!task.streams && withdraw(task)) {
      task.refuse.accept(Errors.overloaded("the call waited too long for a thread"));
    }
  }
}
