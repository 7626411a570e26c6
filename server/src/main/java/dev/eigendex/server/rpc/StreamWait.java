package dev.eigendex.server.rpc;

import dev.eigendex.client.CallException;
import dev.eigendex.client.Reason;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Blocks a worker until a stream's caller has sent or read. It throws if the caller cancels, or
 * does neither for two minutes.
 */
final class StreamWait {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Semaphore changes = new Semaphore(0);
  private volatile boolean cancelled;

  void changed() {
    changes.release();
  }

  void cancel() {
    cancelled = true;
    changed();
  }

  void await(BooleanSupplier condition) {
    try {
      while (!cancelled && !condition.getAsBoolean()) {
        if (!changes.tryAcquire(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
          throw new CallException(
              Reason.DEADLINE_EXCEEDED,
              "the caller stalled for " + PATIENCE.toMinutes() + " minutes");
        }
      }
    } catch (InterruptedException _) {
      cancelled = true;
    }
    if (cancelled) {
      throw Call.cancellation();
    }
  }
}
