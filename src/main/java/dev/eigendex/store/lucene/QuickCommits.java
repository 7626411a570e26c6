package dev.eigendex.store.lucene;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FilterDirectory;
import org.apache.lucene.store.NRTCachingDirectory;
import org.apache.lucene.util.IOUtils;

/** A writer's view of a directory, which makes small commits cheaper and no less durable. */
final class QuickCommits extends FilterDirectory {
  static final double SMALL_SEGMENT_MB = 4;
  private static final double CACHE_MB = 16;

  private final Executor syncers;

  /**
   * A small segment stays in memory until its commit, so the dozen files that it is packed from
   * never touch the disk. Drop the view with its writer: closing it would close the directory.
   */
  static Directory over(Directory directory, Executor syncers) {
    return new NRTCachingDirectory(
        new QuickCommits(directory, syncers), SMALL_SEGMENT_MB, CACHE_MB);
  }

  private QuickCommits(Directory directory, Executor syncers) {
    super(directory);
    this.syncers = syncers;
  }

  /** Files that are synced at once share the file system's journal write and the disk's flush. */
  @Override
  public void sync(Collection<String> names) throws IOException {
    if (names.size() <= 1) {
      in.sync(names);
      return;
    }
    try {
      CompletableFuture.allOf(names.stream().map(this::startSync).toArray(CompletableFuture[]::new))
          .join();
    } catch (CompletionException e) {
      throw IOUtils.rethrowAlways(
          e.getCause() instanceof UncheckedIOException failed ? failed.getCause() : e.getCause());
    }
  }

  private CompletableFuture<Void> startSync(String name) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            in.sync(List.of(name));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        syncers);
  }
}
