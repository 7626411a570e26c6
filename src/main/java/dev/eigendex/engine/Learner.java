package dev.eigendex.engine;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Reindex;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.Settings;
import dev.eigendex.Status;
import dev.eigendex.model.Model;
import dev.eigendex.store.Rebuild;
import dev.eigendex.store.RebuildSession;
import dev.eigendex.store.Snapshot;
import dev.eigendex.store.StorageErrors;
import dev.eigendex.store.Store;
import dev.eigendex.store.Worker;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one gallery's re-learns, in the order they were asked for. */
final class Learner implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger("dev.eigendex");

  private final Store store;
  private final RelearnPolicy policy;
  private final ComputePool pool;
  private final Worker worker = new Worker("learner");
  private final Set<Job> unfinished = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Job running;
  private volatile Status.@Nullable Failure lastFailure;
  private @Nullable Job changingSettings;
  private boolean closed;

  Learner(Store store, RelearnPolicy policy, ComputePool pool) {
    this.store = store;
    this.policy = policy;
    this.pool = pool;
  }

  /** Returns a snapshot that is fit to search, learning first if the present one is not. */
  Snapshot searchable() {
    Snapshot now = store.snapshot();
    if (!RelearnRules.learnsBeforeSearch(now)) {
      return now;
    }
    try {
      var _ = learnThrough(now.lastWrite()).await();
    } catch (EigendexException e) {
      if (!RelearnRules.serviceable(now)) {
        throw e;
      }
    }
    return store.snapshot();
  }

  Reindex learn() {
    return learnThrough(store.snapshot().lastWrite());
  }

  /** Of many callers who wait for the same write, only the first makes work. */
  private Reindex learnThrough(long write) {
    return start(job -> rebuildIf(job, now -> now.generation().learnedThrough() < write));
  }

  /** Callers build on the settings that serve, so one that waits would undo the one before it. */
  synchronized Reindex reindex(Settings settings) {
    if (changingSettings != null && unfinished.contains(changingSettings)) {
      throw new EigendexException(
          Reason.SETTINGS_CONFLICT,
          "a reindex is already changing the settings; wait for it or cancel it");
    }
    Settings before = store.generation().settings();
    Job started = start(job -> change(job, before, settings));
    changingSettings = settings.equals(before) ? null : started;
    return started;
  }

  private void change(Job job, Settings before, Settings after) {
    try (RebuildSession session = store.beginRebuild(job)) {
      if (!session.current().settings().equals(before)) {
        throw new EigendexException(
            Reason.SETTINGS_CONFLICT,
            "another server changed the settings while this reindex waited");
      }
      rebuild(job, session, after);
    }
  }

  Reindex purge() {
    return start(
        job -> {
          try (RebuildSession session = store.beginRebuild(job)) {
            rebuild(job, session, session.current().settings());
            session.expunge();
          }
        });
  }

  /** Called on each interval. */
  void tick() {
    if (unfinished.isEmpty()) {
      var _ =
          start(
              job -> {
                if (!rebuildIf(job, now -> decision(now).due())) {
                  checkpoint();
                }
              });
    }
  }

  RelearnRules.Decision decision(Snapshot now) {
    return RelearnRules.decide(now, policy, Instant.now());
  }

  Reindex.@Nullable Progress running() {
    Job job = running;
    return job == null ? null : job.progress();
  }

  Status.@Nullable Failure lastFailure() {
    return lastFailure;
  }

  private synchronized Job start(Consumer<Job> work) {
    if (closed) {
      throw StorageErrors.closed();
    }
    Job job = new Job();
    unfinished.add(job);
    var _ = worker.submit(() -> run(job, work));
    return job;
  }

  private Job run(Job job, Consumer<Job> work) {
    try {
      try {
        job.checkCancelled();
        work.accept(job);
      } finally {
        running = null;
        unfinished.remove(job);
      }
      job.succeed(store.generation().number());
    } catch (OutOfMemoryError e) {
      fail(
          job, new EigendexException(Reason.OUT_OF_MEMORY, "the heap is too small to re-learn", e));
    } catch (RuntimeException | Error e) {
      fail(job, e);
    }
    return job;
  }

  private void fail(Job job, Throwable error) {
    if (!(error instanceof EigendexException ours && ours.reason() == Reason.CANCELLED)) {
      String message = error instanceof EigendexException ? error.getMessage() : error.toString();
      lastFailure = new Status.Failure(Instant.now(), String.valueOf(message));
      LOG.log(Level.WARNING, "Re-learning failed, so the last generation serves on: {0}", message);
    }
    job.result.completeExceptionally(error);
  }

  /** Asks again once it has the session, since another server may have done the work meanwhile. */
  private boolean rebuildIf(Job job, Predicate<Snapshot> needed) {
    if (!needed.test(store.snapshot())) {
      return false;
    }
    try (RebuildSession session = store.beginRebuild(job)) {
      Snapshot now = store.snapshot();
      if (needed.test(now)) {
        rebuild(job, session, now.generation().settings());
      }
    }
    return true;
  }

  private void rebuild(Job job, RebuildSession session, Settings settings) {
    running = job;
    Supplier<Job> work =
        () -> {
          Rebuild.run(
              session,
              Model.sampleSize(settings),
              sample -> Model.learn(settings, sample, job::checkCancelled));
          return job;
        };
    Snapshot now = store.snapshot();
    boolean searchesWait = now.size() <= RelearnRules.SMALL || RelearnRules.learnsBeforeSearch(now);
    var _ = searchesWait ? pool.call(work) : pool.callInBackground(job, work);
  }

  /** A checkpoint only saves time at the next start, so its failure fails nothing. */
  private void checkpoint() {
    try {
      store.checkpoint();
    } catch (EigendexException e) {
      LOG.log(Level.WARNING, "Saving projections failed: {0}", e.getMessage());
    }
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    unfinished.forEach(Job::cancel);
    worker.run(this::checkpoint);
    worker.close();
  }
}
