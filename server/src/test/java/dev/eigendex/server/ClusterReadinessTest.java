package dev.eigendex.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.RelearnPolicy;
import dev.eigendex.opensearch.Cases;
import dev.eigendex.opensearch.Cluster;
import dev.eigendex.opensearch.Nodes;
import dev.eigendex.opensearch.Proxy;
import dev.eigendex.opensearch.Proxy.Call;
import dev.eigendex.opensearch.Proxy.Reply;
import java.net.URI;
import java.time.Duration;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class ClusterReadinessTest {
  private static final Cluster.Timeouts HASTY =
      new Cluster.Timeouts(Duration.ofHours(1), Duration.ofHours(1), Duration.ofMillis(100));

  @Test
  void aServerIsReadyOnlyWhileItReachesTheCluster() {
    Proxy mock = new Proxy(null, _ -> Reply.error(503, "cluster_block_exception"));
    try (mock;
        EigendexServer server =
            EigendexServer.start(
                new Cluster(Nodes.at(mock.url()), "test", 1, 1, HASTY).open(RelearnPolicy.MANUAL),
                ServerOptions.loopback(0))) {
      Nodes.Node web = new Nodes.Node(URI.create("http://" + server.address()), 0, null);
      Function<String, Reply> get = path -> web.send(new Call("GET", path, null, ""));
      assertThat(get.apply("/readyz").status()).isEqualTo(503);
      mock.answer = _ -> new Reply(200, "{\"_shards\":{\"total\":1,\"successful\":1}}");
      Cases.until(() -> get.apply("/readyz").status() == 200);
      mock.close();
      Cases.until(() -> get.apply("/readyz").status() == 503);
      assertThat(get.apply("/v1/galleries").body()).contains("UNAVAILABLE");
      assertThat(get.apply("/metrics").status()).isEqualTo(200);
      assertThat(get.apply("/healthz").status()).isEqualTo(200);
    }
  }
}
