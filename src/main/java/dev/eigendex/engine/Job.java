package dev.eigendex.engine;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Reindex;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.Worker;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** A re-learn as its caller and as its work see it. Cancelling never interrupts a thread. */
final class Job implements Reindex, Monitor {
  final CompletableFuture<Long> result = new CompletableFuture<>();
  private volatile Progress progress = new Progress(Stage.WAITING, 0, 0);
  private volatile boolean cancelled;

  @Override
  public Progress progress() {
    return progress;
  }

  @Override
  public void cancel() {
    cancelled = true;
  }

  @Override
  public CompletionStage<Long> completion() {
    return result.minimalCompletionStage();
  }

  @Override
  public long await() {
    return Worker.await(result);
  }

  @Override
  public void report(Stage stage, long done, long total) {
    checkCancelled();
    progress = new Progress(stage, done, total);
  }

  void checkCancelled() {
    if (cancelled) {
      throw new EigendexException(Reason.CANCELLED, "the re-learn was cancelled");
    }
  }

  void succeed(long generation) {
    progress = new Progress(Stage.DONE, 0, 0);
    result.complete(generation);
  }
}
