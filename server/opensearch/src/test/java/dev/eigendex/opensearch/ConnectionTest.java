package dev.eigendex.opensearch;

import static dev.eigendex.testing.Failures.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Galleries;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.opensearch.Cluster.Timeouts;
import dev.eigendex.opensearch.Proxy.Call;
import dev.eigendex.opensearch.Proxy.Reply;
import dev.eigendex.opensearch.rest.Client;
import dev.eigendex.opensearch.rest.Connection;
import dev.eigendex.opensearch.rest.Endpoint;
import dev.eigendex.opensearch.rest.Index;
import dev.eigendex.opensearch.rest.Revision;
import dev.eigendex.opensearch.rest.Write;
import dev.eigendex.store.Worker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What a real node cannot be made to do, from a mock: TLS, logins, overload and partial answers.
 */
class ConnectionTest {
  private static final Reply NO_SUCH_DOCUMENT = new Reply(200, "{\"docs\":[]}");
  private static final Reply NO_HITS = hits("\"_shards\":{\"total\":2,\"successful\":2}");
  private static final Timeouts HASTY =
      new Timeouts(Duration.ofHours(1), Duration.ofHours(1), Duration.ofMillis(100));

  private static Reply hits(String fields) {
    return new Reply(200, "{" + fields + ",\"hits\":{\"hits\":[]}}");
  }

  private static Reply empty(Call call) {
    return call.is("", "_mget") ? NO_SUCH_DOCUMENT : NO_HITS;
  }

  private static Galleries open(Endpoint endpoint) {
    return new Cluster(endpoint, "test", 1, 1, HASTY).open(RelearnPolicy.MANUAL);
  }

  @Test
  void logsInOverTls(@TempDir Path folder) throws Exception {
    Identity identity = Identity.make(folder, "localhost");
    Path trusted = identity.certificate();
    String header = "Basic " + Base64.getEncoder().encodeToString("ann:sé:cret".getBytes(UTF_8));
    try (Proxy mock =
        new Proxy(
            identity,
            call -> header.equals(call.authorization()) ? empty(call) : new Reply(401, "no"))) {
      List<URI> nodes = List.of(mock.url());
      Endpoint.Login login = new Endpoint.Login("ann", "sé:cret");
      try (Galleries galleries = open(new Endpoint(nodes, login, trusted))) {
        assertThat(galleries.names()).isEmpty();
      }
      Endpoint wrong = new Endpoint(nodes, new Endpoint.Login("ann", "guess"), trusted);
      assertFails(Reason.STORAGE_FAILURE, () -> open(wrong))
          .contains("password")
          .doesNotContain("guess");
      assertFails(Reason.STORAGE_FAILURE, () -> open(new Endpoint(nodes, login, null)))
          .contains("not trusted");
      assertFails(Reason.INVALID_ARGUMENT, () -> open(new Endpoint(nodes, login, identity.key())))
          .contains("cannot read certificates");
    }
  }

  @Test
  void aTrustedCertificateForAnotherHostIsRefused(@TempDir Path folder) throws Exception {
    Identity other = Identity.make(folder, "other.invalid");
    try (Proxy mock = new Proxy(other, ConnectionTest::empty)) {
      Endpoint endpoint = new Endpoint(List.of(mock.url()), null, other.certificate());
      assertFails(Reason.STORAGE_FAILURE, () -> open(endpoint)).contains("not trusted");
    }
  }

  @Test
  void aPasswordIsNeverShownOrSentInTheClear() {
    Endpoint.Login login = new Endpoint.Login("ann", "secret");
    assertThat(new Cluster(new Endpoint(Endpoint.parse("http://[::1]:1"), login, null), "a", 1, 1))
        .asString()
        .doesNotContain("secret");
    for (String url : List.of("https://ann:secret@host", "https://host/?secret", "secret", "")) {
      assertFails(Reason.INVALID_ARGUMENT, () -> Endpoint.parse(url)).doesNotContain("secret");
    }
    List<URI> nodes = Endpoint.parse("https://one.invalid, http://two.invalid:9200/");
    assertFails(Reason.INVALID_ARGUMENT, () -> new Endpoint(nodes, login, null)).contains("https");
  }

