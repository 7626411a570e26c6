package dev.eigendex.opensearch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.eigendex.CheckReport;
import dev.eigendex.Components;
import dev.eigendex.Enrolled.Change;
import dev.eigendex.Enrollment;
import dev.eigendex.Entry;
import dev.eigendex.Gallery;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.SearchResult;
import dev.eigendex.testing.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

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

  /** Two shards and a model of version 1. After learning, it gained item 5 and lost item 6. */
  @Test
  void aReleasedGalleryWithPendingWritesLearnsAgainAndServes() throws IOException {
    install(FROZEN.resolveSibling("format-1"));
    Gallery gallery = one.get("default");
    assertThat(gallery.settings().components()).isEqualTo(new Components.Count(4));
    for (int i = 0; i < 6; i++) {
      Enrollment item = released(i);
      SearchResult found = other.get("default").search(item.image(), 1);
      String id = found.matches().getFirst().id();
      assertThat(found.generation()).isEqualTo(2);
      assertThat(gallery.get(id))
          .hasValue(new Entry(id, item.label(), item.pose(), item.metadata()));
      assertThat(gallery.master(id)).usingRecursiveComparison().isEqualTo(item.image());
      assertThat(gallery.enroll(item).change()).isEqualTo(Change.UNCHANGED);
    }
    assertThat(gallery.check()).isEqualTo(new CheckReport(6, 2, List.of()));
    assertThat(gallery.enroll(released(6)).change()).isEqualTo(Change.ADDED);
  }

  private static Enrollment released(int i) {
    return new Enrollment(
        Pictures.view(i / 2, i),
        null,
        i == 0 ? null : "étiquette " + i / 2,
        i % 2 == 0 ? null : 15.0 * i,
        Map.of("number", "№" + i));
  }

  @Override
  void installFrozen() throws IOException {
    install(FROZEN);
  }

  /** The file has the requests that created and filled each index. It is never written again. */
  private void install(Path fixture) throws IOException {
    String requests =
        Files.readString(fixture.resolve("opensearch.json"))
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
