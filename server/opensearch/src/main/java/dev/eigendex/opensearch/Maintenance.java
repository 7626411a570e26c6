package dev.eigendex.opensearch;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.opensearch.NameRecord.Heartbeat;
import dev.eigendex.opensearch.rest.Client;
import dev.eigendex.opensearch.rest.IndexMissing;
import dev.eigendex.store.OwnedThreads;
import dev.eigendex.store.StorageErrors;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Recovers from servers that died: expires their leases, deletes the indices that they left and
 * finishes their writes. Every server runs this, and any number may at once.
 */
final class Maintenance implements AutoCloseable {
  private static final Logger LOG = System.getLogger(Maintenance.class.getName());

  /** When this machine first saw a lease's latest heartbeat. No other machine's clock is read. */
  private record Observation(Heartbeat heartbeat, long nanos) {}

  private final Register register;
  private final OwnedThreads threads = new OwnedThreads("maintenance");
  private final ScheduledExecutorService clock = Executors.newScheduledThreadPool(2, threads);
  private final Set<String> failing = ConcurrentHashMap.newKeySet();
  private Map<String, Observation> observations = Map.of();

  Maintenance(Register register) {
    // It tries again in the next round, and stops between requests when it is closed.
    this.register =
        register.through(
            new Client(
                register.client().connection(),
                register.cluster().timeouts().heartbeat(),
                () -> {
                  if (clock.isShutdown()) {
                    throw StorageErrors.closed();
                  }
                }));
  }

  void start() {
    repeat(this::expireLeases, register.cluster().timeouts().heartbeat());
    repeat(this::finishWrites, register.cluster().timeouts().lease());
  }

  private void repeat(Runnable task, Duration pause) {
    var _ =
        clock.scheduleWithFixedDelay(
            () -> attempt("the galleries", task),
            pause.toMillis(),
            pause.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  private void expireLeases() {
    // After a failed round the timing starts again, since holders could not renew either.
    Map<String, Observation> before = observations;
    observations = Map.of();
    Map<String, NameRecord> records = register.all();
    Map<String, Observation> seen = new HashMap<>();
    for (Map.Entry<String, NameRecord> named : records.entrySet()) {
      for (Map.Entry<String, Heartbeat> lease : named.getValue().leases().entrySet()) {
        Observation first = before.get(lease.getKey());
        if (first == null || !first.heartbeat().equals(lease.getValue())) {
          first = new Observation(lease.getValue(), System.nanoTime());
        } else if (System.nanoTime() - first.nanos() > leaseNanos()) {
          expire(named.getKey(), lease.getKey(), first.heartbeat());
        }
        seen.put(lease.getKey(), first);
      }
    }
    observations = seen;

    List<String> indices = register.indices();
    records.forEach(
        (name, record) -> {
          if (record.holdsNothing() || !register.unnamed(record, indices).isEmpty()) {
            attempt("the old indices of " + name, () -> register.clear(name));
          }
        });
  }

  private long leaseNanos() {
    return register.cluster().timeouts().lease().toNanos();
  }

  private void expire(String name, String token, Heartbeat last) {
    NameRecord after =
        register.update(
            name, now -> last.equals(now.leases().get(token)) ? now.without(token) : now);
    if (!after.leases().containsKey(token)) {
      LOG.log(Level.INFO, "A lease on {0} has expired, and its work is given up", name);
    }
  }

  private void finishWrites() {
    register
        .all()
        .forEach(
            (name, record) -> {
              if (record.serving() != null) {
                GalleryIndices indices =
                    new GalleryIndices(register, name, record, record.serving());
                attempt(
                    "the writes to " + name,
                    new CatchUp(indices, indices.in(record).current())::sweep);
              }
            });
  }

  /** The readiness probe reports an outage. Any other failure is logged once, until it ends. */
  private void attempt(String what, Runnable task) {
    try {
      task.run();
      failing.remove(what);
    } catch (IndexMissing _) {
      // It has been deleted since the record was read.
    } catch (RuntimeException | OutOfMemoryError e) {
      boolean outage =
          e instanceof EigendexException ours
              && (ours.reason() == Reason.UNAVAILABLE || ours.reason() == Reason.CLOSED);
      if (!outage && !clock.isShutdown() && failing.add(what)) {
        LOG.log(Level.WARNING, "Maintaining " + what + " failed", e);
      }
    }
  }

  @Override
  public void close() {
    threads.stop(clock);
  }
}
