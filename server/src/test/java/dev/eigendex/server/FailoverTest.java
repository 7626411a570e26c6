package dev.eigendex.server;

import static dev.eigendex.server.Fixtures.QUICK;
import static dev.eigendex.server.Fixtures.item;
import static dev.eigendex.server.Fixtures.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.client.CallException;
import dev.eigendex.client.Reason;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.client.RemoteOperation;
import dev.eigendex.opensearch.Nodes;
import dev.eigendex.v1.By;
import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.Frame;
import dev.eigendex.v1.Image;
import dev.eigendex.v1.SearchOptions;
import dev.eigendex.v1.SearchResult;
import dev.eigendex.v1.Settings;
import dev.eigendex.v1.Stage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Three nodes and two servers under writes and searches. The cluster's manager is killed during one
 * re-learn, and the learning server during another.
 */
@Tag("failover")
class FailoverTest {
  private static final int FIRST = 2000;
  private static final int WRITERS = 2;

  private final List<RemoteGallery> servers = new CopyOnWriteArrayList<>();
  private final Map<String, Enrollment> acknowledged = new ConcurrentHashMap<>();
  private final Set<Long> generations = ConcurrentHashMap.newKeySet();
  private final AtomicInteger rounds = new AtomicInteger();
  private final AtomicInteger refused = new AtomicInteger();
  private final List<Future<?>> writers = new ArrayList<>();
  private volatile boolean stopped;

  @Test
  @Timeout(value = 8, unit = TimeUnit.MINUTES)
  void nothingAcknowledgedIsLostAndNoReplyMixesGenerations(@TempDir Path folder) throws Exception {
    try (Nodes nodes = new Nodes(3);
        ServerProcess survivor = serve(nodes, folder.resolve("survivor.log"));
        ServerProcess doomed = serve(nodes, folder.resolve("doomed.log"))) {
      RemoteGallery gallery = Fixtures.filled(survivor.client, "g", FIRST);
      RemoteGallery learner = doomed.client.gallery("g");
      Fixtures.upTo(FIRST).forEach(n -> acknowledged.put("e" + n, item(n)));
      gallery.learn().await();
      servers.addAll(List.of(gallery, learner));
      for (int writer = 0; writer < WRITERS; writer++) {
        int first = FIRST + writer;
        writers.add(CompletableFuture.runAsync(() -> write(first), Thread::startVirtualThread));
      }
      goOn("before any fault");

      Nodes.Node manager = manager(nodes);
      RemoteOperation reindex = projecting(learner, 12);
      ProcessHandle.of(manager.pid()).orElseThrow().destroyForcibly();
      reindex.await();
      goOn("after the manager died");

      long before = gallery.status().getGeneration();
      projecting(learner, 20);
      doomed.kill();
      servers.remove(learner);
      assertThat(gallery.status().getGeneration()).as("it died in mid-run").isEqualTo(before);
      assertThat(gallery.reindex(frame(14)).await()).isEqualTo(before + 1);
      goOn("after the learner died");
      stopped = true;
      for (Future<?> writer : writers) {
        writer.get();
      }

      Nodes.Node alive = nodes.all.stream().filter(node -> !node.equals(manager)).findAny().get();
      until(() -> alive.indices("eigendex").size() == 2);
      assertThat(gallery.check().getProblemsList()).isEmpty();
      assertThat(new HashSet<>(Fixtures.ids(gallery))).isEqualTo(acknowledged.keySet());
      assertThat(generations).hasSize(3);
      compareWithTheEmbeddedStore(gallery, folder);
    } finally {
      stopped = true;
    }
  }

  private static ServerProcess serve(Nodes nodes, Path log) throws IOException {
    String urls =
        nodes.all.stream().map(node -> node.url().toString()).collect(Collectors.joining(","));
    return new ServerProcess(
        log, "--opensearch=" + urls, "--opensearch-shards=3", "--relearn-interval=0");
  }

