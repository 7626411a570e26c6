package dev.eigendex.opensearch.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.eigendex.store.StorageErrors;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Requests are built as maps and lists, so that no text is ever spliced into one. */
public final class Json {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  static byte[] bytes(Object value) {
    return StorageErrors.translating(() -> MAPPER.writeValueAsBytes(value));
  }

  static JsonNode parse(InputStream in) throws IOException {
    return MAPPER.readTree(in);
  }

  public static <T> T as(JsonNode node, Class<T> type) {
    return StorageErrors.translating(() -> MAPPER.treeToValue(node, type));
  }

  /** Decodes Base64, or nothing from a field that is absent. */
  public static byte[] binary(JsonNode node) {
    return Base64.getDecoder().decode(node.asText(""));
  }

  public static Map<String, ?> term(String field, Object value) {
    return Map.of("term", Map.of(field, value));
  }

  public static Map<String, ?> terms(String field, Collection<?> values) {
    return Map.of("terms", Map.of(field, values));
  }

  public static Map<String, ?> exists(String field) {
    return Map.of("exists", Map.of("field", field));
  }

  public static Map<String, ?> range(String field, Map<String, Long> bounds) {
    return Map.of("range", Map.of(field, bounds));
  }

  public static Map<String, ?> all(List<?> filters) {
    return Map.of("bool", Map.of("filter", filters));
  }

  public static Map<String, ?> any(List<?> filters) {
    return Map.of("bool", Map.of("should", filters));
  }

  public static Map<String, ?> not(Object filter) {
    return Map.of("bool", Map.of("must_not", filter));
  }
}
