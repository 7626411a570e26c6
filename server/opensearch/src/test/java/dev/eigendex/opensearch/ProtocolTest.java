package dev.eigendex.opensearch;

import static dev.eigendex.opensearch.Cases.QUICK;
import static dev.eigendex.opensearch.Cases.backup;
import static dev.eigendex.opensearch.Cases.enroll;
import static dev.eigendex.opensearch.Cases.filled;
import static dev.eigendex.opensearch.Cases.ids;
import static dev.eigendex.opensearch.Cases.item;
import static dev.eigendex.opensearch.Cases.items;
import static dev.eigendex.opensearch.Cases.until;
import static dev.eigendex.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.eigendex.CheckReport;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Enrolled;
import dev.eigendex.Enrolled.Change;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Image;
import dev.eigendex.Outcome;
import dev.eigendex.Pixels;
import dev.eigendex.Reindex;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.Search;
import dev.eigendex.SearchResult;
import dev.eigendex.Settings;
import dev.eigendex.opensearch.Proxy.Call;
import dev.eigendex.opensearch.Proxy.Reply;
import dev.eigendex.store.Worker;
import dev.eigendex.testing.Pictures;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A server that stalls or dies at each step of the protocol, beside one that is healthy. */
@Tag("cluster")
class ProtocolTest {
  private static final int LARGE = 520;

  private final Nodes.Node node = Nodes.shared();
  private final Cluster cluster = Nodes.fresh(2);
  private final Proxy proxy = new Proxy(null, node::send);
  private final Galleries healthy = cluster.open(RelearnPolicy.MANUAL);
  private final Galleries troubled =
      new Cluster(Nodes.at(proxy.url()), cluster.prefix(), 2, 1, Nodes.TIMEOUTS)
          .open(RelearnPolicy.MANUAL);
  private final CountDownLatch resume = new CountDownLatch(1);

  @AfterEach
  void close() {
    resume.countDown();
    healthy.close();
    troubled.close();
    proxy.close();
    node.forget(cluster);
  }

  /** Too large to learn before a search, which would hide a missing projection. */
  private Gallery large() {
    Gallery gallery = filled(healthy, "g", LARGE);
    gallery.learn().await();
    until(() -> node.indices(cluster.prefix()).size() == 2);
    return gallery;
  }

  /** Starts a call, and returns once its whole server has stalled just before such a request. */
  private <T> CompletableFuture<T> stallAt(Predicate<Call> step, Supplier<T> call) {
    AtomicBoolean stalled = new AtomicBoolean();
    proxy.answer =
        request -> {
          if (stalled.get() || step.test(request)) {
            stalled.set(true);
            Uninterruptibles.awaitUninterruptibly(resume);
          }
          return node.send(request);
        };
    CompletableFuture<T> result = CompletableFuture.supplyAsync(call, Thread::startVirtualThread);
    until(() -> stalled.get() || result.isDone());
    assertThat(result).isNotDone();
    return result;
  }

  private <T> T finish(CompletableFuture<T> stalled) {
    resume.countDown();
    return Worker.await(stalled);
  }

  private void reindexAndClear(Gallery gallery, Settings settings) {
    gallery.reindex(settings).await();
    until(() -> node.indices(cluster.prefix()).size() == 2);
  }

  private static List<String> at(Gallery gallery, int n) {
    return ids(gallery.search(item(n).image(), Search.top(1).within(0)));
  }

