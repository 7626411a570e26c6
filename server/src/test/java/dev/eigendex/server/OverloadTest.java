package dev.eigendex.server;

import static dev.eigendex.server.Fixtures.assertFails;
import static dev.eigendex.server.Fixtures.filled;
import static dev.eigendex.server.Fixtures.item;
import static dev.eigendex.server.Fixtures.open;
import static dev.eigendex.server.Fixtures.png;
import static dev.eigendex.server.Fixtures.until;
import static dev.eigendex.server.Fixtures.upTo;
import static dev.eigendex.server.Fixtures.view;
import static org.assertj.core.api.Assertions.assertThat;

import com.linecorp.armeria.common.HttpStatus;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Images;
import dev.eigendex.client.Reason;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.server.rpc.MemoryBudget;
import dev.eigendex.v1.Change;
import dev.eigendex.v1.Image;
import dev.eigendex.v1.SearchOptions;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.health.v1.HealthGrpc;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class OverloadTest {
  private static final SearchOptions ANY = SearchOptions.getDefaultInstance();

  private static final Duration PATIENT = Duration.ofMinutes(1);

  private final Held searches = new Held("search");
  private EigendexServer server;
  private EigendexClient client;
  private RemoteGallery gallery;

  @BeforeEach
  void start(@TempDir Path data) {
    server = EigendexServer.start(searches.around(open(data)), ServerOptions.loopback(0));
    client = EigendexClient.connect(server.address());
    gallery = filled(client, "g", 8);
  }

  @AfterEach
  void stop() {
    searches.letAllGo();
    client.close();
    server.close();
  }

  @Test
  void aFullQueueRefusesWhileHealthAndWritesGoOn() throws Exception {
    Image query = view(1, 1);
    var calls = upTo(1400).stream().map(_ -> gallery.async().search(query, 1)).toList();

    assertFails(Reason.OVERLOADED, calls.getLast()::join);
    assertThat(
            HealthGrpc.newBlockingStub(client.channel())
                .check(HealthCheckRequest.getDefaultInstance())
                .getStatus())
        .isEqualTo(ServingStatus.SERVING);
    assertThat(Http.get(server.port(), "/readyz").status()).isEqualTo(HttpStatus.OK);
    assertThat(Http.post(server.port(), "/v1/galleries/g/search", "{\"id\": \"e1\"}").status())
        .isEqualTo(HttpStatus.TOO_MANY_REQUESTS);
    assertThat(gallery.enroll(item(9)).getChange()).isEqualTo(Change.CHANGE_ADDED);

    searches.letAllGo();
    assertThat(calls.getFirst().join().getMatchesCount()).isOne();
    until(this::holdsNoMemory);
    assertThat(gallery.search(query, 1).getMatchesCount()).isOne();
  }

  @Test
  void aGalleryWhoseSearchesAllWaitStarvesNoOther() throws Exception {
    List<RemoteGallery> stuck = upTo(6).stream().map(n -> filled(client, "stuck" + n, 2)).toList();
    for (RemoteGallery waiting : stuck) {
      upTo(4 * Runtime.getRuntime().availableProcessors() + 16)
          .forEach(
              _ -> {
                var _ = waiting.async().search(view(1, 1), 1);
              });
    }
    until(() -> searches.entered.get() > 32);

    assertThat(gallery.searchById("e1", ANY).getMatches(0).getId()).isEqualTo("e1");
    assertThat(stuck.getFirst().status().getImages()).isEqualTo(2);
  }

  @Test
  void theQueueOfOneGalleryLeavesMemoryForTheOthers(@TempDir Path data) throws Exception {
    int threads = Math.max(8, 2 * Runtime.getRuntime().availableProcessors());
    Image large = Images.of(Arrays.copyOf(png(1, 1), 1 << 20));
    try (var small =
        new SmallServer(searches.around(open(data)), new MemoryBudget(8 << 20), PATIENT)) {
      RemoteGallery stuck = filled(small.client, "stuck", 2);
      RemoteGallery other = filled(small.client, "other", 2);
      upTo(threads)
          .forEach(
              _ -> {
                var _ = stuck.async().search(view(1, 1), 1);
              });
      until(() -> searches.entered.get() == threads);
      var calls = upTo(6).stream().map(_ -> stuck.async().search(large, 1)).toList();
      until(() -> calls.stream().filter(CompletableFuture::isCompletedExceptionally).count() == 2);

      assertThat(other.verify(large, "s1").getGeneration()).isPositive();
      searches.letAllGo();
    }
  }

  @Test
  void callsThatWaitTooLongAreRefusedButStreamsWaitOn(@TempDir Path data) throws Exception {
    Held checks = new Held("check");
    try (var small =
        new SmallServer(
            checks.around(open(data.resolve("data"))),
            new MemoryBudget(8 << 20),
            Duration.ofMillis(50))) {
      RemoteGallery busy = filled(small.client, "g", 2);
      var running = upTo(4).stream().map(_ -> busy.async().check()).toList();
      until(() -> checks.entered.get() == 4);

      var backup = CompletableFuture.runAsync(() -> busy.backup(data.resolve("backup")));
      for (int i = 0; i < 4; i++) {
        assertThat(assertFails(Reason.OVERLOADED, busy::check)).hasMessageContaining("too long");
      }
      checks.letAllGo();
      backup.join();
      assertThat(data.resolve("backup")).isNotEmptyFile();
      running.forEach(check -> assertThat(check.join().getProblemsList()).isEmpty());
    }
  }

  @Test
  void callsPastTheirDeadlineNeverReachTheLibrary() throws Exception {
    Image query = view(1, 1);
    RemoteGallery hurried = gallery.withTimeout(Duration.ofMillis(300));
    for (var call : upTo(400).stream().map(_ -> hurried.async().search(query, 1)).toList()) {
      assertFails(Reason.DEADLINE_EXCEEDED, call::join);
    }
    until(this::holdsNoMemory);
    int started = searches.entered.get();

    searches.letAllGo();
    gallery.search(query, 1);

    assertThat(started).isLessThan(400);
    assertThat(searches.entered).hasValue(started + 1);
  }

  @Test
  void aCancelledBatchStopsPartWay() throws Exception {
    var batch = gallery.async().searchMany(Collections.nCopies(2000, view(1, 1)), ANY);
    until(() -> searches.entered.get() == 1);

    batch.cancel(true);
    until(this::holdsNoMemory);
    searches.letAllGo();
    until(
        () ->
            Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .noneMatch(frame -> frame.getMethodName().equals("searchMany")));

    assertThat(searches.entered).hasValue(1);
  }

  @Test
  void aRequestThatDoesNotFitBesideTheOthersIsRefused(@TempDir Path data) throws Exception {
    MemoryBudget budget = new MemoryBudget(3 << 20);
    Image twoMegabytes = Images.of(Arrays.copyOf(png(1, 1), 2 << 20));
    try (var small = new SmallServer(searches.around(open(data)), budget, PATIENT)) {
      RemoteGallery tight = filled(small.client, "g", 8);
      var first = tight.async().search(twoMegabytes, 1);
      until(() -> searches.entered.get() == 1);
      assertFails(Reason.OVERLOADED, () -> tight.search(twoMegabytes, 1));

      searches.letAllGo();
      assertThat(first.join().getMatches(0).getId()).isEqualTo("e1");
      until(() -> budget.used() == 0);
      // A stream may carry far more than the budget, since it gives back as it goes.
      tight.enrollAll(
          upTo(20),
          n -> item(n).toBuilder().setImage(Images.of(Arrays.copyOf(png(n, n), 1 << 19))).build(),
          (_, result) -> assertThat(result.hasEnrolled()).isTrue());
      // Short on the wire, but not on the heap.
      var empties = Collections.nCopies(30_000, Image.getDefaultInstance());
      assertFails(Reason.OVERLOADED, () -> tight.searchMany(empties, ANY));
    }
  }

  private boolean holdsNoMemory() {
    return Http.get(server.port(), "/metrics")
        .contentUtf8()
        .contains("eigendex_calls_held_bytes 0.0");
  }
}
