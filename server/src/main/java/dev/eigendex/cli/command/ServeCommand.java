package dev.eigendex.cli.command;

import dev.eigendex.EigendexException;
import dev.eigendex.Galleries;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.cli.Log;
import dev.eigendex.cli.Subcommand;
import dev.eigendex.cli.option.ClusterOptions;
import dev.eigendex.cli.option.ToDuration;
import dev.eigendex.opensearch.Cluster;
import dev.eigendex.server.EigendexServer;
import dev.eigendex.server.ServerOptions;
import dev.eigendex.server.access.ApiKeys;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    header = "Serve galleries over gRPC and HTTP.",
    description = {
      "Any address but loopback needs API keys, and TLS or --tls-proxy. On Ctrl-C or SIGTERM the server finishes the calls under way, and exits.",
      ""
    })
public final class ServeCommand extends Subcommand {
  private record Listening(String address, int port, String data) {}

  /** Longer than the server takes to drain, which it bounds itself. */
  private static final Duration STOPPING = Duration.ofMinutes(1);

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      order = 1,
      description =
          "The address to listen on. Default: " + ServerOptions.DEFAULT_HOST + ". [EIGENDEX_HOST]")
  private String host = ServerOptions.DEFAULT_HOST;

  @Option(
      names = "--port",
      paramLabel = "P",
      order = 2,
      description =
          "The port, or 0 for any free one. Default: "
              + ServerOptions.DEFAULT_PORT
              + ". [EIGENDEX_LISTEN_PORT]")
  private int port = ServerOptions.DEFAULT_PORT;

  @Option(
      names = "--relearn-interval",
      paramLabel = "TIME",
      converter = ToDuration.class,
      order = 3,
      description =
          "How often to see whether a gallery needs re-learning, or 0 for never. Default: 60s. [EIGENDEX_RELEARN_INTERVAL]")
  private Duration interval = RelearnPolicy.DEFAULTS.interval();

  @Option(
      names = "--keys",
      paramLabel = "FILE",
      order = 4,
      description = "The API keys, which EIGENDEX_API_KEYS can hold too. [EIGENDEX_KEYS]")
  private @Nullable Path keyFile;

  @Option(
      names = "--tls-cert",
      paramLabel = "PEM",
      order = 5,
      description = "The server's certificate chain. [EIGENDEX_TLS_CERT]")
  private @Nullable Path certificate;

  @Option(
      names = "--tls-key",
      paramLabel = "PEM",
      order = 6,
      description = "That certificate's private key. [EIGENDEX_TLS_KEY]")
  private @Nullable Path privateKey;

  @Option(
      names = "--tls-client-ca",
      paramLabel = "PEM",
      order = 7,
      description = "Require a client certificate signed by one of these. [EIGENDEX_TLS_CLIENT_CA]")
  private @Nullable Path clientAuthority;

  @Option(
      names = "--tls-proxy",
      order = 8,
      description = "Say that a proxy in front provides TLS. [EIGENDEX_TLS_PROXY]")
  private boolean tlsProxy;

  @Mixin private final ClusterOptions clusterOptions = new ClusterOptions();

  @Override
  protected void run() throws IOException {
    requireUsage(globals().givenServer() == null, "serve takes --host and --port, not --server");
    refuseUnused("--gallery");
    ServerOptions options = new ServerOptions(host, port, keys(), tls(), tlsProxy);
    Log.verbose();
    allowForStopping(STOPPING);
    Cluster cluster = clusterOptions.cluster(environment());
    requireUsage(
        cluster == null || globals().givenData() == null, "give --data or --opensearch, not both");
    RelearnPolicy policy = RelearnPolicy.DEFAULTS.withInterval(interval);
    String data = (cluster == null ? globals().data() : cluster.endpoint()).toString();
    Galleries galleries =
        cluster == null ? Galleries.open(globals().data(), policy) : cluster.open(policy);
    try (var server = EigendexServer.start(galleries, options)) {
      print(
          new Listening(server.address(), server.port(), data),
          "Serving the galleries in " + data + " on " + server.address());
      try {
        new CountDownLatch(1).await();
      } catch (InterruptedException _) {
        output().note("Stopping, once the calls under way are done.");
      }
    } catch (EigendexException e) {
      fail(String.valueOf(e.getMessage())); // A port that is taken is no wrong usage.
    }
  }

  private ApiKeys keys() {
    String text = environment().getOrDefault("EIGENDEX_API_KEYS", "");
    requireUsage(keyFile == null || text.isEmpty(), "give --keys or EIGENDEX_API_KEYS, not both");
    if (keyFile != null) {
      return ApiKeys.read(keyFile);
    }
    return text.isEmpty() ? ApiKeys.NONE : ApiKeys.parse(text);
  }

  private ServerOptions.@Nullable Tls tls() {
    if (certificate != null && privateKey != null) {
      return new ServerOptions.Tls(certificate, privateKey, clientAuthority);
    }
    requireUsage(
        certificate == null && privateKey == null && clientAuthority == null,
        "TLS needs both --tls-cert and --tls-key");
    return null;
  }
}
