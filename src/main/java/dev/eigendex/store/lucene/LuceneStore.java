package dev.eigendex.store.lucene;

import static dev.eigendex.store.StorageErrors.translating;

import dev.eigendex.CheckReport;
import dev.eigendex.Enrolled;
import dev.eigendex.Entry;
import dev.eigendex.Outcome;
import dev.eigendex.Page;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.model.Model;
import dev.eigendex.store.Backlog;
import dev.eigendex.store.Blueprint;
import dev.eigendex.store.Edit;
import dev.eigendex.store.EntryView;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.Put;
import dev.eigendex.store.RebuildSession;
import dev.eigendex.store.Records;
import dev.eigendex.store.Snapshot;
import dev.eigendex.store.StorageErrors;
import dev.eigendex.store.Store;
import dev.eigendex.store.StoredEntry;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOFunction;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** A gallery in Lucene directories: one for its entries, and one for each generation. */
public final class LuceneStore implements Store {
  private final Ledger ledger;
  private final ProjectionIndex projections;
  private final BackgroundMerger merger;

  private LuceneStore(Ledger ledger, ProjectionIndex projections) {
    this.ledger = ledger;
    this.projections = projections;
    projections.tidy(ledger.published().number());
    merger = new BackgroundMerger(ledger, projections);
  }

  public static void create(Directory entries, Blueprint blueprint) throws IOException {
    Generation none = Generation.unlearned(0, blueprint.settings());
    EntryIndex.create(entries, new Manifest(blueprint.masterSide(), none, 0, Backlog.NONE));
  }

  /** Takes over the directory, even if it fails. The caller ensures there is one writer. */
  public static LuceneStore open(Directory entries, GenerationFolders projections)
      throws IOException {
    ProjectionIndex saved = new ProjectionIndex(projections);
    EntryIndex index = null;
    try {
      index = new EntryIndex(entries);
      return new LuceneStore(new Ledger(index, saved), saved);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(index == null ? entries : index, saved);
      throw e;
    }
  }

  @Override
  public int masterSide() {
    return ledger.published().manifest().masterSide();
  }

  @Override
  public Settings.Crop crop() {
    return ledger.published().manifest().generation().settings().crop();
  }

  @Override
  public Snapshot snapshot() {
    return new LocalSnapshot(ledger.published(), ledger.catalog(), merger);
  }

  @Override
  public List<Outcome<Enrolled>> put(List<Put> puts) {
    if (puts.isEmpty()) {
      return List.of();
    }
    // The heavy work stays on the caller's thread, and is done again only after a switch.
    List<Pixels> masters = puts.stream().map(Put::master).toList();
    List<byte[]> encoded = masters.parallelStream().map(Records::encode).toList();
    long[] digests = encoded.parallelStream().mapToLong(Records::digest).toArray();
    Model model = ledger.published().model();
    List<Projection> early = model.projectEntries(masters);
    return write(
        transaction -> {
          List<Projection> projected =
              transaction.model().equals(model)
                  ? early
                  : transaction.model().projectEntries(masters);
          return IntStream.range(0, puts.size())
              .mapToObj(
                  i ->
                      Outcome.of(
                          () ->
                              transaction.put(
                                  puts.get(i), encoded.get(i), digests[i], projected.get(i))))
              .toList();
        });
  }

  @Override
  public List<Entry> edit(Collection<String> ids, Edit edit) {
    return write(transaction -> transaction.edit(ids, edit));
  }

  @Override
  public int editLabel(String label, Edit edit) {
    return write(transaction -> transaction.edit(transaction.idsLabelled(label), edit)).size();
  }

  @Override
  public Optional<Entry> get(String id) {
    return Optional.ofNullable(ledger.catalog().get(id)).map(Stored::entry);
  }

  @Override
  public Optional<Pixels> master(String id) {
    return read(
        reader -> {
          EntryReader.Row row = reader.find(id);
          return row == null ? Optional.empty() : Optional.of(row.master(row.stored()));
        });
  }

  @Override
  public Page list(@Nullable String label, @Nullable String afterId, int size) {
    return ledger.catalog().list(label, afterId, size);
  }

  @Override
  public int labels() {
    return ledger.catalog().labels();
  }

  @Override
  public EntryView entries() {
    return new LuceneEntryView(ledger.moment());
  }

  @Override
  public void forEach(BiConsumer<StoredEntry, Pixels> visitor) {
    StorageErrors.run(
        () -> {
          try (EntryReader reader = ledger.reader()) {
            reader.forEach(
                row -> {
                  Stored stored = row.stored();
                  visitor.accept(stored, row.master(stored));
                });
          }
        });
  }

  @Override
  public RebuildSession beginRebuild(Monitor monitor) {
    return new LuceneRebuild(ledger, projections, merger, monitor);
  }

  @Override
  public void checkpoint() {
    projections.checkpoint(ledger::published);
  }

  @Override
  public CheckReport check() {
    try (Ledger.Moment moment = ledger.moment()) {
      List<String> problems = LuceneChecker.problems(ledger, moment);
      if (problems.isEmpty()) {
        projections.repair(ledger::published);
      }
      long generation = moment.projected().manifest().generation().number();
      return new CheckReport(moment.entries().size(), generation, problems);
    } catch (IOException e) {
      throw StorageErrors.translate(e);
    }
  }

  private <T> T write(Function<Transaction, T> change) {
    T result = ledger.write(change);
    merger.schedule();
    return result;
  }

  private <T> T read(IOFunction<EntryReader, T> work) {
    return translating(
        () -> {
          try (EntryReader reader = ledger.reader()) {
            return work.apply(reader);
          }
        });
  }

  @Override
  public void close() {
    StorageErrors.run(() -> IOUtils.close(merger, ledger, projections));
  }
}
