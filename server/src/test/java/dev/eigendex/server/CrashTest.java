package dev.eigendex.server;

import static dev.eigendex.server.Fixtures.QUICK;
import static dev.eigendex.server.Fixtures.ids;
import static dev.eigendex.server.Fixtures.item;
import static dev.eigendex.server.Fixtures.open;
import static dev.eigendex.server.Fixtures.view;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.eigendex.Limits;
import dev.eigendex.client.CallException;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Reason;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.Entry;
import dev.eigendex.v1.Match;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Stops a real server in the middle of creating, enrolling, deleting and re-learning. The system
 * properties {@code eigendex.kills} and {@code eigendex.seed} choose how often, and when.
 */
@Execution(ExecutionMode.CONCURRENT) // It mostly waits for a JVM to start, on one core.
class CrashTest {
  private static final int KILLS = Integer.getInteger("eigendex.kills", 10);
  private static final long SEED = Long.getLong("eigendex.seed", 1);
  private static final int STREAMED = 300;

  /** A kill during the switch between generations leaves projections to rebuild. */
  private static final Pattern EXPECTED_LOG =
      Pattern.compile(
          "jdk.incubator.vector|^Stopping|will be rebuilt: it is of another generation");

  @TempDir Path data;
  @TempDir Path logs;
  private final Ledger entries = new Ledger();
  private final Ledger galleries = new Ledger();
  private final AtomicInteger versions = new AtomicInteger();
  private final AtomicLong learned = new AtomicLong();

  @Test
  void sigkillAndSigtermLoseNoAcknowledgedWrite() throws Exception {
    try (var local = LocalServer.start(open(data))) {
      galleries.write("main", "present", () -> local.client().gallery("main").create(QUICK));
    }
    Random random = new Random(SEED);
    Path log = logs.resolve("server.log");
    for (int round = 0; round <= KILLS; round++) {
      try (var threads = Executors.newCachedThreadPool();
          var server = new ServerProcess(data, log)) {
        verify(server.client);
        List<Future<?>> work = startWork(server.client, threads, random);
        Thread.sleep(random.nextInt(400));
        if (round < KILLS) {
          server.kill();
        } else {
          server.process.toHandle().destroy();
          assertThat(server.process.waitFor()).isZero();
        }
        for (Future<?> worker : work) {
          worker.get();
        }
      }
      assertThat(Files.readAllLines(log))
          .as("the log of round %d, seed %d", round, SEED)
          .allMatch(EXPECTED_LOG.asPredicate());
    }
    try (var local = LocalServer.start(open(data))) {
      verify(local.client());
    }
  }

  private void verify(EigendexClient client) {
    galleries.settle(
        client.galleries().stream().collect(Collectors.toMap(name -> name, _ -> "present")));
    RemoteGallery main = client.gallery("main");
    entries.settle(main.entries(null).collect(Collectors.toMap(Entry::getId, Entry::getLabel)));
    assertThat(main.status().getGeneration()).isGreaterThanOrEqualTo(learned.get());
    for (String name : client.galleries()) {
      assertThat(client.gallery(name).check().getProblemsList()).as(name).isEmpty();
    }
    assertThat(
            main.search(view(0, 0), Limits.TOP).getMatchesList().stream()
                .map(Match::getId)
                .sorted())
        .containsExactlyElementsOf(ids(main));
  }

  /** Returns once each kind of work has been acknowledged, and so is under way again. */
  private List<Future<?>> startWork(EigendexClient client, ExecutorService threads, Random seeds)
      throws InterruptedException {
    RemoteGallery main = client.gallery("main");
    List<Consumer<Random>> kinds =
        List.of(
            random -> createOrDrop(client.gallery("extra" + random.nextInt(2))),
            random -> writeOne(main, random),
            random -> stream(main, random),
            _ -> learned.set(main.reindex(QUICK).await()));
    CountDownLatch started = new CountDownLatch(kinds.size());
    List<Future<?>> work = new ArrayList<>();
    for (Consumer<Random> kind : kinds) {
      Random random = new Random(seeds.nextLong());
      work.add(threads.submit(() -> repeatUntilStopped(() -> kind.accept(random), started)));
    }
    started.await();
    return work;
  }

  private static void repeatUntilStopped(Runnable step, CountDownLatch started) {
    try {
      step.run();
    } finally {
      started.countDown();
    }
    CallException stopped =
        catchThrowableOfType(
            CallException.class,
            () -> {
              while (true) {
                step.run();
              }
            });
    assertThat(stopped.reason()).as(stopped.getMessage()).isIn(Reason.UNAVAILABLE, Reason.CLOSED);
  }

  private void createOrDrop(RemoteGallery gallery) {
    if (galleries.holds(gallery.name())) {
      galleries.write(gallery.name(), Ledger.ABSENT, gallery::drop);
    } else {
      galleries.write(gallery.name(), "present", () -> gallery.create(QUICK));
    }
  }

  private void writeOne(RemoteGallery gallery, Random random) {
    Enrollment item = version(STREAMED + random.nextInt(12));
    String id = item.getId();
    if (!entries.holds(id) || random.nextInt(3) == 0) {
      entries.write(id, item.getLabel(), () -> gallery.enroll(item));
    } else if (random.nextBoolean()) {
      entries.write(id, item.getLabel(), () -> gallery.relabelEntry(id, item.getLabel()));
    } else {
      entries.write(id, Ledger.ABSENT, () -> gallery.delete(List.of(id)));
    }
  }

  private void stream(RemoteGallery gallery, Random random) {
    gallery.enrollAll(
        random.ints(20, 0, STREAMED).distinct().mapToObj(this::version).toList(),
        item -> {
          entries.attempt(item.getId(), item.getLabel());
          return item;
        },
        (item, result) -> {
          assertThat(result.hasEnrolled()).isTrue();
          entries.acknowledge(item.getId());
        });
  }

  /** A label that no earlier write had, so that a stale entry shows. */
  private Enrollment version(int n) {
    return item(n).toBuilder().setLabel("v" + versions.incrementAndGet()).build();
  }
}
