package dev.eigendex.client;

import dev.eigendex.v1.CancelOperationRequest;
import dev.eigendex.v1.CancelOperationResponse;
import dev.eigendex.v1.EigendexServiceGrpc;
import dev.eigendex.v1.GetOperationRequest;
import dev.eigendex.v1.GetOperationResponse;
import dev.eigendex.v1.Operation;
import dev.eigendex.v1.Progress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A re-learn running on a server. It goes on whether or not anyone waits for it. */
public final class RemoteOperation {
  private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(200);
  private static final Duration LONG_POLL = Duration.ofSeconds(10);

  private final Calls calls;
  private final String gallery;
  private final String id;

  RemoteOperation(Calls calls, Operation started) {
    this.calls = calls.withInline(false);
    this.gallery = started.getGallery();
    this.id = started.getId();
  }

  public String id() {
    return id;
  }

  /** Returns the operation as it is now. */
  public Operation poll() {
    return Calls.await(get(Duration.ZERO));
  }

  /** Waits for the new generation and returns its number, or throws what stopped it. */
  public long await() {
    return await(progress -> {});
  }

  /** Like {@link #await()}, reporting a few times a second on the calling thread. */
  public long await(Consumer<Progress> report) {
    Operation now;
    do {
      now = Calls.await(get(PROGRESS_INTERVAL));
      report.accept(now.getProgress());
    } while (isRunning(now));
    return generation(now);
  }

  /** Completes with the new generation's number once it serves. */
  public CompletableFuture<Long> completion() {
    return get(LONG_POLL)
        .thenCompose(
            now ->
                isRunning(now) ? completion() : CompletableFuture.completedFuture(generation(now)));
  }

  /** Asks the work to stop. It then fails as {@code CANCELLED}, unless it had already switched. */
  public void cancel() {
    Calls.await(
        calls.unary(
            EigendexServiceGrpc.getCancelOperationMethod(),
            CancelOperationRequest.newBuilder().setGallery(gallery).setId(id).build(),
            CancelOperationResponse::getOperation));
  }

  private CompletableFuture<Operation> get(Duration wait) {
    var request = GetOperationRequest.newBuilder().setGallery(gallery).setId(id);
    request.getWaitBuilder().setSeconds(wait.toSeconds()).setNanos(wait.toNanosPart());
    Calls patient =
        calls.timeout().isZero() ? calls : calls.withTimeout(calls.timeout().plus(wait));
    return patient.unary(
        EigendexServiceGrpc.getGetOperationMethod(),
        request.build(),
        GetOperationResponse::getOperation);
  }

  private static boolean isRunning(Operation operation) {
    return operation.getResultCase() == Operation.ResultCase.RESULT_NOT_SET;
  }

  private static long generation(Operation finished) {
    if (finished.hasFailure()) {
      throw CallException.of(finished.getFailure());
    }
    return finished.getGeneration();
  }
}
