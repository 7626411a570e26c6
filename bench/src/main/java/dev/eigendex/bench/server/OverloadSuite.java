package dev.eigendex.bench.server;

import static com.google.common.base.Preconditions.checkState;

import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.bench.FashionMnist;
import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.client.EigendexClient;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthGrpc;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Floods a server, and fails unless it only ever refuses, stays healthy and loses nothing. The
 * ratio is the latency before the flood over the latency after it.
 */
public final class OverloadSuite implements Suite {
  private static final String HEAP = "512m";
  private static final Duration FLOOD =
      Duration.ofSeconds(Integer.getInteger("overload.seconds", 60));

  @Override
  public String name() {
    return "overload";
  }

  @Override
  public String description() {
    return "Ten times a server's capacity for a minute, against its latency beforehand";
  }

  @Override
  public Score run() throws Exception {
    try (Scratch scratch = Scratch.withGallery(FashionMnist.gallery())) {
      Load load;
      double before;
      double after;
      try (var server = ServerProcess.start(scratch.data(), HEAP);
          var client = EigendexClient.connect(server.address());
          var prober = EigendexClient.connect(server.address())) {
        load = new Load(client.gallery(Scratch.GALLERY));
        var _ = load.capacity(16, Duration.ofSeconds(6));
        double capacity = load.capacity(16, Duration.ofSeconds(3));
        before = load.latency();
        System.out.printf(
            Locale.ROOT, "Capacity under a heap of %s: %,.0f calls a second%n", HEAP, capacity);

        flood(load, 10 * capacity, prober);
        checkState(server.process().isAlive(), "the server crashed");
        after = load.latency();
      }
      System.out.printf(
          Locale.ROOT, "A lone search took %.1f ms before, and %.1f ms after%n", before, after);
      try (Galleries galleries = Galleries.open(scratch.data(), RelearnPolicy.MANUAL)) {
        Gallery gallery = galleries.get(Scratch.GALLERY);
        long lost = load.acknowledged.stream().filter(id -> gallery.get(id).isEmpty()).count();
        System.out.printf(
            Locale.ROOT,
            "Of %,d acknowledged writes, SIGKILL lost %d%n",
            load.acknowledged.size(),
            lost);
        checkState(lost == 0 && gallery.check().ok(), "the gallery is not whole");
      }
      return new Score(before / after, null);
    }
  }

  private static void flood(Load load, double perSecond, EigendexClient prober) throws Exception {
    var health = HealthGrpc.newBlockingStub(prober.channel());
    var _ = health.check(HealthCheckRequest.getDefaultInstance());
    try (var sender = Executors.newSingleThreadExecutor()) {
      Future<Map<String, Long>> flood = sender.submit(() -> load.flood(perSecond, FLOOD));
      long slowest = 0;
      while (!flood.isDone()) {
        long start = System.nanoTime();
        var _ =
            health
                .withDeadlineAfter(Duration.ofSeconds(10))
                .check(HealthCheckRequest.getDefaultInstance());
        slowest = Math.max(slowest, System.nanoTime() - start);
        Thread.sleep(200);
      }
      Map<String, Long> endings = new TreeMap<>(flood.get());
      System.out.printf(
          Locale.ROOT,
          "They ended as %s; the slowest health check took %.0f ms%n",
          endings,
          slowest / 1e6);
      checkState(
          endings.keySet().equals(Set.of("OK", "OVERLOADED")),
          "each call should be answered or refused, and some of each");
    }
  }
}
