package dev.eigendex.server.rpc;

import dev.eigendex.Limits;
import dev.eigendex.client.CallException;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Reason;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** One call with a single request and reply, as the code that answers it sees it. */
final class Call<A> {
  private final ServerCallStreamObserver<A> replies;
  private final MemoryBudget.Lease lease = MemoryBudget.currentLease();
  private volatile boolean cancelled;
  private long replyBytes;

  Call(StreamObserver<A> replies) {
    this.replies = (ServerCallStreamObserver<A>) replies;
  }

  /** Answers from a bulkhead. A call that is cancelled or past its deadline gives up its place. */
  void answerOn(Bulkhead bulkhead, String gallery, Supplier<A> work) {
    send(submit(bulkhead, gallery, work));
  }

  /** Answers once something has happened, holding no thread until then. */
  void answerAfter(Supplier<CompletionStage<A>> work) {
    replies.setOnCancelHandler(() -> cancelled = true);
    try {
      send(work.get());
    } catch (RuntimeException e) {
      replies.onError(Errors.status(e));
    }
  }

  void stopIfCancelled() {
    if (cancelled) {
      throw cancellation();
    }
  }

  static CallException cancellation() {
    return new CallException(Reason.CANCELLED, "the call was cancelled");
  }

  /** Makes room for a part of the reply, or throws before the reply grows too large. */
  void reserve(long bytes) {
    replyBytes += bytes;
    Limits.require(replyBytes, EigendexClient.MAX_REPLY_BYTES, "bytes in a reply");
    lease.take(bytes);
  }

  private CompletableFuture<A> submit(Bulkhead bulkhead, String gallery, Supplier<A> work) {
    CompletableFuture<A> reply = new CompletableFuture<>();
    Runnable attempt =
        () -> {
          try {
            stopIfCancelled();
            reply.complete(work.get());
          } catch (RuntimeException | Error e) {
            reply.completeExceptionally(e);
          }
        };
    var task = new Bulkhead.Task(gallery, lease, false, attempt, reply::completeExceptionally);
    replies.setOnCancelHandler(
        () -> {
          cancelled = true;
          bulkhead.withdraw(task);
        });
    bulkhead.submit(task);
    return reply;
  }

  private void send(CompletionStage<A> answer) {
    var _ =
        answer.whenComplete(
            (reply, error) -> {
              if (error != null) {
                replies.onError(Errors.status(error));
              } else {
                replies.onNext(reply);
                replies.onCompleted();
              }
            });
  }
}
