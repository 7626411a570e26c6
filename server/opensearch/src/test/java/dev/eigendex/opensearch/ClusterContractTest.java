package dev.eigendex.opensearch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.eigendex.RelearnPolicy;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

@Tag("cluster")
class ClusterContractTest extends StoreContract {
  private final Cluster cluster = Nodes.fresh(2);

  @BeforeEach
  void open() {
    one = cluster.open(RelearnPolicy.MANUAL);
    other = cluster.open(RelearnPolicy.MANUAL);
  }

  @AfterEach
  void forget() {
    Nodes.shared().forget(cluster);
  }

  /** The file has the requests that created and filled each index. */
  @Override
  void installFrozen() throws IOException {
    String requests =
        Files.readString(FROZEN.resolve("opensearch.json"))
            .replace("frozen-", cluster.prefix() + "-");
    for (var index : new ObjectMapper().readTree(requests).properties()) {
      String path = "/" + index.getKey();
      String lines =
          index.getValue().path("bulk").valueStream().map(line -> line + "\n").collect(joining());
      Nodes.shared().call("PUT", path, index.getValue().path("create").toString());
      JsonNode reply = Nodes.shared().call("POST", path + "/_bulk?refresh=true", lines);
      assertThat(reply.path("errors")).as(reply.toString()).hasToString("false");
    }
  }
}
