package dev.eigendex.store.lucene;

import dev.eigendex.store.OwnedThreads;
import dev.eigendex.store.StorageErrors;
import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.ConcurrentMergeScheduler;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.IndexNotFoundException;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexWriterConfig.OpenMode;
import org.apache.lucene.index.ReaderManager;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IORunnable;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The Lucene index of entries, which is the gallery's truth. One thread writes; readers see only
 * commits that succeeded.
 */
final class EntryIndex implements Closeable {
  static final String ID = "id";
  static final String WRITE = "write";
  static final String ENTRY = "entry";
  static final String MASTER = "master";

  private final Directory directory;
  private final ReaderManager readers;
  private final OwnedThreads syncThreads = new OwnedThreads("sync");
  private final ExecutorService syncers = Executors.newCachedThreadPool(syncThreads);

  /** Opened by the first write, so that reading changes no file and works on a full disk. */
  private @Nullable IndexWriter writer;

  /** Whether a commit failed, and so may be on the disk without the readers knowing. */
  private boolean doubtful;

  static void create(Directory directory, Manifest manifest) throws IOException {
    try (IndexWriter first = new IndexWriter(directory, config().setOpenMode(OpenMode.CREATE))) {
      first.setLiveCommitData(manifest.toMap().entrySet());
    }
  }

  EntryIndex(Directory directory) throws IOException {
    this.directory = directory;
    try {
      readers = new ReaderManager(directory);
    } catch (IndexNotFoundException
        | NoSuchFileException
        | IndexFormatTooNewException
        | IndexFormatTooOldException e) {
      // The gallery's format version has been checked, so even a strange version is damage.
      throw StorageErrors.damaged(String.valueOf(e.getMessage()), e);
    }
  }

  EntryReader reader() throws IOException {
    return new EntryReader(readers.acquire());
  }

  /** False before the first write and after a failure, until {@link #openWriter}. */
  boolean writable() {
    return writer != null && writer.isOpen();
  }

  /** Starts from the latest commit, which may be one that was reported to have failed. */
  void openWriter() throws IOException {
    abandonWriter();
    writer =
        new IndexWriter(
            QuickCommits.over(directory, syncers), config().setOpenMode(OpenMode.APPEND));
  }

  /** Lets readers see a commit that was reported to have failed, if it reached the disk. */
  void settle() throws IOException {
    if (doubtful) {
      readers.maybeRefreshBlocking();
      doubtful = false;
    }
  }

  void put(Stored stored, byte[] master, boolean replaces) throws IOException {
    String id = stored.entry().id();
    List<Field> document =
        List.of(
            new StringField(ID, id, Field.Store.NO),
            new NumericDocValuesField(WRITE, stored.write()),
            new BinaryDocValuesField(ENTRY, new BytesRef(stored.encode())),
            new BinaryDocValuesField(MASTER, new BytesRef(master)));
    writer().updateDocument(replaces ? new Term(ID, id) : null, document);
  }

  void delete(String id) throws IOException {
    writer().deleteDocuments(new Term(ID, id));
  }

  /** Commits what {@code changes} does. After a failure nothing of it can reach a later commit. */
  void commit(Manifest manifest, IORunnable changes) throws IOException {
    try {
      changes.run();
      // One file is quicker to sync than several, but packing it writes everything twice.
      writer()
          .getConfig()
          .setUseCompoundFile(writer().ramBytesUsed() < QuickCommits.SMALL_SEGMENT_MB * 1e6);
      writer().setLiveCommitData(manifest.toMap().entrySet());
      writer().commit();
      readers.maybeRefreshBlocking();
    } catch (IOException | RuntimeException | Error e) {
      doubtful = true;
      abandonWriter();
      // Lucene reports the failure of a merge to the next caller as an illegal state.
      if (e instanceof IllegalStateException) {
        throw StorageErrors.translate(e);
      }
      throw e;
    }
  }

  /** Rewrites every segment that holds a deleted document. */
  void mergeDeletesAway() throws IOException {
    while (writer().hasDeletions()) {
      // A merge already running keeps the documents deleted since it began.
      ((ConcurrentMergeScheduler) writer().getConfig().getMergeScheduler()).sync();
      writer().forceMergeDeletes();
    }
  }

  /** Reads the commit point again, which an open reader never does. */
  void verifyCommit() throws IOException {
    SegmentInfos.readLatestCommit(directory);
  }

  void abandonWriter() {
    if (writer != null) {
      IOUtils.closeWhileHandlingException(writer::rollback);
      writer = null;
    }
  }

  private IndexWriter writer() {
    if (writer == null) {
      throw new IllegalStateException("the writer is not open");
    }
    return writer;
  }

  private static IndexWriterConfig config() {
    return new IndexWriterConfig(null)
        .setRAMBufferSizeMB(64)
        .setMergePolicy(new TieredMergePolicy().setForceMergeDeletesPctAllowed(0))
        .setMergeScheduler(
            new ConcurrentMergeScheduler() {
              @Override
              protected void handleMergeException(Throwable error) {
                System.getLogger("dev.eigendex")
                    .log(
                        Level.WARNING,
                        "Merging stored entries failed, and will be tried again: {0}",
                        StorageErrors.translate(error).getMessage());
              }
            });
  }

  @Override
  public void close() throws IOException {
    // Every write is committed already; the writer's last commit only keeps finished merges.
    IOUtils.closeWhileHandlingException(writer);
    syncThreads.stop(syncers);
    IOUtils.close(readers, directory);
  }
}
