package dev.eigendex.server.rpc;

import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.v1.RestoreRequest;
import dev.eigendex.v1.RestoreResponse;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.io.InputStream;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Feeds an uploaded backup to the library, asking for each chunk only once the last is taken. */
final class RestoreStream implements StreamObserver<RestoreRequest> {
  private final Galleries galleries;
  private final Bulkhead bulkhead;
  private final ServerCallStreamObserver<RestoreResponse> reply;
  private final MemoryBudget.Lease lease = MemoryBudget.currentLease();
  private final Queue<RestoreRequest> chunks = new ConcurrentLinkedQueue<>();
  private final StreamWait caller = new StreamWait();
  private boolean started;
  private volatile boolean ended;

  RestoreStream(Galleries galleries, Bulkhead bulkhead, StreamObserver<RestoreResponse> reply) {
    this.galleries = galleries;
    this.bulkhead = bulkhead;
    this.reply = (ServerCallStreamObserver<RestoreResponse>) reply;
    this.reply.disableAutoRequest();
    this.reply.setOnCancelHandler(caller::cancel);
    this.reply.request(1);
  }

  @Override
  public void onNext(RestoreRequest chunk) {
    chunks.add(chunk);
    caller.changed();
    if (!started) {
      started = true;
      bulkhead.submit(
          new Bulkhead.Task(
              Bulkhead.SHARED,
              lease,
              true,
              () -> restore(chunk),
              refusal -> reply.onError(Errors.status(refusal))));
    }
  }

  @Override
  public void onCompleted() {
    ended = true;
    caller.changed();
    if (!started) {
      reply.onError(Errors.status(Errors.invalid("a restore must name a gallery")));
    }
  }

  @Override
  public void onError(Throwable cancellation) {
    caller.cancel();
  }

  private void restore(RestoreRequest first) {
    String name = first.getGallery();
    try {
      Gallery gallery =
          galleries.restore(name, new Upload(name, first.getReplace()), first.getReplace());
      reply.onNext(
          RestoreResponse.newBuilder().setStatus(Replies.status(name, gallery.status())).build());
      reply.onCompleted();
    } catch (RuntimeException | Error e) {
      reply.onError(Errors.status(e));
    }
  }

  private final class Upload extends InputStream {
    private InputStream current = nullInputStream();
    private final String gallery;
    private final boolean replace;

    Upload(String gallery, boolean replace) {
      this.gallery = gallery;
      this.replace = replace;
    }

    @Override
    public int read() throws IOException {
      return fill() ? current.read() : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      return length == 0 ? 0 : fill() ? current.read(into, offset, length) : -1;
    }

    private boolean fill() throws IOException {
      while (current.available() == 0) {
        caller.await(() -> ended || !chunks.isEmpty());
        RestoreRequest chunk = chunks.poll();
        if (chunk == null) {
          return false;
        }
        boolean otherGallery = !chunk.getGallery().isEmpty() && !chunk.getGallery().equals(gallery);
        if (otherGallery || (chunk.getReplace() && !replace)) {
          throw Errors.invalid(
              "a restore must keep to the gallery and replace of its first message");
        }
        current = chunk.getData().newInput();
        lease.releaseMessage();
        reply.request(1);
      }
      return true;
    }
  }
}
