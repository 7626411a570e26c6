package dev.eigendex.opensearch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import dev.eigendex.opensearch.Cluster.Timeouts;
import dev.eigendex.opensearch.rest.Endpoint;
import dev.eigendex.store.StorageErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A real cluster on loopback, from scripts/opensearch. It ends with this JVM at the latest. */
public final class Nodes implements AutoCloseable {
  /** Quick, so that tests of a silent server are. */
  static final Timeouts TIMEOUTS =
      new Timeouts(Duration.ofMillis(500), Duration.ofSeconds(5), Duration.ofSeconds(20));

  public record Node(URI url, long pid, Path data) {
    static Node parse(String line) {
      assertThat(line).as("what scripts/opensearch printed").isNotNull();
      List<String> words = Splitter.on(' ').limit(3).splitToList(line);
      return new Node(
          URI.create(words.get(0)), Long.parseLong(words.get(1)), Path.of(words.get(2)));
    }

    /** Calls OpenSearch directly, as its administrator would. */
    public JsonNode call(String method, String path, String body) {
      return StorageErrors.translating(
          () -> new ObjectMapper().readTree(send(new Proxy.Call(method, path, null, body)).body()));
    }

    public Proxy.Reply send(Proxy.Call call) {
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(url + call.path()))
              .header("Content-Type", "application/json")
              .method(call.method(), HttpRequest.BodyPublishers.ofString(call.body()))
              .build();
      try {
        HttpResponse<String> reply = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
        return new Proxy.Reply(reply.statusCode(), reply.body());
      } catch (IOException | InterruptedException e) {
        throw new AssertionError(e);
      }
    }

    /** Those of a cluster's galleries, without its register. */
    public List<String> indices(String prefix) {
      return call("GET", "/_cat/indices/" + prefix + "-*?format=json", "")
          .findValuesAsText("index")
          .stream()
          .filter(index -> !index.endsWith("-galleries"))
          .toList();
    }

    void forget(Cluster cluster) {
      call("DELETE", "/" + cluster.prefix() + "-*", "");
    }
  }

  /** Tests run in their module's folder, one or two levels below the scripts. */
  private static final String SCRIPT =
      (Files.isDirectory(Path.of("../scripts")) ? ".." : "../..") + "/scripts/opensearch";

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static Node shared;

  private final Process script;
  public final List<Node> all = new ArrayList<>();

  public Nodes(int count) {
    ProcessBuilder builder = new ProcessBuilder(SCRIPT, Integer.toString(count));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    try {
      script = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
      while (all.size() < count) {
        all.add(Node.parse(script.inputReader().readLine()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One node for all tests. -Dnode="LINE" takes one that the script is already running. */
  static synchronized Node shared() {
    if (shared == null) {
      String running = System.getProperty("node");
      if (running != null) {
        shared = Node.parse(running);
      } else {
        Nodes nodes = new Nodes(1);
        Runtime.getRuntime().addShutdownHook(new Thread(nodes::close));
        shared = nodes.all.getFirst();
      }
    }
    return shared;
  }

  /** A place on the shared node that no other test uses. */
  static Cluster fresh(int shards) {
    return new Cluster(at(shared().url()), "test_" + IndexKeys.random(), shards, 1, TIMEOUTS);
  }

  public static Endpoint at(URI url) {
    return new Endpoint(List.of(url), null, null);
  }

  @Override
  public void close() {
    try {
      script.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    script.onExit().join();
  }
}
