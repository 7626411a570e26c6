package dev.eigendex.cluster.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Repeats requests that may yet succeed. Any request may thus arrive twice, and must be safe to.
 *
 * @param checkCancelled runs before each try, and stops them by throwing
 */
public record Client(Connection connection, Duration patience, Runnable checkCancelled) {
  public Client(Connection connection, Duration patience) {
    this(connection, patience, () -> {});
  }

  public Index index(String name) {
    return new Index(this, name);
  }

  /** The names of the indices that start so. */
  public List<String> indices(String start) {
    Map<String, String> query = Map.of("expand_wildcards", "all");
    return call("GET", "/" + start + "*/_settings/index.uuid", query, null)
        .propertyStream()
        .map(Map.Entry::getKey)
        .toList();
  }

  JsonNode call(String method, String path, Map<String, String> query, @Nullable Object body) {
    return retrying(() -> once(method, path, query, body));
  }

  JsonNode once(String method, String path, Map<String, String> query, @Nullable Object body) {
    return connection.send(method, path, query, body == null ? null : Json.bytes(body));
  }

  <T> T retrying(Supplier<T> request) {
    Backoff backoff = new Backoff(patience);
    while (true) {
      checkCancelled.run();
      try {
        return request.get();
      } catch (Refusal refusal) {
        if (!refusal.mayPass() || !backoff.pause()) {
          throw refusal.explained();
        }
      }
    }
  }
}