  @Test
  void anotherServerFinishesWritesThatStoppedBeforeTheirProjections() {
    Gallery gallery = large();
    Gallery dying = troubled.get("g");
    proxy.answer =
        call -> call.is("projections", "_bulk") ? Reply.error(400, "death") : node.send(call);
    assertFails(Reason.STORAGE_FAILURE, () -> dying.enroll(item(1000)));
    assertFails(Reason.STORAGE_FAILURE, () -> dying.delete(List.of("e5")));
    until(() -> at(gallery, 1000).equals(List.of("e1000")) && at(gallery, 5).isEmpty());

    // Repeating such a write must not wait for that.
    assertFails(Reason.STORAGE_FAILURE, () -> dying.enroll(item(1001)));
    assertThat(gallery.enroll(item(1001)).change()).isEqualTo(Change.UNCHANGED);
    assertThat(at(gallery, 1001)).containsExactly("e1001");
    assertThat(gallery.check().problems()).isEmpty();
  }

  @Test
  void aWriteThatOutlivesItsGenerationReachesTheNextAndCreatesNoIndex() {
    Gallery gallery = large();
    var write =
        stallAt(call -> call.is("entries", "_bulk"), () -> troubled.get("g").enroll(item(1000)));
    reindexAndClear(gallery, QUICK.withFrame(12, 12));
    healthy.close(); // Its maintenance must not do the work for it.
    proxy.answer = call -> call.is("galleries", "_search") ? Reply.error(503, "") : node.send(call);
    Gallery own = troubled.get("g");
    finish(write);
    assertThat(at(own, 1000)).containsExactly("e1000");
    assertThat(node.indices(cluster.prefix())).hasSize(2);
  }

  @Test
  void aLateProjectionDoesNotBringBackADeletedEntry() {
    Gallery gallery = large();
    var write =
        stallAt(
            call -> call.is("projections", "_bulk"), () -> troubled.get("g").enroll(item(1000)));
    assertThat(gallery.delete(List.of("e1000"))).hasSize(1);
    gallery.reindex(QUICK).await();
    finish(write);
    assertThat(at(gallery, 1000)).isEmpty();
    assertThat(gallery.check().problems()).isEmpty();
  }

  @Test
  void aLateProjectionDoesNotUndoANewerOne() {
    Gallery gallery = large();
    var write =
        stallAt(
            call -> call.is("projections", "_bulk"), () -> troubled.get("g").enroll(item(1000)));
    gallery.enroll(item(1001).withId("e1000"));
    finish(write);
    assertThat(at(gallery, 1000)).isEmpty();
    assertThat(at(gallery, 1001)).containsExactly("e1000");
  }

  @Test
  void aSearchThatOutlivesItsGenerationStartsAgain() {
    Gallery gallery = large();
    Image query = Pictures.view(3, 9999);
    var search =
        stallAt(
            call -> call.body().contains("knn_score"), () -> troubled.get("g").search(query, 5));
    reindexAndClear(gallery, QUICK.withFrame(12, 12));
    assertThat(finish(search)).isEqualTo(gallery.search(query, 5));
  }

  @Test
  void writesJustBeforeTheSwitchAreInTheNewGeneration() {
    Gallery gallery = large();
    var reindex =
        stallAt(
            call ->
                call.body().contains("\"current\":{")
                    && call.body().contains("\"next\":null")
                    && call.body().contains("\"number\":2"),
            () -> troubled.get("g").reindex(QUICK).await());
    gallery.enroll(item(1000));
    gallery.delete(List.of("e5"));
    assertThat(gallery.status().running()).isNotNull();
    assertThat(finish(reindex)).isEqualTo(2);
    assertThat(at(gallery, 1000)).containsExactly("e1000");
    assertThat(at(gallery, 5)).isEmpty();
    assertThat(gallery.status().pendingChanges()).isEqualTo(2);
  }

  @Test
  void aLearnerThatFallsSilentIsReplacedAndCannotSwitchLater() {
    Gallery gallery = filled(healthy, "g", 30);
    var reindex =
        stallAt(
            call -> call.body().contains("\"next\":null") && call.body().contains("\"number\":1"),
            () -> troubled.get("g").reindex(QUICK.withFrame(12, 12)).await());
    assertThat(node.indices(cluster.prefix())).hasSize(3);
    SearchResult found = gallery.search(item(3).image(), 5);
    until(() -> node.indices(cluster.prefix()).size() == 2);

    assertFails(Reason.UNAVAILABLE, () -> finish(reindex)).contains("given up");
    assertThat(gallery.settings()).isEqualTo(QUICK);
    assertThat(troubled.get("g").search(item(3).image(), 5)).isEqualTo(found);
  }

