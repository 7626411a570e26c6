package dev.eigendex.store.lucene;

import static dev.eigendex.store.StorageErrors.translating;

import dev.eigendex.CheckReport;
import dev.eigendex.Enrolled;
import dev.eigendex.Entry;
import dev.eigendex.Outcome;
import dev.eigendex.Page;
import dev.eigendex.Pixels;
import dev.eigendex.Reindex.Stage;
import dev.eigendex.Settings;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.model.Example;
import dev.eigendex.model.Model;
import dev.eigendex.store.Backlog;
import dev.eigendex.store.Blueprint;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.Planner;
import dev.eigendex.store.Put;
import dev.eigendex.store.Records;
import dev.eigendex.store.Sampling;
import dev.eigendex.store.Snapshot;
import dev.eigendex.store.StorageErrors;
import dev.eigendex.store.Store;
import java.io.IOException;
import java.time.Instant;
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

/** A gallery in two Lucene directories, one for its entries and one for its projections. */
public final class LuceneStore implements Store {
  private final Ledger ledger;
  private final ProjectionIndex projections;
  private final Planner planner = new Planner();

  private LuceneStore(Ledger ledger, ProjectionIndex projections) {
    this.ledger = ledger;
    this.projections = projections;
  }

  public static void create(Directory entries, Blueprint blueprint) throws IOException {
    Generation none = Generation.unlearned(0, blueprint.settings());
    EntryIndex.create(entries, new Manifest(blueprint.masterSide(), none, 0, Backlog.NONE));
  }

  /** Takes over both directories, even if it fails. The caller ensures there is one writer. */
  public static LuceneStore open(Directory entries, Directory projections) throws IOException {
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
    return new LocalSnapshot(ledger.published(), ledger.catalog(), projections, planner);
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
    return ledger.write(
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
  public List<String> delete(Collection<String> ids) {
    return ledger.write(transaction -> ids.stream().filter(transaction::delete).toList());
  }

  @Override
  public int deleteLabel(String label) {
    return ledger.write(
        transaction -> {
          List<String> ids = transaction.idsLabelled(label);
          ids.forEach(transaction::delete);
          return ids.size();
        });
  }

  @Override
  public int relabel(String from, String to) {
    return ledger.write(
        transaction -> {
          List<String> ids = transaction.idsLabelled(from);
          ids.forEach(id -> transaction.relabel(id, to));
          return ids.size();
        });
  }

  @Override
  public Optional<Entry> relabelEntry(String id, @Nullable String label) {
    return ledger.write(transaction -> transaction.relabel(id, label));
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
  public List<Example> sample(int size) {
    try (Ledger.Moment moment = ledger.moment()) {
      return Sample.read(moment.reader(), moment.entries(), size, Monitor.NONE);
    } catch (IOException e) {
      throw StorageErrors.translate(e);
    }
  }

  @Override
  public void forEach(BiConsumer<Sampling.Candidate, Pixels> visitor) {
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
  public Generation rebuild(int sampleSize, Function<List<Example>, Model> learn, Monitor monitor) {
    Projected first = translating(() -> learn(sampleSize, learn, monitor));
    // Catching up here leaves little for the switch, during which writers wait.
    Projected next = translating(() -> catchUp(first, monitor));
    projections.save(next, monitor);
    ledger.publish(next);
    return next.manifest().generation();
  }

  private Projected learn(int sampleSize, Function<List<Example>, Model> learn, Monitor monitor)
      throws IOException {
    try (Ledger.Moment moment = ledger.moment()) {
      List<Example> sample = Sample.read(moment.reader(), moment.entries(), sampleSize, monitor);
      monitor.report(Stage.LEARNING, 0, 0);
      Model model = learn.apply(sample);
      Manifest old = moment.projected().manifest();
      Generation generation =
          new Generation(
              old.generation().number() + 1,
              model.settings(),
              Instant.now(),
              old.lastWrite(),
              moment.entries().size());
      return Projected.of(
              old.with(generation).with(old.lastWrite(), Backlog.NONE), model, List.of())
          .catchUp(moment.reader(), ledger.catalog(), monitor);
    }
  }

  private Projected catchUp(Projected next, Monitor monitor) throws IOException {
    if (next.manifest().lastWrite() == ledger.published().manifest().lastWrite()) {
      return next;
    }
    try (Ledger.Moment moment = ledger.moment()) {
      return next.catchUp(moment.reader(), ledger.catalog(), monitor);
    }
  }

  @Override
  public void expunge() {
    ledger.expunge();
  }

  @Override
  public void checkpoint() {
    Projected current = ledger.published();
    if (current.manifest().generation().learnedAt() != null) {
      projections.checkpoint(current);
    }
  }

  @Override
  public CheckReport check() {
    try (Ledger.Moment moment = ledger.moment()) {
      List<String> problems = Checker.problems(ledger, moment);
      if (problems.isEmpty()) {
        projections.repair(moment.projected());
      }
      long generation = moment.projected().manifest().generation().number();
      return new CheckReport(moment.entries().size(), generation, problems);
    } catch (IOException e) {
      throw StorageErrors.translate(e);
    }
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
    StorageErrors.run(() -> IOUtils.close(ledger, projections));
  }
}
