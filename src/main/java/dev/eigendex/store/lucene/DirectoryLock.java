package dev.eigendex.store.lucene;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.Lock;
import org.apache.lucene.store.LockObtainFailedException;
import org.apache.lucene.util.IOUtils;

/** Admits one writer to a data directory. The operating system frees it if that writer dies. */
final class DirectoryLock implements Closeable {
  private final Lock lock;

  /** Apart from the lock, since on POSIX merely reading a locked file can release it. */
  private final Path holder;

  DirectoryLock(Path root) throws IOException {
    holder = root.resolve("eigendex.holder");
    try (Directory directory = FSDirectory.open(root)) {
      lock = directory.obtainLock("eigendex.lock");
    } catch (LockObtainFailedException e) {
      throw new EigendexException(
          Reason.DIRECTORY_LOCKED, "the data directory " + root + " is held by " + holder(), e);
    }
    describe("another program");
  }

  void describe(String description) {
    try {
      Files.writeString(holder, description + " (process " + ProcessHandle.current().pid() + ")");
    } catch (IOException _) {
      // Only a courtesy, and a gallery must open on a full disk.
    }
  }

  private String holder() {
    try {
      String description = Files.readString(holder);
      return description.isEmpty() ? "another program" : description;
    } catch (IOException _) {
      return "another program";
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.deleteFilesIgnoringExceptions(holder);
    lock.close();
  }
}
