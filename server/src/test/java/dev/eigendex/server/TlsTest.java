package dev.eigendex.server;

import static dev.eigendex.server.Fixtures.assertFails;
import static dev.eigendex.server.Fixtures.open;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.linecorp.armeria.common.TlsKeyPair;
import dev.eigendex.EigendexException;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Reason;
import dev.eigendex.server.access.ApiKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class TlsTest {
  private record Identity(Path certificate, Path key) {}

  @TempDir static Path folder;
  private static Identity own;
  private static Identity friend;

  @BeforeAll
  static void makeCertificates() throws Exception {
    own = identity("localhost");
    friend = identity("friend");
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

  private static Identity identity(String name) throws Exception {
    TlsKeyPair pair = TlsKeyPair.ofSelfSigned(name);
    return new Identity(
        pem(name + ".crt", "CERTIFICATE", pair.certificateChain().getFirst().getEncoded()),
        pem(name + ".key", "PRIVATE KEY", pair.privateKey().getEncoded()));
  }

  private static Path pem(String file, String kind, byte[] encoded) throws IOException {
    String text =
        "-----BEGIN %s-----\n%s\n-----END %s-----\n"
            .formatted(kind, Base64.getMimeEncoder().encodeToString(encoded), kind);
    return Files.writeString(folder.resolve(file), text);
  }
}