  @Test
  void overloadIsRetriedAndEachItemHasItsOwnResult() throws IOException {
    Queue<Reply> replies =
        new ConcurrentLinkedQueue<>(
            List.of(
                Reply.error(429, "rejected_execution_exception"),
                new Reply(
                    200,
                    """
                    {"items":[{"create":{"status":201,"_seq_no":7,"_primary_term":1}},
                      {"create":{"status":429,"error":{"type":"rejected_execution_exception"}}},
                      {"create":{"status":400,"error":{"type":"mapper_parsing_exception"}}},
                      {"create":{"status":409}},
                      {"create":{"status":429,"error":{"type":"cluster_block_exception",
                        "reason":"disk usage exceeded flood-stage watermark"}}}]}
                    """),
                new Reply(
                    200,
                    "{\"items\":[{\"create\":{\"status\":201,\"_seq_no\":8,\"_primary_term\":1}}]}")));
    List<Long> sent = new CopyOnWriteArrayList<>();
    try (Proxy mock =
            new Proxy(
                null,
                call -> {
                  sent.add(call.body().lines().count() / 2);
                  return replies.remove();
                });
        Connection connection = new Connection(Nodes.at(mock.url()))) {
      List<Write.Result> results =
          new Client(connection, Duration.ofMinutes(1))
              .index("i")
              .write(
                  IntStream.range(0, 5)
                      .mapToObj(n -> Write.replacing("d" + n, null, Map.of()))
                      .toList(),
                  false);
      assertThat(sent).containsExactly(5L, 5L, 1L);
      assertThat(results.get(0)).isEqualTo(new Write.Done(new Revision(1, 7)));
      assertThat(results.get(1)).isEqualTo(new Write.Done(new Revision(1, 8)));
      assertThat(((Write.Failed) results.get(2)).error()).hasMessageContaining("mapper_parsing");
      assertThat(results.get(3)).isEqualTo(new Write.Conflict());
      assertThat(((Write.Failed) results.get(4)).error().reason()).isEqualTo(Reason.DISK_FULL);
    }
  }

  @Test
  void aNodeThatIsSilentIsPassedOver() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Proxy mock = new Proxy(null, ConnectionTest::empty)) {
      List<URI> nodes =
          Endpoint.parse("http://localhost:" + silent.getLocalPort() + "," + mock.url());
      try (Connection connection = new Connection(new Endpoint(nodes, null, null))) {
        Index index =
            new Client(connection.withTimeout(Duration.ofMillis(200)), Duration.ofMinutes(1))
                .index("i");
        for (int turn = 0; turn < nodes.size(); turn++) {
          assertThat(index.get(List.of("d"), Map.of())).isEmpty();
        }
      }
    }
  }

  @Test
  void partOfAnAnswerIsNoAnswer() {
    try (Proxy mock = new Proxy(null, ConnectionTest::empty);
        Galleries galleries = open(Nodes.at(mock.url()))) {
      for (Reply partial :
          List.of(
              hits("\"_shards\":{\"total\":2,\"successful\":1,\"failed\":0}"),
              hits("\"_shards\":{\"total\":2,\"successful\":2,\"failed\":1}"),
              hits("\"timed_out\":true,\"_shards\":{\"total\":2,\"successful\":2}"),
              new Reply(502, "<html>"))) {
        mock.answer = _ -> partial;
        assertFails(Reason.UNAVAILABLE, galleries::names);
      }
      mock.answer = _ -> Reply.error(429, "circuit_breaking_exception");
      assertFails(Reason.UNAVAILABLE, galleries::names).contains("circuit_breaking_exception");
      mock.answer =
          _ ->
              new Reply(
                  200,
                  "{\"docs\":[{\"error\":{\"type\":\"no_shard_available_action_exception\"}}]}");
      assertFails(Reason.UNAVAILABLE, () -> galleries.create("g", Cases.QUICK));
    }
  }

  @Test
  void anInterruptDoesNotEndRetriesAndIsKept() throws IOException {
    AtomicInteger calls = new AtomicInteger();
    try (Proxy mock =
            new Proxy(
                null,
                call -> calls.incrementAndGet() < 3 ? Reply.error(429, "busy") : empty(call));
        Connection connection = new Connection(Nodes.at(mock.url()))) {
      Index index = new Client(connection, Duration.ofMinutes(1)).index("i");
      Thread.currentThread().interrupt();
      try {
        assertThat(index.get(List.of("d"), Map.of())).isEmpty();
      } finally {
        assertThat(Thread.interrupted()).isTrue();
      }
    }
  }

  @Test
  void closingFailsARequestThatIsWaiting() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Connection connection =
          new Connection(Nodes.at(URI.create("http://localhost:" + silent.getLocalPort())));
      Index index = new Client(connection, Duration.ofHours(1)).index("i");
      var waiting =
          CompletableFuture.supplyAsync(
              () -> index.get(List.of("d"), Map.of()), Thread::startVirtualThread);
      try (var _ = silent.accept()) {
        connection.close();
        assertFails(Reason.CLOSED, () -> Worker.await(waiting));
      }
    }
  }
}