  private static Nodes.Node manager(Nodes nodes) {
    String name =
        nodes
            .all
            .getFirst()
            .call("GET", "/_cat/cluster_manager?format=json", "")
            .at("/0/node")
            .asText();
    return nodes.all.stream()
        .filter(node -> node.data().getParent().endsWith(name))
        .findAny()
        .get();
  }

  private static Settings frame(int side) {
    return QUICK.toBuilder().setFrame(Frame.newBuilder().setWidth(side).setHeight(side)).build();
  }

  private static RemoteOperation projecting(RemoteGallery gallery, int side) throws Exception {
    RemoteOperation reindex = gallery.reindex(frame(side));
    until(() -> reindex.poll().getProgress().getStage().compareTo(Stage.STAGE_PROJECTING) >= 0);
    return reindex;
  }

  private void goOn(String when) throws Exception {
    int target = rounds.get() + 20;
    until(
        () -> {
          for (Future<?> writer : writers) {
            if (writer.isDone()) {
              writer.get();
            }
          }
          return rounds.get() >= target;
        });
    System.out.printf(
        "%tT, %s: %d rounds of writes and searches, generations %s, %d calls repeated%n",
        System.currentTimeMillis(), when, rounds.get(), generations, refused.get());
  }

  /** Adds, replaces and deletes through one server, and looks for each through the other. */
  private void write(int first) {
    for (int n = first; !stopped; n += WRITERS) {
      int through = n / WRITERS;
      Enrollment added = item(n);
      Enrollment replaced = item(1_000_000 + n).toBuilder().setId("e" + (n - FIRST)).build();
      for (Enrollment written : List.of(added, replaced)) {
        persist(through, server -> server.enroll(written));
        acknowledged.put(written.getId(), written);
        // Only the model that projected an entry gives its picture a distance of exactly 0.
        assertThat(atZero(through + 1, written.getImage())).containsExactly(written.getId());
      }
      if (through % 2 == 0) {
        persist(through + 1, server -> server.delete(List.of(replaced.getId())));
        acknowledged.remove(replaced.getId());
        assertThat(atZero(through, replaced.getImage())).isEmpty();
      }
      rounds.incrementAndGet();
    }
  }

  private List<String> atZero(int through, Image image) {
    SearchResult result =
        persist(
            through,
            server -> server.search(image, SearchOptions.newBuilder().setWithin(0).build()));
    generations.add(result.getGeneration());
    return result.getMatchesList().stream().map(match -> match.getId()).toList();
  }

  /** Any failure but UNAVAILABLE fails the test. */
  private <T> T persist(int through, Function<RemoteGallery, T> call) {
    while (true) {
      List<RemoteGallery> living = List.copyOf(servers);
      try {
        return call.apply(living.get(through % living.size()));
      } catch (CallException e) {
        assertThat(e.reason()).as(e.getMessage()).isEqualTo(Reason.UNAVAILABLE);
        refused.incrementAndGet();
      }
    }
  }

  /**
   * In a JVM like the servers', whose quick compiler uses no fused multiply-add and so rounds
   * otherwise.
   */
  private void compareWithTheEmbeddedStore(RemoteGallery gallery, Path folder) throws IOException {
    try (ServerProcess local =
        new ServerProcess(
            folder.resolve("embedded.log"),
            "--data=" + folder.resolve("data"),
            "--relearn-interval=0")) {
      RemoteGallery embedded = local.client.gallery("g");
      embedded.create(frame(14));
      embedded.enrollAll(
          acknowledged.values(),
          item -> item,
          (_, result) -> assertThat(result.hasEnrolled()).isTrue());
      gallery.learn().await();
      SearchOptions top = SearchOptions.newBuilder().setTop(20).build();
      for (SearchOptions options : List.of(top, top.toBuilder().setBy(By.BY_LABEL).build())) {
        for (int n = 0; n < 25; n++) {
          Image query = Fixtures.view(n % 10, 5_000_000 + n);
          assertThat(gallery.search(query, options).toBuilder().clearGeneration().build())
              .isEqualTo(embedded.search(query, options).toBuilder().clearGeneration().build());
        }
      }
    }
  }
}
