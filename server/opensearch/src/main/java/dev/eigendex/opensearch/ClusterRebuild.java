package dev.eigendex.opensearch;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.eigendex.EigendexException;
import dev.eigendex.Reindex.Progress;
import dev.eigendex.Reindex.Stage;
import dev.eigendex.model.Model;
import dev.eigendex.opensearch.EntryDocuments.Detail;
import dev.eigendex.opensearch.rest.IndexMissing;
import dev.eigendex.store.EntryView;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.RebuildSession;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Builds a generation in a new index, under the gallery's {@link Lease}. Each change to the
 * register is conditional on that lease, so a server that has lost it can no longer switch.
 */
final class ClusterRebuild implements RebuildSession {
  private static final Logger LOG = System.getLogger(ClusterRebuild.class.getName());

  private final GalleryIndices indices;
  private final GalleryIndices retrying;
  private final Lease lease;
  private final Monitor listener;
  private Progress progress = new Progress(Stage.WAITING, 0, 0);
  private @Nullable ClusterEntryView entries;
  private @Nullable GenerationRecord next;

  private ClusterRebuild(GalleryIndices indices, Monitor listener) {
    this.indices = indices;
    this.listener = listener;
    lease = new Lease(indices.register(), indices.name(), this::checkCancelled);
    retrying = indices.withLongRetries(this::checkCancelled);
  }

  /** Waits until no other server holds the lease. */
  static ClusterRebuild begin(GalleryIndices indices, Monitor listener) {
    ClusterRebuild session = new ClusterRebuild(indices, listener);
    try {
      session.awaitLease();
      return session;
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  private void awaitLease() {
    while (indices.read().learner() != null || !lease.take(this::claim)) {
      checkCancelled();
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
    }
  }

  private @Nullable NameRecord claim(NameRecord record) {
    GalleryRecord gallery = indices.in(record);
    return gallery.learner() != null
        ? null
        : record.with(indices.id(), new GalleryRecord(gallery.current(), null, lease.token()));
  }

  @Override
  public Generation current() {
    return retrying.read().current().generation();
  }

  @Override
  public EntryView entries() {
    entries = ClusterEntryView.take(retrying);
    return entries;
  }

  @Override
  public void fill(Generation generation, Model model) {
    indices.cache(lease.token(), model);
    lease.requireHeld();
    whileLeased(() -> fill(requireNonNull(entries), generation, model));
  }

  private void fill(ClusterEntryView view, Generation generation, Model model) {
    ProjectionDocuments projections = retrying.projections(lease.token());
    projections.create(indices.cluster(), model.components());
    ModelChunks.Summary summary = ModelChunks.write(projections.index(), model);
    report(Stage.PROJECTING, 0, view.size());
    retrying
        .entries()
        .scan(
            null,
            view.marks(),
            List.of(EntryDocuments.LIVE),
            Detail.MASTER,
            rows -> {
              projections.writeAll(rows, model, false);
              report(
                  Stage.PROJECTING,
                  Math.min(view.size(), progress.done() + rows.size()),
                  view.size());
            });
    report(Stage.SAVING, 0, 0);
    projections.refresh();
    next =
        GenerationRecord.of(lease.token(), generation, indices.masterSide(), summary, view.marks());
  }

  /** Writers project into it once it is in the register, and a scan finds every earlier write. */
  @Override
  public void catchUp() {
    GenerationRecord filled = requireNonNull(next);
    update(gallery -> new GalleryRecord(gallery.current(), filled, lease.token()));
    whileLeased(
        () -> {
          List<Long> marks = retrying.entries().settle();
          // With no end, or an entry that is just being replaced would be missing at the switch.
          new CatchUp(retrying, filled).through(null);
          next = filled.caughtUpTo(marks);
        });
  }

  @Override
  public void publish() {
    checkCancelled();
    update(_ -> new GalleryRecord(requireNonNull(next), null, lease.token()));
    removeTombstones(requireNonNull(entries).marks());
  }

  /** The new index is deleted when the lease expires, which is then the failure to report. */
  private void whileLeased(Runnable step) {
    indices.runRequiringEntries(
        () -> {
          try {
            step.run();
          } catch (IndexMissing e) {
            lease.requireHeld();
            throw e;
          }
        });
  }

  private void update(UnaryOperator<GalleryRecord> change) {
    lease.update(record -> record.with(indices.id(), change.apply(indices.in(record))));
  }

  /** The generation serves already, so a failure here is not the re-learn's. */
  private void removeTombstones(List<Long> marks) {
    try {
      indices.entries().removeTombstones(marks);
    } catch (EigendexException | IndexMissing e) {
      LOG.log(Level.DEBUG, "The next re-learn will remove the tombstones", e);
    }
  }

  @Override
  public void expunge() {
    report(Stage.SAVING, 0, 0);
    retrying.register().clear(indices.name());
    indices.runRequiringEntries(retrying.entries()::expunge);
  }

  @Override
  public void report(Stage stage, long done, long total) {
    progress = new Progress(stage, done, total);
    lease.report(progress);
    checkCancelled();
  }

  private void checkCancelled() {
    listener.report(progress.stage(), progress.done(), progress.total());
  }

  @Override
  public void close() {
    lease.close();
  }
}
