package dev.eigendex.opensearch.rest;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Retries requests whose failure is transient. Any request may thus arrive twice, so each must be
 * idempotent.
 *
 * @param checkCancelled runs before each try, and stops them by throwing
 */
public record Client(Connection connection, Duration retryFor, Runnable checkCancelled) {
  public Client(Connection connection, Duration retryFor) {
    this(connection, retryFor, () -> {});
  }

  public Index index(String name) {
    return new Index(this, name);
  }

  /** The names of the indices that have this prefix. */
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
    try {
      return Retry.whileTransient(
          retryFor,
          () -> {
            checkCancelled.run();
            return request.get();
          });
    } catch (RequestFailure failure) {
      throw failure.translated();
    }
  }
}
