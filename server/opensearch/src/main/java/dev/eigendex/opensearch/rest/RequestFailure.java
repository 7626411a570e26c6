package dev.eigendex.opensearch.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;

/** Why one request, or one item of it, failed. It stays inside this package. */
final class RequestFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Stands for the status of a request that got no reply, or only part of an answer. */
  static final int NO_ANSWER = 503;

  private final int status;
  private final String type;

  private RequestFailure(int status, String type, String message) {
    super(message, null, false, false);
    this.status = status;
    this.type = type;
  }

  static RequestFailure of(int status, JsonNode error) {
    String type = error.path("type").asText("");
    JsonNode root = error.path("root_cause").path(0);
    String reason = (root.isObject() ? root : error).path("reason").asText("");
    return new RequestFailure(
        status, type, type.isEmpty() ? "status " + status : type + ": " + reason);
  }

  static RequestFailure unanswered(String why) {
    return new RequestFailure(NO_ANSWER, "", why);
  }

  boolean is(String errorType) {
    return type.equals(errorType);
  }

  boolean timedOut() {
    return status == 408;
  }

  /** Whether the same request may succeed in a moment, as after overload or a node's death. */
  boolean isTransient() {
    return !diskIsFull()
        && (status == 429
            || status >= 500
            || (status == 404 && is("search_phase_execution_exception")));
  }

  /** A node past its flood-stage watermark blocks writes, with the status of overload. */
  private boolean diskIsFull() {
    return is("cluster_block_exception") && String.valueOf(getMessage()).contains("disk usage");
  }

  RuntimeException translated() {
    if (is("index_not_found_exception")) {
      return new IndexMissing();
    }
    return asException();
  }

  EigendexException asException() {
    if (diskIsFull()) {
      return new EigendexException(
          Reason.DISK_FULL, "an OpenSearch node's disk is full; make room and try again");
    }
    if (isTransient()) {
      return new EigendexException(
          Reason.UNAVAILABLE, "OpenSearch is unavailable: " + getMessage());
    }
    return new EigendexException(
        Reason.STORAGE_FAILURE,
        switch (status) {
          case 401 -> "OpenSearch needs a user and password, and refused what it was given";
          case 403 -> "OpenSearch does not permit this user to do that: " + getMessage();
          default -> "OpenSearch refused a request: " + getMessage();
        });
  }
}
