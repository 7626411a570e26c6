package dev.eigendex.server.rpc;

import com.google.protobuf.ByteString;
import dev.eigendex.Galleries;
import dev.eigendex.v1.BackupRequest;
import dev.eigendex.v1.BackupResponse;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Sends a backup as the library writes it, no faster than the caller reads. */
final class BackupStream extends OutputStream {
  private static final int CHUNK_BYTES = 1 << 20;

  private final ServerCallStreamObserver<BackupResponse> chunks;
  private final StreamWait caller = new StreamWait();

  private BackupStream(StreamObserver<BackupResponse> chunks) {
    this.chunks = (ServerCallStreamObserver<BackupResponse>) chunks;
    this.chunks.setOnReadyHandler(caller::changed);
    this.chunks.setOnCancelHandler(caller::cancel);
  }

  static void start(
      Galleries galleries,
      Bulkhead bulkhead,
      BackupRequest request,
      StreamObserver<BackupResponse> chunks) {
    BackupStream stream = new BackupStream(chunks);
    bulkhead.submit(
        new Bulkhead.Task(
            Bulkhead.SHARED,
            MemoryBudget.currentLease(),
            true,
            () -> stream.send(galleries, request.getGallery()),
            refusal -> chunks.onError(Errors.status(refusal))));
  }

  private void send(Galleries galleries, String name) {
    try {
      OutputStream out = new BufferedOutputStream(this, CHUNK_BYTES);
      galleries.get(name).backup(out);
      out.flush();
      chunks.onCompleted();
    } catch (IOException | RuntimeException | Error e) {
      chunks.onError(Errors.status(e));
    }
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    for (int sent = 0; sent < length; sent += CHUNK_BYTES) {
      caller.await(chunks::isReady);
      ByteString chunk =
          ByteString.copyFrom(bytes, offset + sent, Math.min(CHUNK_BYTES, length - sent));
      chunks.onNext(BackupResponse.newBuilder().setData(chunk).build());
    }
  }
}
