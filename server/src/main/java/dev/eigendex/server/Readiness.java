package dev.eigendex.server;

import dev.eigendex.Galleries;
import dev.eigendex.v1.EigendexServiceGrpc;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.protobuf.services.HealthStatusManager;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Whether the server should get calls: it has started, is not stopping, and reaches its store. */
final class Readiness implements AutoCloseable {
  private static final Logger LOG = System.getLogger(Readiness.class.getName());
  private static final int PATIENCE_SECONDS = 5;

  private final Galleries galleries;
  private final HealthStatusManager health;
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("eigendex-readiness").daemon().factory());
  private volatile boolean ready;
  private boolean warned;

  Readiness(Galleries galleries, HealthStatusManager health) {
    this.galleries = galleries;
    this.health = health;
    publish(false);
  }

  boolean ready() {
    return ready;
  }

  /** Looks now, and then every second. */
  void watch() {
    look();
    var _ = clock.scheduleWithFixedDelay(this::look, 1, 1, TimeUnit.SECONDS);
  }

  private void look() {
    try {
      var _ =
          CompletableFuture.runAsync(galleries::ping, Thread::startVirtualThread)
              .get(PATIENCE_SECONDS, TimeUnit.SECONDS);
      report(null);
    } catch (ExecutionException e) {
      report(String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()));
    } catch (TimeoutException | InterruptedException _) {
      report("the store does not answer");
    }
  }

  private synchronized void report(@Nullable String trouble) {
    if (clock.isShutdown()) {
      return;
    }
    publish(trouble == null);
    if (trouble != null && !warned) {
      LOG.log(Level.WARNING, "Not ready: {0}", trouble);
    } else if (trouble == null && warned) {
      LOG.log(Level.INFO, "Ready: the store answers");
    }
    warned = trouble != null;
  }

  private void publish(boolean now) {
    ready = now;
    ServingStatus status = now ? ServingStatus.SERVING : ServingStatus.NOT_SERVING;
    health.setStatus(HealthStatusManager.SERVICE_NAME_ALL_SERVICES, status);
    health.setStatus(EigendexServiceGrpc.SERVICE_NAME, status);
  }

  @Override
  public synchronized void close() {
    clock.shutdown();
    publish(false);
  }
}
