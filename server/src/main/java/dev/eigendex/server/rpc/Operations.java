package dev.eigendex.server.rpc;

import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Reindex;
import dev.eigendex.client.CallException;
import dev.eigendex.client.Reason;
import dev.eigendex.v1.CancelOperationRequest;
import dev.eigendex.v1.CancelOperationResponse;
import dev.eigendex.v1.GetOperationRequest;
import dev.eigendex.v1.GetOperationResponse;
import dev.eigendex.v1.LearnRequest;
import dev.eigendex.v1.LearnResponse;
import dev.eigendex.v1.Operation;
import dev.eigendex.v1.PurgeRequest;
import dev.eigendex.v1.PurgeResponse;
import dev.eigendex.v1.ReindexRequest;
import dev.eigendex.v1.ReindexResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** The calls that start re-learns, and the record of those that were started. */
final class Operations {
  private static final int MOST_RUNNING = 256;
  private static final int MOST_FINISHED = 1000;
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  private final Galleries galleries;
  private final Semaphore room = new Semaphore(MOST_RUNNING);
  private final Map<String, Running> running = new HashMap<>();

  /** Oldest first. */
  private final LinkedHashMap<String, Operation> finished = new LinkedHashMap<>();

  /** A re-learn whose {@code answerable} completes when its waiters should be answered. */
  private record Running(Operation named, Reindex work, CompletableFuture<Boolean> answerable) {
    Operation now() {
      return named.toBuilder().setProgress(Replies.progress(work.progress())).build();
    }
  }

  Operations(Galleries galleries) {
    this.galleries = galleries;
  }

  ReindexResponse reindex(ReindexRequest request) {
    Operation started =
        start(
            request.getGallery(),
            gallery ->
                gallery.reindex(Requests.settings(request.getSettings(), gallery.settings())));
    return ReindexResponse.newBuilder().setOperation(started).build();
  }

  LearnResponse learn(LearnRequest request) {
    return LearnResponse.newBuilder()
        .setOperation(start(request.getGallery(), Gallery::learn))
        .build();
  }

  PurgeResponse purge(PurgeRequest request) {
    return PurgeResponse.newBuilder()
        .setOperation(start(request.getGallery(), Gallery::purge))
        .build();
  }

  CompletionStage<GetOperationResponse> get(GetOperationRequest request) {
    Operation before = find(request.getGallery(), request.getId());
    long seconds = Math.clamp(request.getWait().getSeconds(), 0, LONGEST_WAIT.toSeconds());
    long nanos =
        Math.min(
            LONGEST_WAIT.toNanos(),
            Duration.ofSeconds(seconds, request.getWait().getNanos()).toNanos());
    return runningNow(before.getId())
        .map(
            operation ->
                operation.answerable().copy().completeOnTimeout(false, nanos, TimeUnit.NANOSECONDS))
        .orElseGet(() -> CompletableFuture.completedFuture(true))
        .thenApply(
            _ ->
                GetOperationResponse.newBuilder()
                    .setOperation(latest(before.getId()).orElse(before))
                    .build());
  }

  CancelOperationResponse cancel(CancelOperationRequest request) {
    Operation operation = find(request.getGallery(), request.getId());
    runningNow(operation.getId()).ifPresent(found -> found.work().cancel());
    return CancelOperationResponse.newBuilder().setOperation(operation).build();
  }

  /** Answers everyone who waits, so that they do not hold up a stopping server. */
  void wakeWaiters() {
    List<Running> all;
    synchronized (this) {
      all = List.copyOf(running.values());
    }
    all.forEach(operation -> operation.answerable().complete(false));
  }

  private Operation start(String gallery, Function<Gallery, Reindex> starter) {
    if (!room.tryAcquire()) {
      throw Errors.overloaded("too many re-learns are waiting");
    }
    Reindex work;
    try {
      work = starter.apply(galleries.get(gallery));
    } catch (RuntimeException | Error e) {
      room.release();
      throw e;
    }
    Operation named =
        Operation.newBuilder().setId(UUID.randomUUID().toString()).setGallery(gallery).build();
    Running operation = new Running(named, work, new CompletableFuture<>());
    synchronized (this) {
      running.put(named.getId(), operation);
    }
    var _ =
        work.completion()
            .thenApply(generation -> operation.now().toBuilder().setGeneration(generation))
            .exceptionally(error -> operation.now().toBuilder().setFailure(Errors.failure(error)))
            .thenAccept(result -> finish(operation, result.build()));
    return operation.now();
  }

  private void finish(Running operation, Operation result) {
    synchronized (this) {
      running.remove(result.getId());
      finished.put(result.getId(), result);
      if (finished.size() > MOST_FINISHED) {
        finished.pollFirstEntry();
      }
    }
    room.release();
    operation.answerable().complete(true);
  }

  private Operation find(String gallery, String id) {
    return latest(id)
        .filter(operation -> operation.getGallery().equals(gallery))
        .orElseThrow(
            () ->
                new CallException(
                    Reason.OPERATION_NOT_FOUND,
                    "gallery "
                        + gallery
                        + " has no operation "
                        + id
                        + " since the server started"));
  }

  private synchronized Optional<Operation> latest(String id) {
    return runningNow(id).map(Running::now).or(() -> Optional.ofNullable(finished.get(id)));
  }

  private synchronized Optional<Running> runningNow(String id) {
    return Optional.ofNullable(running.get(id));
  }
}
