package dev.eigendex.cluster;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.cluster.NameRecord.Beat;
import dev.eigendex.cluster.opensearch.Client;
import dev.eigendex.cluster.opensearch.IndexMissing;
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

/** Clears up after servers that have died. Every server has one, and they may all act at once. */
final class Janitor implements AutoCloseable {
  private static final Logger LOG = System.getLogger(Janitor.class.getName());

  /** When this machine first saw a lease's present beat. No other machine's clock is read. */
  private record Sighting(Beat beat, long nanos) {}

  private final Register register;
  private final ScheduledExecutorService clock =
      Executors.newScheduledThreadPool(
          2, Thread.ofPlatform().name("eigendex-janitor").daemon().factory());
  private final Set<String> troubled = ConcurrentHashMap.newKeySet();
  private Map<String, Sighting> sightings = Map.of();

  Janitor(Register register) {
    // It tries again in the next round, and stops between requests when it is closed.
    this.register =
        register.through(
            new Client(
                register.client().connection(),
                register.cluster().pace().round(),
                () -> {
                  if (clock.isShutdown()) {
                    throw StorageErrors.closed();
                  }
                }));
  }

  void start() {
    repeat(this::clearUp, register.cluster().pace().round());
    repeat(this::finishWrites, register.cluster().pace().lease());
  }

  private void repeat(Runnable chore, Duration pause) {
    var _ =
        clock.scheduleWithFixedDelay(
            () -> attempt("the galleries", chore),
            pause.toMillis(),
            pause.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  private void clearUp() {
    // After a round that fails, silence is counted afresh: the holders could not speak either.
    Map<String, Sighting> before = sightings;
    sightings = Map.of();
    Map<String, NameRecord> records = register.all();
    Map<String, Sighting> seen = new HashMap<>();
    for (Map.Entry<String, NameRecord> named : records.entrySet()) {
      for (Map.Entry<String, Beat> lease : named.getValue().leases().entrySet()) {
        Sighting first = before.get(lease.getKey());
        if (first == null || !first.beat().equals(lease.getValue())) {
          first = new Sighting(lease.getValue(), System.nanoTime());
        } else if (System.nanoTime() - first.nanos() > leaseNanos()) {
          expire(named.getKey(), lease.getKey(), first.beat());
        }
        seen.put(lease.getKey(), first);
      }
    }
    sightings = seen;

    List<String> indices = register.indices();
    records.forEach(
        (name, record) -> {
          if (record.holdsNothing() || !register.unnamed(record, indices).isEmpty()) {
            attempt("the old indices of " + name, () -> register.clear(name));
          }
        });
  }

  private long leaseNanos() {
    return register.cluster().pace().lease().toNanos();
  }

  private void expire(String name, String token, Beat last) {
    NameRecord after =
        register.update(
            name, now -> last.equals(now.leases().get(token)) ? now.without(token) : now);
    if (!after.leases().containsKey(token)) {
      LOG.log(Level.INFO, "A server fell silent in its work on {0}, which is given up", name);
    }
  }

  private void finishWrites() {
    register
        .all()
        .forEach(
            (name, record) -> {
              if (record.serving() != null) {
                Home home = new Home(register, name, record, record.serving());
                attempt(
                    "the writes to " + name, new CatchUp(home, home.in(record).current())::sweep);
              }
            });
  }

  /** Readiness tells of a cluster that is away. Other trouble is logged once, until it ends. */
  private void attempt(String what, Runnable chore) {
    try {
      chore.run();
      troubled.remove(what);
    } catch (IndexMissing _) {
      // It has been cleared away since the record was read.
    } catch (RuntimeException | OutOfMemoryError e) {
      boolean passing =
          e instanceof EigendexException ours
              && (ours.reason() == Reason.UNAVAILABLE || ours.reason() == Reason.CLOSED);
      if (!passing && !clock.isShutdown() && troubled.add(what)) {
        LOG.log(Level.WARNING, "Looking after " + what + " failed", e);
      }
    }
  }

  @Override
  public void close() {
    clock.shutdown();
  }
}
