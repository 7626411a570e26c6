package dev.eigendex.server;

import static dev.eigendex.server.Fixtures.assertFails;
import static dev.eigendex.server.Fixtures.open;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eigendex.EigendexException;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Reason;
import dev.eigendex.opensearch.Identity;
import dev.eigendex.server.access.ApiKeys;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class TlsTest {
  @TempDir static Path folder;
  private static Identity own;
  private static Identity friend;

  @BeforeAll
  static void makeCertificates() throws Exception {
    own = Identity.make(folder, "localhost");
    friend = Identity.make(folder, "friend");
  }

  @Test
  void onlyAClientThatTrustsTheCertificateConnects(@TempDir Path data) {
    try (var server = start(data, new ServerOptions.Tls(own.certificate(), own.key(), null))) {
      assertThat(galleries(client(server).tls(own.certificate()))).isEmpty();
      assertRefused(client(server).tls(friend.certificate()));
      assertRefused(client(server));
    }
  }

  @Test
  void mutualTlsNeedsATrustedClientCertificate(@TempDir Path data) {
    try (var server =
        start(data, new ServerOptions.Tls(own.certificate(), own.key(), friend.certificate()))) {
      assertThat(
              galleries(
                  client(server)
                      .tls(own.certificate())
                      .clientCertificate(friend.certificate(), friend.key())))
          .isEmpty();
      assertRefused(client(server).tls(own.certificate()));
      assertRefused(
          client(server).tls(own.certificate()).clientCertificate(own.certificate(), own.key()));
    }
  }

  @Test
  void anUnusableFileIsNamed(@TempDir Path data) {
    Path missing = folder.resolve("missing.pem");
    for (var tls :
        List.of(
            new ServerOptions.Tls(missing, own.key(), null),
            new ServerOptions.Tls(own.certificate(), own.key(), missing))) {
      assertThatThrownBy(() -> start(data, tls))
          .isInstanceOf(EigendexException.class)
          .hasMessageContaining("missing.pem");
    }
    assertThatThrownBy(
            () -> start(data, new ServerOptions.Tls(own.certificate(), friend.key(), null)))
        .isInstanceOf(EigendexException.class)
        .hasMessageContaining("friend.key");
  }

  private static EigendexServer start(Path data, ServerOptions.Tls tls) {
    return EigendexServer.start(
        open(data), new ServerOptions("127.0.0.1", 0, ApiKeys.NONE, tls, false));
  }

  private static EigendexClient.Builder client(EigendexServer server) {
    return EigendexClient.builder("localhost:" + server.port());
  }

  private static List<String> galleries(EigendexClient.Builder builder) {
    try (var client = builder.build()) {
      return client.galleries();
    }
  }

  private static void assertRefused(EigendexClient.Builder builder) {
    try (var client = builder.build()) {
      // A call that the SDK does not repeat.
      assertFails(Reason.UNAVAILABLE, client.gallery("g")::drop);
    }
  }
}
