package dev.eigendex.store.lucene;

import dev.eigendex.EigendexException;
import dev.eigendex.Entry;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.index.VectorIndex;
import dev.eigendex.model.Model;
import dev.eigendex.store.DigestIndex;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.StorageErrors;
import dev.eigendex.store.Worker;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the entries on disk, the catalog and the published projections in step. All changes pass
 * through one thread, and the writes that queue up during a commit share the next.
 */
final class Ledger implements Closeable {
  /** The entries and their projections at one moment. */
  record Moment(EntryReader reader, List<Stored> entries, Projected projected)
      implements Closeable {
    @Override
    public void close() throws IOException {
      reader.close();
    }
  }

  /** A change must throw, if at all, before it has touched the transaction. */
  private record Write<T>(Function<Transaction, T> change, CompletableFuture<T> result) {
    /** Returns what acknowledges the write. */
    Runnable apply(Transaction transaction) {
      try {
        T value = change.apply(transaction);
        return () -> result.complete(value);
      } catch (RuntimeException e) {
        return () -> result.completeExceptionally(e);
      }
    }
  }

  private final EntryIndex index;
  private final Catalog catalog = new Catalog();
  private final Worker worker = new Worker("writer");
  private final BlockingQueue<Write<?>> queue = new LinkedBlockingQueue<>();
  private volatile Projected published;

  /** Passed from each transaction that commits to the next. */
  private @Nullable DigestIndex byDigest;

  /** Loads the entries, and the saved generation if it is usable. */
  Ledger(EntryIndex index, ProjectionIndex saved) throws IOException {
    this.index = index;
    try (EntryReader reader = index.reader()) {
      reader.verifyIds();
      reader.forEach(row -> catalog.put(row.stored()));
      Manifest truth = reader.manifest();
      Projected caughtUp = resume(saved, truth, reader);
      published =
          new Projected(
              truth.with(caughtUp.manifest().generation()), caughtUp.model(), caughtUp.index());
    }
  }

  private Projected resume(ProjectionIndex saved, Manifest truth, EntryReader reader)
      throws IOException {
    Generation generation = truth.generation();
    Projected loaded = generation.learnedAt() == null ? null : saved.load(truth, catalog);
    try {
      if (loaded != null) {
        return loaded.catchUp(reader, catalog, Monitor.NONE);
      }
    } catch (EigendexException e) {
      if (e.reason() != EigendexException.Reason.DAMAGED_DATA) {
        throw e;
      }
    }
    // This reads no picture, so a damaged one can be deleted. Until then, learning names it.
    return Projected.of(
        truth.with(Generation.unlearned(generation.number(), generation.settings())),
        Model.learn(generation.settings(), List.of(), () -> {}),
        catalog.all().stream()
            .map(stored -> new IndexedVector<>(stored.write(), stored.entry(), new float[0]))
            .sorted(Comparator.comparingLong(IndexedVector::key))
            .toList());
  }

  Projected published() {
    return published;
  }

  Catalog catalog() {
    return catalog;
  }

  EntryReader reader() throws IOException {
    return index.reader();
  }

  Moment moment() {
    return worker.call(
        () -> {
          reconcile();
          return new Moment(index.reader(), List.copyOf(catalog.all()), published);
        });
  }

  <T> T write(Function<Transaction, T> change) {
    Write<T> write = new Write<>(change, new CompletableFuture<>());
    queue.add(write);
    var _ = worker.submit(this::commitQueue);
    return Worker.await(write.result());
  }

  private int commitQueue() {
    List<Write<?>> writes = new ArrayList<>();
    if (queue.drainTo(writes) == 0) {
      return 0;
    }
    try {
      StorageErrors.translating(() -> commit(writes)).forEach(Runnable::run);
    } catch (RuntimeException | Error e) {
      writes.forEach(write -> write.result().completeExceptionally(e));
    }
    return writes.size();
  }

  private List<Runnable> commit(List<Write<?>> writes) throws IOException {
    prepareToWrite();
    try (EntryReader reader = index.reader()) {
      Transaction transaction = new Transaction(catalog, reader, published, byDigest);
      byDigest = null;
      List<Runnable> acknowledgements = new ArrayList<>();
      writes.forEach(write -> acknowledgements.add(write.apply(transaction)));
      published = transaction.commit(index);
      byDigest = transaction.byDigest();
      return acknowledgements;
    }
  }

  /** Gives a new generation the last writes, and switches to it in one commit. */
  void publish(Projected next) {
    worker.run(
        () -> {
          prepareToWrite();
          try (EntryReader reader = index.reader()) {
            Projected complete =
                next.manifest().lastWrite() == published.manifest().lastWrite()
                    ? next
                    : next.catchUp(reader, catalog, Monitor.NONE);
            index.commit(complete.manifest(), () -> {});
            published = complete;
          }
        });
  }

  /** Changes how the published projections are indexed, between two commits. */
  void updateIndex(UnaryOperator<VectorIndex<Entry>> change) {
    worker.run(() -> published = published.with(change.apply(published.index())));
  }

  void expunge() {
    worker.run(
        () -> {
          prepareToWrite();
          index.commit(published.manifest(), index::mergeDeletesAway);
        });
  }

  void verifyCommit() {
    worker.run(index::verifyCommit);
  }

  private void prepareToWrite() throws IOException {
    if (!index.writable()) {
      index.openWriter();
    }
    reconcile();
  }

  /**
   * A commit can reach the disk and still be reported as failed. Its writes are then taken up,
   * whole, and committed again to be sure that they last.
   */
  private void reconcile() throws IOException {
    index.settle();
    try (EntryReader reader = index.reader()) {
      if (reader.manifest().lastWrite() == published.manifest().lastWrite()) {
        return;
      }
      catalog.advanceTo(reader.manifest().lastWrite());
      Set<String> gone = new HashSet<>();
      catalog.all().forEach(stored -> gone.add(stored.entry().id()));
      reader.forEach(
          row -> {
            Stored stored = row.stored();
            gone.remove(stored.entry().id());
            if (catalog.written(stored.write()) == null) {
              catalog.put(stored);
            }
          });
      gone.forEach(catalog::remove);
      Projected caughtUp = published.catchUp(reader, catalog, Monitor.NONE);
      if (!index.writable()) {
        index.openWriter();
      }
      index.commit(caughtUp.manifest(), () -> {});
      published = caughtUp;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      worker.run(index::close);
    } finally {
      worker.close();
    }
  }
}
