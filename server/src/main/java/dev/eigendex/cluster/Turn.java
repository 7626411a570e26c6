package dev.eigendex.cluster;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.eigendex.EigendexException;
import dev.eigendex.Reindex.Progress;
import dev.eigendex.Reindex.Stage;
import dev.eigendex.cluster.Entries.Detail;
import dev.eigendex.cluster.opensearch.IndexMissing;
import dev.eigendex.model.Example;
import dev.eigendex.model.Model;
import dev.eigendex.store.Blueprint;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Monitor;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One server's turn to re-learn a gallery, under a lease. It makes one generation at most. */
final class Turn implements AutoCloseable {
  private static final Logger LOG = System.getLogger(Turn.class.getName());

  private final Home home;
  private final Home patient;
  private final Lease lease;
  private final Monitor listener;
  private Progress progress = new Progress(Stage.WAITING, 0, 0);

  Turn(Home home, Monitor listener) {
    this.home = home;
    this.listener = listener;
    lease = new Lease(home.register(), home.name(), this::checkCancelled);
    patient = home.patient(this::checkCancelled);
  }

  /** Waits until no other server has the turn. */
  void await() {
    while (home.read().learner() != null || !lease.take(this::claim)) {
      checkCancelled();
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
    }
  }

  private @Nullable NameRecord claim(NameRecord record) {
    GalleryRecord gallery = home.in(record);
    return gallery.learner() != null
        ? null
        : record.with(home.id(), new GalleryRecord(gallery.current(), null, lease.token()));
  }

  Generation rebuild(int sampleSize, Function<List<Example>, Model> learn) {
    try {
      List<Long> marks = patient.entries().settle();
      GenerationRecord next = catchUp(fill(marks, sampleSize, learn));
      checkCancelled();
      update(_ -> new GalleryRecord(next, null, lease.token()));
      removeTombstones(marks);
      return next.generation();
    } catch (IndexMissing e) {
      lease.requireHeld();
      throw e;
    }
  }

  /** Learns, and projects the entries up to the marks into an index that no one else knows yet. */
  private GenerationRecord fill(
      List<Long> marks, int sampleSize, Function<List<Example>, Model> learn) {
    Entries entries = patient.entries();
    int size = entries.count();
    Model model = learnFrom(new Sample(entries, marks).read(sampleSize, size, this::report), learn);
    home.remember(lease.token(), model);

    lease.requireHeld();
    Projections projections = patient.projections(lease.token());
    projections.create(home.cluster(), model.components());
    ModelChunks.Receipt receipt = ModelChunks.write(projections.index(), model);
    report(Stage.PROJECTING, 0, size);
    entries.scan(
        null,
        marks,
        List.of(Entries.LIVE),
        Detail.MASTER,
        rows -> {
          projections.writeAll(rows, model, false);
          report(Stage.PROJECTING, Math.min(size, progress.done() + rows.size()), size);
        });
    report(Stage.SAVING, 0, 0);
    projections.refresh();
    return new GenerationRecord(
            lease.token(),
            patient.read().current().number() + 1,
            new Blueprint(model.settings(), home.masterSide()).toMap(),
            System.currentTimeMillis(),
            Entries.writes(marks),
            size,
            receipt,
            marks)
        .withNormalLabels();
  }

  private Model learnFrom(List<Example> sample, Function<List<Example>, Model> learn) {
    report(Stage.LEARNING, 0, 0);
    return learn.apply(sample);
  }

  /**
   * Writers project into it from the moment it is entered, and a scan finds all that came before.
   */
  private GenerationRecord catchUp(GenerationRecord next) {
    update(gallery -> new GalleryRecord(gallery.current(), next, lease.token()));
    List<Long> marks = patient.entries().settle();
    // With no end, or an entry that is just being replaced would be missing at the switch.
    new CatchUp(patient, next).through(null);
    return next.caughtUpTo(marks);
  }

  private void update(UnaryOperator<GalleryRecord> change) {
    lease.update(record -> record.with(home.id(), change.apply(home.in(record))));
  }

  /** The generation serves already, so this can fail nothing. */
  private void removeTombstones(List<Long> marks) {
    try {
      home.entries().removeTombstones(marks);
    } catch (EigendexException | IndexMissing e) {
      LOG.log(Level.DEBUG, "The next re-learn will remove the tombstones", e);
    }
  }

  void expunge() {
    report(Stage.SAVING, 0, 0);
    patient.register().clear(home.name());
    patient.entries().expunge();
  }

  private void report(Stage stage, long done, long total) {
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
