package dev.eigendex.client;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Message;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.MethodDescriptor;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes calls on a channel, each with a fresh deadline and a typed error.
 *
 * @param inline whether futures complete on the transport's thread. That saves a thread switch, but
 *     is safe only if no user's code follows them
 */
record Calls(Channel channel, Duration timeout, boolean inline) {
  Calls {
    if (timeout.isNegative()) {
      throw new CallException(Reason.INVALID_ARGUMENT, "a timeout must not be negative");
    }
  }

  static void requireWithin(long amount, long limit, String what) {
    if (amount > limit) {
      throw new CallException(
          Reason.LIMIT_EXCEEDED, amount + " " + what + " is past the limit of " + limit);
    }
  }

  static void requireSendable(Message request) {
    requireWithin(
        request.getSerializedSize(), EigendexClient.MAX_REQUEST_BYTES, "bytes in a request");
  }

  static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (ExecutionException e) {
      // A new exception, so that the stack trace shows the caller.
      CallException cause = CallException.of(Objects.requireNonNullElse(e.getCause(), e));
      throw new CallException(cause.reason(), String.valueOf(cause.getMessage()), cause);
    } catch (InterruptedException e) {
      future.cancel(false);
      throw CallException.of(e);
    }
  }

  Calls withTimeout(Duration timeout) {
    return new Calls(channel, timeout, inline);
  }

  Calls withInline(boolean inline) {
    return new Calls(channel, timeout, inline);
  }

  /** Cancelling the future cancels the call. */
  <Q extends Message, A, T> CompletableFuture<T> unary(
      MethodDescriptor<Q, A> method, Q request, Function<A, T> unwrap) {
    try {
      requireSendable(request);
    } catch (CallException e) {
      return CompletableFuture.failedFuture(e);
    }
    CallOptions options =
        timeout.isZero() ? CallOptions.DEFAULT : CallOptions.DEFAULT.withDeadlineAfter(timeout);
    ClientCall<Q, A> call =
        channel.newCall(method, inline ? options.withExecutor(Runnable::run) : options);
    CompletableFuture<T> reply =
        new CompletableFuture<>() {
          @Override
          public boolean cancel(boolean interrupt) {
            boolean cancelled = super.cancel(interrupt);
            call.cancel("cancelled by the caller", null);
            return cancelled;
          }
        };
    ClientCalls.asyncUnaryCall(
        call,
        request,
        new StreamObserver<>() {
          private @Nullable A answer;

          @Override
          public void onNext(A value) {
            answer = value;
          }

          @Override
          public void onError(Throwable error) {
            reply.completeExceptionally(CallException.of(error));
          }

          @Override
          public void onCompleted() {
            reply.complete(unwrap.apply(requireNonNull(answer)));
          }
        });
    return reply;
  }
}
