package dev.eigendex.server;

import static dev.eigendex.server.Fixtures.QUICK;
import static dev.eigendex.server.Fixtures.assertFails;
import static dev.eigendex.server.Fixtures.filled;
import static dev.eigendex.server.Fixtures.ids;
import static dev.eigendex.server.Fixtures.item;
import static dev.eigendex.server.Fixtures.open;
import static dev.eigendex.server.Fixtures.until;
import static dev.eigendex.server.Fixtures.view;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.linecorp.armeria.common.HttpStatus;
import dev.eigendex.EigendexException;
import dev.eigendex.Galleries;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Reason;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.v1.EigendexServiceGrpc;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class LifecycleTest {
  @TempDir Path data;

  @Test
  void closingFinishesTheCallsUnderWayAndRefusesNewOnes() throws Exception {
    Held writes = new Held("enroll");
    EigendexServer server =
        EigendexServer.start(writes.around(open(data)), ServerOptions.loopback(0));
    try (var client = EigendexClient.connect(server.address())) {
      RemoteGallery gallery = client.gallery("g");
      gallery.create(QUICK);
      var underWay = gallery.async().enroll(item(1));
      var idle = EigendexServiceGrpc.newBlockingV2Stub(client.channel()).enrollStream();
      until(() -> writes.entered.get() == 1);
      gallery.status();

      var closing = CompletableFuture.runAsync(server::close);

      assertThatThrownBy(idle::read).hasMessage("UNAVAILABLE: the server is stopping");
      assertThat(Http.get(server.port(), "/readyz").status())
          .isEqualTo(HttpStatus.SERVICE_UNAVAILABLE);
      assertThat(Http.get(server.port(), "/healthz").status()).isEqualTo(HttpStatus.OK);
      assertFails(Reason.CLOSED, () -> gallery.deleteLabel("s1"));
      writes.letAllGo();
      assertThat(underWay.join().getEntry().getId()).isEqualTo("e1");
      closing.join();
    }
    try (var local = LocalServer.start(open(data))) {
      assertThat(ids(local.client().gallery("g"))).containsExactly("e1");
    }
  }

  @Test
  void aDamagedGalleryDoesNotStopTheRest() throws Exception {
    try (var local = LocalServer.start(open(data))) {
      filled(local.client(), "broken", 8);
      filled(local.client(), "sound", 8);
    }
    try (Stream<Path> files = Files.walk(data)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (data.relativize(file).toString().contains("broken")) {
          Files.write(file, new byte[64]);
        }
      }
    }

    try (var server = EigendexServer.start(open(data), ServerOptions.loopback(0));
        var client = EigendexClient.connect(server.address())) {
      assertThat(client.gallery("sound").search(view(2, 2), 1).getMatches(0).getId())
          .isEqualTo("e2");
      assertFails(Reason.DAMAGED_DATA, client.gallery("broken")::status);
      until(() -> metrics(server).contains("code=\"DATA_LOSS\""));
      assertThat(metrics(server))
          .contains(
              "eigendex_gallery_up{gallery=\"broken\"} 0.0",
              "eigendex_images{gallery=\"sound\"} 8.0",
              "eigendex_generation{gallery=\"sound\"} 1.0",
              "eigendex_generation_age_seconds{gallery=\"sound\"}",
              "eigendex_verdicts_total{gallery=\"sound\",verdict=",
              "eigendex_calls_seconds_count{code=\"OK\",route=\"eigendex.v1.EigendexService/Search\"} 1");
      client.gallery("broken").drop();
      assertThat(metrics(server)).doesNotContain("broken");
    }
  }

  @Test
  void aGalleryThatNobodyCallsStillRelearnsOnTheInterval() throws Exception {
    try (var local = LocalServer.start(open(data))) {
      filled(local.client(), "g", 8);
    }
    Held loads = new Held("get");
    Galleries galleries =
        Galleries.open(data, RelearnPolicy.DEFAULTS.withInterval(Duration.ofMillis(10)));
    int port = freePort();

    var starting =
        CompletableFuture.supplyAsync(
            () -> EigendexServer.start(loads.around(galleries), ServerOptions.loopback(port)));
    until(() -> loads.entered.get() == 1);
    assertThat(Http.get(port, "/healthz").status()).isEqualTo(HttpStatus.OK);
    assertThat(Http.get(port, "/readyz").status()).isEqualTo(HttpStatus.SERVICE_UNAVAILABLE);
    loads.letAllGo();

    try (var _ = starting.join()) {
      assertThat(Http.get(port, "/readyz").status()).isEqualTo(HttpStatus.OK);
      until(() -> galleries.get("g").status().generation() == 1);
    }
  }

  @Test
  void aSecondServerIsToldWhatIsInItsWay(@TempDir Path other) {
    try (var server = EigendexServer.start(open(data), ServerOptions.loopback(0))) {
      assertThatThrownBy(() -> open(data)).hasMessageContaining("a server on " + server.address());
      assertThatThrownBy(
              () -> EigendexServer.start(open(other), ServerOptions.loopback(server.port())))
          .isInstanceOf(EigendexException.class)
          .hasMessageContaining(server.address())
          .hasMessageContaining("in use");
      open(other).close();
    }
  }

  private static String metrics(EigendexServer server) {
    return Http.get(server.port(), "/metrics").contentUtf8();
  }

  private static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
