package dev.eigendex.opensearch.rest;

import com.fasterxml.jackson.databind.JsonNode;

/** A hit of a search, or a document that was fetched. It has what the request asked for. */
public record Document(JsonNode json) {
  public String id() {
    return json.path("_id").asText();
  }

  public Revision revision() {
    return Revision.of(json);
  }

  public long version() {
    return json.path("_version").asLong();
  }

  public JsonNode source() {
    return json.path("_source");
  }

  public JsonNode docValue(String field) {
    return json.path("fields").path(field).path(0);
  }

  /** What a search continues after. */
  public JsonNode position() {
    return json.path("sort");
  }
}
