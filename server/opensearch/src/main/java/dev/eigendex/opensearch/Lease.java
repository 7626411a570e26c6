package dev.eigendex.opensearch;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Outcome;
import dev.eigendex.Reindex.Progress;
import dev.eigendex.Reindex.Stage;
import dev.eigendex.opensearch.NameRecord.Heartbeat;
import dev.eigendex.store.OwnedThreads;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A lease in a name's record, renewed until it is closed. {@link Maintenance} removes one that is
 * no longer renewed. Its holder may not know, so each change that rests on it is fenced by {@link
 * #update}.
 */
final class Lease implements AutoCloseable {
  private static final Logger LOG = System.getLogger(Lease.class.getName());

  private final Register register;
  private final Register retrying;
  private final String name;
  private final String token = IndexKeys.random();
  private final OwnedThreads thread = new OwnedThreads("lease");
  private final ScheduledExecutorService renewals =
      Executors.newSingleThreadScheduledExecutor(thread);
  private volatile Progress progress = new Progress(Stage.WAITING, 0, 0);

  /** Holds nothing until it is {@linkplain #take taken}. */
  Lease(Register register, String name, Runnable checkCancelled) {
    retrying = register.withLongRetries(checkCancelled);
    this.register = register;
    this.name = name;
  }

  String token() {
    return token;
  }

  /** Enters the lease together with what it is for, unless that change returns null. */
  boolean take(Function<NameRecord, @Nullable NameRecord> claim) {
    NameRecord after =
        register.update(
            name,
            record -> {
              NameRecord claimed = record.leases().containsKey(token) ? null : claim.apply(record);
              return claimed == null ? record : claimed.with(token, new Heartbeat(0, progress));
            });
    if (!after.leases().containsKey(token)) {
      return false;
    }
    long pause = register.cluster().timeouts().heartbeat().toMillis();
    var _ = renewals.scheduleWithFixedDelay(this::renew, pause, pause, TimeUnit.MILLISECONDS);
    return true;
  }

  /** Other servers read this from the next renewal. */
  void report(Progress now) {
    progress = now;
  }

  private void renew() {
    var _ =
        Outcome.of(
            () ->
                register.update(
                    name, now -> now.with(token, new Heartbeat(held(now).count() + 1, progress))));
  }

  /** Changes the record only if it still has this lease. */
  void update(UnaryOperator<NameRecord> change) {
    var _ =
        retrying.update(
            name,
            record -> {
              var _ = held(record);
              return change.apply(record);
            });
  }

  void requireHeld() {
    var _ = held(retrying.read(name));
  }

  private Heartbeat held(NameRecord record) {
    Heartbeat heartbeat = record.leases().get(token);
    if (heartbeat == null) {
      throw new EigendexException(
          Reason.UNAVAILABLE,
          "this server was out of touch with OpenSearch for too long, and its work was given up");
    }
    return heartbeat;
  }

  @Override
  public void close() {
    renewals.shutdown();
    try {
      var _ = register.update(name, record -> record.without(token));
    } catch (EigendexException e) {
      LOG.log(Level.WARNING, "A lease on {0} is left to expire: {1}", name, e.getMessage());
    } finally {
      thread.stop(renewals);
    }
  }
}
