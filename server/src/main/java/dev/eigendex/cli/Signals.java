package dev.eigendex.cli;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Turns Ctrl-C and SIGTERM into an interrupt, so that a command ends by its usual way out. */
final class Signals {
  private volatile Duration grace = Duration.ofSeconds(5);

  /** Sets how long an interrupted command may take to tidy up. */
  void allow(Duration grace) {
    this.grace = grace;
  }

  int interrupting(IntSupplier command) {
    Thread thread = Thread.currentThread();
    CompletableFuture<Integer> status = new CompletableFuture<>();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(thread, status)));
    status.complete(command.getAsInt());
    return status.join();
  }

  private void stop(Thread thread, CompletableFuture<Integer> status) {
    if (status.isDone()) {
      return;
    }
    thread.interrupt();
    int ending =
        status.completeOnTimeout(Failures.FAILED, grace.toMillis(), TimeUnit.MILLISECONDS).join();
    // A server that drained has done its job. Otherwise the status stays that of the signal.
    if (ending == 0) {
      Runtime.getRuntime().halt(0);
    }
  }
}
