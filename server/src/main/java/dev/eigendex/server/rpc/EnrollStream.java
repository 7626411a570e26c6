package dev.eigendex.server.rpc;

import static java.util.Objects.requireNonNull;

import dev.eigendex.Enrolled;
import dev.eigendex.Galleries;
import dev.eigendex.Outcome;
import dev.eigendex.client.CallException;
import dev.eigendex.v1.EnrollStreamRequest;
import dev.eigendex.v1.EnrollStreamResponse;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One stream of enrollments. Whatever arrives during a commit forms the next batch, so a fast
 * caller shares commits and a slow one never waits for a batch to fill.
 */
final class EnrollStream implements StreamObserver<EnrollStreamRequest> {
  private static final int BATCH_ITEMS = 4096;
  private static final long BATCH_BYTES = 8 << 20;

  private final Galleries galleries;
  private final Bulkhead bulkhead;
  private final Set<EnrollStream> open;
  private final ServerCallStreamObserver<EnrollStreamResponse> results;
  private final MemoryBudget.Lease lease = MemoryBudget.currentLease();

  private List<EnrollStreamRequest> waiting = new ArrayList<>();
  private long waitingBytes;
  private @Nullable String gallery;
  private long answered;
  private boolean asked;
  private boolean committing;
  private boolean inputEnded;
  private @Nullable CallException endedBy;
  private boolean closed;

  /** Starts to read, and stays in {@code open} until the call is over. */
  static EnrollStream start(
      Galleries galleries,
      Bulkhead bulkhead,
      Set<EnrollStream> open,
      StreamObserver<EnrollStreamResponse> results) {
    EnrollStream stream = new EnrollStream(galleries, bulkhead, open, results);
    open.add(stream);
    stream.results.disableAutoRequest();
    stream.results.setOnReadyHandler(stream::advance);
    stream.results.setOnCancelHandler(stream::abandon);
    stream.advance();
    return stream;
  }

  private EnrollStream(
      Galleries galleries,
      Bulkhead bulkhead,
      Set<EnrollStream> open,
      StreamObserver<EnrollStreamResponse> results) {
    this.galleries = galleries;
    this.bulkhead = bulkhead;
    this.open = open;
    this.results = (ServerCallStreamObserver<EnrollStreamResponse>) results;
  }

  @Override
  public synchronized void onNext(EnrollStreamRequest request) {
    asked = false;
    if (inputEnded || closed) {
      return;
    }
    if (gallery == null) {
      gallery = request.getGallery();
    } else if (!request.getGallery().isEmpty() && !request.getGallery().equals(gallery)) {
      endInput(Errors.invalid("a stream must keep to one gallery"));
      return;
    }
    waiting.add(request);
    waitingBytes += request.getSerializedSize();
    advance();
  }

  @Override
  public void onCompleted() {
    endInput(null);
  }

  @Override
  public void onError(Throwable cancellation) {
    abandon();
  }

  /** Reads no more, answers what was read, and then ends the call with an error or without. */
  synchronized void endInput(@Nullable CallException error) {
    if (!inputEnded) {
      inputEnded = true;
      endedBy = error;
      advance();
    }
  }

  private synchronized void advance() {
    if (closed) {
      return;
    }
    if (!committing && waiting.isEmpty() && inputEnded) {
      close(endedBy);
      return;
    }
    // A caller that takes no results gets no more commits, and soon no more reads.
    if (!committing && !waiting.isEmpty() && results.isReady()) {
      startCommit();
    }
    if (!asked && !inputEnded && !closed && hasRoom()) {
      asked = true;
      results.request(1);
    }
  }

  private boolean hasRoom() {
    return lease.isTight()
        ? waiting.isEmpty() && !committing
        : waiting.size() < BATCH_ITEMS && waitingBytes < BATCH_BYTES;
  }

  private void startCommit() {
    String name = requireNonNull(gallery);
    List<EnrollStreamRequest> batch = waiting;
    waiting = new ArrayList<>();
    waitingBytes = 0;
    committing = true;
    bulkhead.submit(new Bulkhead.Task(name, lease, true, () -> commit(name, batch), this::close));
  }

  private void commit(String name, List<EnrollStreamRequest> batch) {
    try {
      if (open.contains(this)) {
        var outcomes =
            PartialBatch.run(
                batch,
                request -> Requests.enrollment(request.getEnrollment()),
                galleries.get(name)::enroll);
        batch.forEach(_ -> lease.releaseMessage());
        answer(outcomes);
      }
    } catch (RuntimeException | Error e) {
      close(e);
    }
  }

  private void answer(List<Outcome<Enrolled>> outcomes) {
    for (Outcome<Enrolled> outcome : outcomes) {
      var result = EnrollStreamResponse.newBuilder();
      send(
          switch (outcome) {
            case Outcome.Success<Enrolled>(var enrolled) ->
                result.setEnrolled(Replies.enrolled(enrolled));
            case Outcome.Failure<Enrolled>(var error) -> result.setFailure(Errors.failure(error));
          });
    }
    synchronized (this) {
      committing = false;
      advance();
    }
  }

  private synchronized void send(EnrollStreamResponse.Builder result) {
    if (!closed) {
      results.onNext(result.setIndex(answered++).build());
    }
  }

  private synchronized void close(@Nullable Throwable error) {
    if (closed) {
      return;
    }
    abandon();
    if (error == null) {
      results.onCompleted();
    } else {
      results.onError(Errors.status(error));
    }
  }

  private synchronized void abandon() {
    closed = true;
    open.remove(this);
  }
}
