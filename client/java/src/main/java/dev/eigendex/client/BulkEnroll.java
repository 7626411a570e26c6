package dev.eigendex.client;

import dev.eigendex.v1.EigendexServiceGrpc;
import dev.eigendex.v1.EnrollStreamRequest;
import dev.eigendex.v1.EnrollStreamResponse;
import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.Failure;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.StreamObserver;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One enrollment stream, which sends no further ahead of its results than a fixed window. */
final class BulkEnroll<T> {
  private static final int WINDOW_ITEMS = 8192;
  private static final long WINDOW_BYTES = 32 << 20;

  /** A source that awaits its turn to be reported. One with a failure was never sent. */
  private record Pending<T>(T source, int bytes, @Nullable Failure failure) {}

  /** A result from the server, or the end of the call. */
  private record Event(@Nullable EnrollStreamResponse result, @Nullable Throwable error) {}

  private final ClientCall<EnrollStreamRequest, EnrollStreamResponse> call;
  private final String gallery;
  private final Function<T, Enrollment> read;
  private final BiConsumer<T, EnrollStreamResponse> report;
  private final Queue<Pending<T>> window = new ArrayDeque<>();
  private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
  private long windowBytes;
  private long reported;

  BulkEnroll(
      Channel channel,
      String gallery,
      Function<T, Enrollment> read,
      BiConsumer<T, EnrollStreamResponse> report) {
    this.call = channel.newCall(EigendexServiceGrpc.getEnrollStreamMethod(), CallOptions.DEFAULT);
    this.gallery = gallery;
    this.read = read;
    this.report = report;
  }

  void run(Iterable<T> sources) {
    StreamObserver<EnrollStreamRequest> requests =
        ClientCalls.asyncBidiStreamingCall(call, new Listener());
    try {
      for (T source : sources) {
        send(source, requests);
        while (!window.isEmpty() && (isFull() || !events.isEmpty())) {
          reportNext();
        }
      }
      requests.onCompleted();
      while (!window.isEmpty()) {
        reportNext();
      }
      // The last event is the end of the call.
      nextEvent();
    } catch (RuntimeException e) {
      call.cancel("the enrollment was abandoned", null);
      throw e;
    }
  }

  private void send(T source, StreamObserver<EnrollStreamRequest> requests) {
    EnrollStreamRequest request;
    try {
      request =
          EnrollStreamRequest.newBuilder()
              .setGallery(gallery)
              .setEnrollment(Validation.checked(read.apply(source)))
              .build();
      Calls.requireSendable(request);
    } catch (CallException e) {
      window.add(new Pending<>(source, 0, e.toFailure()));
      return;
    }
    window.add(new Pending<>(source, request.getSerializedSize(), null));
    windowBytes += request.getSerializedSize();
    requests.onNext(request);
  }

  private boolean isFull() {
    return window.size() >= WINDOW_ITEMS || windowBytes >= WINDOW_BYTES;
  }

  private void reportNext() {
    Pending<T> oldest = window.remove();
    windowBytes -= oldest.bytes();
    EnrollStreamResponse.Builder result;
    if (oldest.failure() != null) {
      result = EnrollStreamResponse.newBuilder().setFailure(oldest.failure());
    } else {
      result =
          nextEvent()
              .orElseThrow(() -> new CallException(Reason.INTERNAL, "the server left out a result"))
              .toBuilder();
    }
    report.accept(oldest.source(), result.setIndex(reported++).build());
  }

  /** Waits for a result or the end of the call, and throws if the call failed. */
  private Optional<EnrollStreamResponse> nextEvent() {
    try {
      Event event = events.take();
      if (event.error() != null) {
        throw CallException.of(event.error());
      }
      return Optional.ofNullable(event.result());
    } catch (InterruptedException e) {
      throw CallException.of(e);
    }
  }

  private final class Listener implements StreamObserver<EnrollStreamResponse> {
    @Override
    public void onNext(EnrollStreamResponse result) {
      events.add(new Event(result, null));
    }

    @Override
    public void onError(Throwable error) {
      events.add(new Event(null, error));
    }

    @Override
    public void onCompleted() {
      events.add(new Event(null, null));
    }
  }
}
