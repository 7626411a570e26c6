package dev.eigendex.opensearch.rest;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dev.failsafe.function.CheckedBiPredicate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Repeats an attempt with exponential back-off and jitter, until a time limit. */
public final class Retry {
  private Retry() {}

  /** Returns the first result that is done, or else the last. An exception ends the attempts. */
  public static <T> T until(Duration limit, Predicate<T> done, Supplier<T> attempt) {
    return run(limit, (result, error) -> error == null && !done.test(result), attempt);
  }

  /** Gives each attempt the items that the last one left, and returns any that remain. */
  public static <T> List<T> untilNoneLeft(
      Duration limit, List<T> items, UnaryOperator<List<T>> attempt) {
    AtomicReference<List<T>> left = new AtomicReference<>(items);
    return until(
        limit,
        List::isEmpty,
        () -> {
          left.set(attempt.apply(left.get()));
          return left.get();
        });
  }

  /** Repeats a request while its failure is transient, and throws the last. */
  static <T> T whileTransient(Duration limit, Supplier<T> request) {
    return run(
        limit,
        (_, error) -> error instanceof RequestFailure failure && failure.isTransient(),
        request);
  }

  /**
   * Waits through interrupts, as the embedded store does, so that a write is not left half done.
   */
  private static <T> T run(
      Duration limit, CheckedBiPredicate<T, Throwable> again, Supplier<T> attempt) {
    RetryPolicy<T> policy =
        RetryPolicy.<T>builder()
            .handleIf(again)
            .withBackoff(Duration.ofMillis(5), Duration.ofSeconds(1))
            .withJitter(0.3)
            .withMaxAttempts(-1)
            .withMaxDuration(limit)
            .build();
    try {
      return Failsafe.with(policy).get(attempt::get);
    } catch (FailsafeException e) {
      if (!(e.getCause() instanceof InterruptedException)) {
        throw e;
      }
      var _ = Thread.interrupted();
      try {
        return run(limit, again, attempt);
      } finally {
        Thread.currentThread().interrupt();
      }
    }
  }
}
