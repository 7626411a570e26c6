package dev.eigendex.store.lucene;

import static java.util.Objects.requireNonNull;

import dev.eigendex.Reindex.Stage;
import dev.eigendex.model.Model;
import dev.eigendex.store.Backlog;
import dev.eigendex.store.EntryView;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.RebuildSession;
import dev.eigendex.store.StorageErrors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a generation in memory. The lock on the data directory keeps other processes out. */
final class LuceneRebuild implements RebuildSession {
  private final Ledger ledger;
  private final ProjectionIndex projections;
  private final BackgroundMerger merger;
  private final Monitor monitor;
  private @Nullable LuceneEntryView entries;
  private @Nullable Projected next;

  LuceneRebuild(
      Ledger ledger, ProjectionIndex projections, BackgroundMerger merger, Monitor monitor) {
    this.ledger = ledger;
    this.projections = projections;
    this.merger = merger;
    this.monitor = monitor;
  }

  @Override
  public void report(Stage stage, long done, long total) {
    monitor.report(stage, done, total);
  }

  @Override
  public Generation current() {
    return ledger.published().manifest().generation();
  }

  @Override
  public EntryView entries() {
    entries = new LuceneEntryView(ledger.moment());
    return entries;
  }

  @Override
  public void fill(Generation generation, Model model) {
    Ledger.Moment moment = requireNonNull(entries).moment();
    Manifest old = moment.projected().manifest();
    next = Projected.of(old.with(generation).with(old.lastWrite(), Backlog.NONE), model, List.of());
    catchUpWith(moment);
    releaseEntries();
    next = merger.withGraphs(requireNonNull(next), () -> report(Stage.SAVING, 0, 0));
  }

  /** This leaves little for the switch, during which writers wait. */
  @Override
  public void catchUp() {
    if (requireNonNull(next).manifest().lastWrite() != ledger.published().manifest().lastWrite()) {
      try (LuceneEntryView now = new LuceneEntryView(ledger.moment())) {
        catchUpWith(now.moment());
      }
    }
  }

  private void catchUpWith(Ledger.Moment moment) {
    Projected behind = requireNonNull(next);
    next =
        StorageErrors.translating(() -> behind.catchUp(moment.reader(), ledger.catalog(), monitor));
  }

  @Override
  public void publish() {
    projections.save(requireNonNull(next), monitor);
    ledger.publish(next);
    projections.tidy(next.number());
    merger.schedule();
  }

  @Override
  public void expunge() {
    ledger.expunge();
    projections.deleteAllBut(current().number());
  }

  private void releaseEntries() {
    LuceneEntryView open = entries;
    entries = null;
    if (open != null) {
      open.close();
    }
  }

  @Override
  public void close() {
    releaseEntries();
  }
}
