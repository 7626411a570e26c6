package dev.eigendex.store.lucene;

import dev.eigendex.Entry;
import dev.eigendex.Pixels;
import dev.eigendex.Reindex.Stage;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.index.Segment;
import dev.eigendex.index.VectorIndex;
import dev.eigendex.model.Model;
import dev.eigendex.store.Backlog;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.Ranking;
import dev.eigendex.store.StorageErrors;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A generation's model, with the projections of the entries up to the manifest's last write. */
record Projected(Manifest manifest, Model model, VectorIndex<Entry> index) {
  private static final int SPAN = 384;
  private static final int SPANS_AT_ONCE = 4 * Runtime.getRuntime().availableProcessors();

  static Projected of(Manifest manifest, Model model, List<IndexedVector<Entry>> points) {
    VectorIndex<Entry> empty =
        VectorIndex.empty(model.components(), Ranking.TIE_ORDER, Entry::metadata);
    return new Projected(manifest, model, empty.with(points, new long[0]));
  }

  Projected with(VectorIndex<Entry> changed) {
    return new Projected(manifest, model, changed);
  }

  /** The generation's number. */
  long number() {
    return manifest.generation().number();
  }

  boolean hasGraph() {
    return index.segments().stream().anyMatch(Segment::hasGraph);
  }

  /**
   * Brings the projections up to the reader's commit, whatever they lack. This one step fills a new
   * generation, gives it the writes made while it was learned, and recovers from a crash. The
   * catalog must not be behind the reader.
   */
  Projected catchUp(EntryReader reader, Catalog catalog, Monitor monitor) throws IOException {
    List<IndexedVector<Entry>> added = new ArrayList<>();
    int missing = catalog.all().size() - index.size();
    long learnedThrough = manifest.generation().learnedThrough();
    DoubleSummaryStatistics unlearned = new DoubleSummaryStatistics();
    project(
        reader,
        write -> index.contains(write) ? null : catalog.written(write),
        (stored, projection) -> {
          monitor.report(Stage.PROJECTING, added.size(), Math.max(missing, added.size()));
          added.add(new IndexedVector<>(stored.write(), stored.entry(), projection.coordinates()));
          if (stored.write() > learnedThrough) {
            unlearned.accept(projection.residual());
          }
        });
    added.sort(Comparator.comparingLong(IndexedVector::key));
    long[] removed =
        index
            .points()
            .mapToLong(IndexedVector::key)
            .filter(key -> catalog.written(key) == null)
            .toArray();
    long lastWrite = reader.manifest().lastWrite();
    Backlog backlog =
        manifest
            .backlog()
            .plus(
                new Backlog(
                    lastWrite > learnedThrough ? Instant.now() : null,
                    unlearned.getCount(),
                    unlearned.getSum()));
    return new Projected(manifest.with(lastWrite, backlog), model, index.with(added, removed));
  }

  /** Projects, in batches, the entries for whose write numbers {@code wanted} answers. */
  private void project(
      EntryReader reader,
      LongFunction<@Nullable Stored> wanted,
      BiConsumer<Stored, Projection> receiver) {
    List<EntryReader.Span> spans = reader.spans(SPAN);
    for (int from = 0; from < spans.size(); from += SPANS_AT_ONCE) {
      List<Batch> batches =
          spans.subList(from, Math.min(spans.size(), from + SPANS_AT_ONCE)).parallelStream()
              .map(span -> StorageErrors.translating(() -> project(span, wanted)))
              .toList();
      batches.forEach(batch -> batch.forEach(receiver));
    }
  }

  private record Batch(List<Stored> entries, List<Projection> projections) {
    void forEach(BiConsumer<Stored, Projection> receiver) {
      for (int i = 0; i < entries.size(); i++) {
        receiver.accept(entries.get(i), projections.get(i));
      }
    }
  }

  private Batch project(EntryReader.Span span, LongFunction<@Nullable Stored> wanted)
      throws IOException {
    List<Stored> entries = new ArrayList<>();
    List<Pixels> masters = new ArrayList<>();
    span.forEach(
        row -> {
          Stored stored = wanted.apply(row.write());
          if (stored != null) {
            entries.add(stored);
            masters.add(row.master(stored));
          }
        });
    return new Batch(entries, model.projectEntries(masters));
  }
}