  @Test
  void aReindexDoesNotUndoOneThatItWaitedFor() {
    Gallery gallery = filled(healthy, "g", 30);
    Settings smaller = QUICK.withFrame(12, 12);
    var first =
        stallAt(
            call -> call.method().equals("PUT"), () -> troubled.get("g").reindex(smaller).await());
    Reindex second = gallery.reindex(QUICK.withFalseAccept(0.1));
    finish(first);
    assertFails(Reason.SETTINGS_CONFLICT, second::await);
    assertThat(gallery.settings()).isEqualTo(smaller);
  }

  @Test
  void aRestoreThatFallsSilentIsClearedAndCannotPublishLater() {
    byte[] backup = backup(filled(healthy, "g", 30));
    var restore =
        stallAt(
            call -> call.is("entries", "_bulk"),
            () -> troubled.restore("g", new ByteArrayInputStream(backup), true));
    healthy.get("g").enroll(item(30));
    until(() -> node.indices(cluster.prefix()).size() == 2);
    assertFails(Reason.CLOSED, () -> finish(restore));
    assertThat(ids(healthy.get("g"))).hasSize(31);
    healthy.drop("g");
    assertThat(node.indices(cluster.prefix())).isEmpty();
  }

  @Test
  void repliesThatAreLostChangeNoOutcome() {
    Set<String> heard = ConcurrentHashMap.newKeySet();
    proxy.answer =
        call -> {
          Reply reply = node.send(call);
          boolean writes = call.is("", "_bulk") || call.method().equals("PUT");
          return writes && heard.add(call.path() + call.body().replaceAll("\"if_seq_no\":\\d+", ""))
              ? new Reply(504, "")
              : reply;
        };
    Gallery gallery = troubled.create("g", QUICK);
    assertThat(enroll(gallery, items(0, 10))).containsOnly(Change.ADDED);
    assertThat(gallery.delete(List.of("e1"))).containsExactly("e1");
    assertThat(gallery.relabel("s2", "two")).isEqualTo(1);
    assertThat(gallery.learn().await()).isEqualTo(1);
    assertThat(healthy.get("g").check()).isEqualTo(new CheckReport(9, 1, List.of()));
  }

  @Test
  void aNewIndexThatLosesAShardIsMadeAgain() {
    Gallery gallery = filled(troubled, "g", 10);
    AtomicInteger created = new AtomicInteger();
    proxy.answer =
        call -> {
          created.addAndGet(call.method().equals("PUT") ? 1 : 0);
          boolean red = created.get() == 1 && call.path().startsWith("/_cluster/health");
          return red ? new Reply(408, "{}") : node.send(call);
        };
    assertThat(gallery.learn().await()).isEqualTo(1);
    assertThat(created).hasValue(2);
  }

  @Test
  void anItemThatTheClusterRefusesFailsAlone() {
    healthy.create("g", QUICK);
    String digest = "\"digest\":" + EntryContent.of(null, (Pixels) item(1).image()).digest();
    proxy.answer =
        call ->
            node.send(
                new Call(
                    call.method(),
                    call.path(),
                    null,
                    call.body().replace(digest, "\"digest\":\"x\"")));
    List<Outcome<Enrolled>> outcomes = troubled.get("g").enroll(items(0, 3));
    assertFails(Reason.STORAGE_FAILURE, outcomes.get(1)::get).contains("mapper_parsing_exception");
    assertThat(outcomes.get(2).get().change()).isEqualTo(Change.ADDED);
    assertThat(ids(healthy.get("g"))).containsExactly("e0", "e2");
  }
}
