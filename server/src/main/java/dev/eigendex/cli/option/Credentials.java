package dev.eigendex.cli.option;

import com.google.common.base.Strings;
import com.google.common.net.HostAndPort;
import dev.eigendex.client.CallException;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a remote server is shown. A key is never an argument, which other users could read. */
public final class Credentials {
  public static final List<String> OPTIONS =
      List.of("--api-key-file", "--tls", "--ca", "--client-cert", "--client-key");

  @Option(
      names = "--api-key-file",
      paramLabel = "FILE",
      order = 90,
      description = "Holds the API key, which EIGENDEX_API_KEY can too. [EIGENDEX_API_KEY_FILE]")
  private @Nullable Path keyFile;

  @Option(
      names = "--tls",
      order = 91,
      description =
          "Reach the server over TLS. A key for another machine implies it, unless --tls=false. [EIGENDEX_TLS]")
  private @Nullable Boolean tls;

  @Option(
      names = "--ca",
      paramLabel = "PEM",
      order = 92,
      description = "Use TLS, and trust only these certificates. [EIGENDEX_CA]")
  private @Nullable Path authorities;

  @Option(
      names = "--client-cert",
      paramLabel = "PEM",
      order = 93,
      description = "A certificate to present, for mutual TLS. [EIGENDEX_CLIENT_CERT]")
  private @Nullable Path certificate;

  @Option(
      names = "--client-key",
      paramLabel = "PEM",
      order = 94,
      description = "That certificate's private key. [EIGENDEX_CLIENT_KEY]")
  private @Nullable Path privateKey;

  public boolean refusesTls() {
    return Boolean.FALSE.equals(tls);
  }

  public EigendexClient connect(String server, Map<String, String> environment) throws IOException {
    requireHostAndPort(server);
    // A command takes as long as its work does, and Ctrl-C stops it.
    EigendexClient.Builder client = EigendexClient.builder(server).timeout(Duration.ZERO);
    String key =
        keyFile != null
            ? Files.readString(keyFile).replace("\uFEFF", "")
            : Strings.emptyToNull(environment.get("EIGENDEX_API_KEY"));
    if (key != null) {
      client.apiKey(key);
    }
    if (tls != null) {
      client = tls ? client.tls() : client.plaintext();
    }
    if (authorities != null) {
      client.tls(authorities);
    }
    if (certificate != null && privateKey != null) {
      client.clientCertificate(certificate, privateKey);
    } else if (certificate != null || privateKey != null) {
      throw new CallException(
          Reason.INVALID_ARGUMENT, "--client-cert and --client-key go together");
    }
    return client.build();
  }

  private static void requireHostAndPort(String server) {
    try {
      HostAndPort address = HostAndPort.fromString(server);
      if (address.hasPort() && !address.getHost().isEmpty()) {
        return;
      }
    } catch (IllegalArgumentException _) {
      // Reported below, in the user's terms.
    }
    throw new CallException(
        Reason.INVALID_ARGUMENT,
        "--server must be HOST:PORT, such as localhost:7700, but is " + server);
  }
}
