package dev.eigendex.client;

import com.google.protobuf.UnsafeByteOperations;
import dev.eigendex.v1.BackupRequest;
import dev.eigendex.v1.BackupResponse;
import dev.eigendex.v1.EigendexServiceGrpc;
import dev.eigendex.v1.GalleryStatus;
import dev.eigendex.v1.RestoreRequest;
import dev.eigendex.v1.RestoreResponse;
import io.grpc.Channel;
import io.grpc.StatusException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Streams one gallery's backups from and to a server. */
record Backups(Channel channel, String gallery) {
  private static final int CHUNK_BYTES = 256 << 10;

  void save(Path file) {
    try {
      // A temporary file is readable by its owner only.
      Path partial =
          Files.createTempFile(file.toAbsolutePath().resolveSibling(""), ".backup", ".partial");
      try {
        try (FileChannel out = FileChannel.open(partial, StandardOpenOption.WRITE)) {
          download(Channels.newOutputStream(out));
          out.force(true);
        }
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      throw CallException.ofFile(Reason.STORAGE_FAILURE, "write", file, e);
    }
  }

  GalleryStatus load(Path file, boolean replace) {
    try (InputStream in = Files.newInputStream(file)) {
      return upload(in, replace);
    } catch (IOException e) {
      throw CallException.ofFile(Reason.STORAGE_FAILURE, "read", file, e);
    }
  }

  void download(OutputStream out) throws IOException {
    var call =
        EigendexServiceGrpc.newBlockingV2Stub(channel)
            .backup(BackupRequest.newBuilder().setGallery(gallery).build());
    try {
      for (BackupResponse chunk = call.read(); chunk != null; chunk = call.read()) {
        chunk.getData().writeTo(out);
      }
    } catch (StatusException | InterruptedException e) {
      throw CallException.of(e);
    } finally {
      call.cancel("the backup was abandoned", null);
    }
  }

  GalleryStatus upload(InputStream in, boolean replace) throws IOException {
    var call = EigendexServiceGrpc.newBlockingV2Stub(channel).restore();
    try {
      RestoreRequest.Builder next =
          RestoreRequest.newBuilder().setGallery(gallery).setReplace(replace);
      boolean open;
      do {
        next.setData(UnsafeByteOperations.unsafeWrap(in.readNBytes(CHUNK_BYTES)));
        open = call.write(next.build());
      } while (open && !next.getData().isEmpty());
      call.halfClose();
      RestoreResponse reply = call.read();
      // Only the end of the call says whether it succeeded.
      call.read();
      return reply.getStatus();
    } catch (StatusException | InterruptedException e) {
      throw CallException.of(e);
    } finally {
      call.cancel("the restore was abandoned", null);
    }
  }
}
