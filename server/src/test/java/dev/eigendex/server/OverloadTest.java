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
import com.linecorp.armeria.server.Server;
import com.linecorp.armeria.server.ServerBuilder;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Images;
import dev.eigendex.client.Reason;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.server.access.ApiKeys;
import dev.eigendex.server.http.Admission;
import dev.eigendex.server.http.ApiRoutes;
import dev.eigendex.server.http.Gate;
import dev.eigendex.server.rpc.Api;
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
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class OverloadTest {
  private static final SearchOptions ANY = SearchOptions.getDefaultInstance();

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
    assertThat(Http.get(server.port(), "/v1/galleries/g").status())
        .isEqualTo(HttpStatus.TOO_MANY_REQUESTS);
    assertThat(gallery.enroll(item(9)).getChange()).isEqualTo(Change.CHANGE_ADDED);

    searches.letAllGo();
    assertThat(calls.getFirst().join().getMatchesCount()).isOne();
    until(this::holdsNoMemory);
    assertThat(gallery.search(query, 1).getMatchesCount()).isOne();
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
    ServerBuilder builder =
        Listener.on(ServerOptions.loopback(0)).decorator(new Gate(ApiKeys.NONE, true));
    Image twoMegabytes = Images.of(Arrays.copyOf(png(1, 1), 2 << 20));
    try (Api api = new Api(searches.around(open(data)), (_, _) -> {})) {
      ApiRoutes.add(builder, api, new Admission(budget));
      Server small = builder.build();
      small.start().join();
      try (var caller = EigendexClient.connect("127.0.0.1:" + small.activeLocalPort())) {
        RemoteGallery tight = filled(caller, "g", 8);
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
      } finally {
        Listener.stop(small);
      }
    }
  }

  private boolean holdsNoMemory() {
    return Http.get(server.port(), "/metrics")
        .contentUtf8()
        .contains("eigendex_calls_held_bytes 0.0");
  }
}
