package dev.eigendex.opensearch.rest;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Splits writes into bulk requests, and retries the items whose failure is transient. */
final class Bulk {
  /** Some hosted clusters take only 10 MB, a tenth of the default http.max_content_length. */
  private static final int REQUEST_BYTES = 4 << 20;

  private final Client client;
  private final String path;
  private final Map<String, String> query;
  private final List<Write> writes;
  private final Write.Result[] results;

  Bulk(Client client, String alias, List<Write> writes, boolean refresh) {
    this.client = client;
    this.writes = writes;
    path = "/" + alias + "/_bulk";
    // Without require_alias, a write to a deleted index would create it again.
    query =
        Map.of(
            "require_alias", "true",
            "refresh", Boolean.toString(refresh),
            "timeout", "10s",
            "filter_path", "items.*.status,items.*.error,items.*._seq_no,items.*._primary_term");
    results = new Write.Result[writes.size()];
  }

  List<Write.Result> run() {
    var _ =
        Retry.untilNoneLeft(
            client.retryFor(), IntStream.range(0, writes.size()).boxed().toList(), this::sendAll);
    return List.of(results);
  }

  /** Returns the items to try again. */
  private List<Integer> sendAll(List<Integer> items) {
    List<Integer> again = new ArrayList<>();
    for (int next = 0; next < items.size(); ) {
      int first = next;
      ByteArrayOutputStream lines = new ByteArrayOutputStream();
      while (next < items.size() && lines.size() < REQUEST_BYTES) {
        writes.get(items.get(next++)).appendTo(lines);
      }
      JsonNode replies =
          client
              .retrying(() -> client.connection().send("POST", path, query, lines.toByteArray()))
              .path("items");
      for (int i = first; i < next; i++) {
        int item = items.get(i);
        if (!record(item, replies.path(i - first).path(writes.get(item).action()))) {
          again.add(item);
        }
      }
    }
    return again;
  }

  /** Returns whether the result is final. */
  private boolean record(int item, JsonNode reply) {
    int status = reply.path("status").asInt(RequestFailure.NO_ANSWER);
    if (status < 300) {
      results[item] = new Write.Done(Revision.of(reply));
      return true;
    }
    if (status == 409) {
      results[item] = new Write.Conflict();
      return true;
    }
    RequestFailure failure = RequestFailure.of(status, reply.path("error"));
    if (failure.translated() instanceof IndexMissing missing) {
      throw missing;
    }
    results[item] = new Write.Failed(failure.asException());
    return !failure.isTransient();
  }
}
