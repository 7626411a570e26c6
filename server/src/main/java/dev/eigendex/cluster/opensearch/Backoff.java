package dev.eigendex.cluster.opensearch;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Pauses that grow, and vary so that servers do not retry in step, until patience runs out. */
public final class Backoff {
  private static final long LONGEST_PAUSE_MILLIS = 1000;

  private final long deadline;
  private long millis = 10;

  public Backoff(Duration patience) {
    deadline = System.nanoTime() + patience.toNanos();
  }

  /** Returns false, at once, if it is too late for another try. */
  public boolean pause() {
    if (System.nanoTime() - deadline >= 0) {
      return false;
    }
    Uninterruptibles.sleepUninterruptibly(
        Duration.ofMillis(ThreadLocalRandom.current().nextLong(millis / 2, millis + 1)));
    millis = Math.min(LONGEST_PAUSE_MILLIS, 2 * millis);
    return true;
  }
}
