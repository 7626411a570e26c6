package dev.eigendex.opensearch.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One index. Its name is never a user's text, and ids travel only in bodies. */
public record Index(Client client, String name) {
  private static final Map<String, String> NO_PARTIAL_RESULTS =
      Map.of("allow_partial_search_results", "false");

  /** What an index is created with. It is refreshed only on request. */
  public record Layout(int shards, int replicas, Map<String, ?> settings, Map<String, ?> mappings) {
    private Map<String, ?> request(String alias) {
      Map<String, Object> all = new HashMap<>(settings);
      all.put("number_of_shards", shards);
      all.put("auto_expand_replicas", "0-" + replicas);
      all.put("refresh_interval", "-1");
      // Defaults, which a cluster or a template could otherwise change under the protocol.
      all.put("translog.durability", "request");
      all.put("replication.type", "DOCUMENT");
      return Map.of("settings", all, "mappings", mappings, "aliases", Map.of(alias, Map.of()));
    }
  }

  /** Creates it unless it exists, and returns whether every shard then serves. */
  public boolean ensure(Layout layout, Duration limit) {
    var _ =
        client.retrying(
            () -> {
              try {
                return client.once("PUT", "/" + name, Map.of(), layout.request(alias()));
              } catch (RequestFailure failure) {
                if (failure.is("resource_already_exists_exception")) {
                  return MissingNode.getInstance();
                }
                throw failure;
              }
            });
    // Replicas get some time to start. A cluster that is short of nodes serves with what it has.
    return reaches("green", limit) || reaches("yellow", Duration.ZERO);
  }

  private boolean reaches(String health, Duration limit) {
    Map<String, String> query =
        Map.of(
            "wait_for_status",
            health,
            "timeout",
            limit.toMillis() + "ms",
            "cluster_manager_timeout",
            "10s");
    return client.retrying(
        () -> {
          try {
            return client.once("GET", "/_cluster/health/" + name, query, null).isObject();
          } catch (RequestFailure failure) {
            if (failure.timedOut()) {
              return false;
            }
            throw failure;
          }
        });
  }

  /**
   * Creates an index that no one else writes yet, and waits for its replicas. A node that dies
   * before they start takes a shard with it for good, so the index is then made again.
   */
  public void create(Layout layout, Duration limit) {
    for (int attempt = 0; attempt < 3; attempt++) {
      if (ensure(layout, limit)) {
        return;
      }
      delete();
    }
    throw RequestFailure.unanswered("no node takes the shards of a new index").asException();
  }

  /** Does nothing if it is gone. */
  public void delete() {
    try {
      var _ = client.call("DELETE", "/" + name, Map.of(), null);
    } catch (IndexMissing _) {
      // Even with ignore_unavailable, the loser of two deletes at once would be told so.
    }
  }

  private String alias() {
    return name + "-write";
  }

  /** Returns a result for each write, in order. They are durable, and searchable if refreshed. */
  public List<Write.Result> write(List<Write> writes, boolean refresh) {
    return new Bulk(client, alias(), writes, refresh).run();
  }

  /** Returns the latest of these documents, refreshed or not, by id. Missing ones are left out. */
  public Map<String, Document> get(Collection<String> ids, Map<String, String> options) {
    if (ids.isEmpty()) {
      return Map.of();
    }
    Map<String, String> query = new HashMap<>(options);
    query.put("preference", "_primary_first");
    return client.retrying(
        () -> found(client.once("POST", "/" + name + "/_mget", query, Map.of("ids", ids))));
  }

  private static Map<String, Document> found(JsonNode reply) {
    Map<String, Document> found = new HashMap<>();
    for (JsonNode json : reply.path("docs")) {
      if (json.has("error")) {
        JsonNode error = json.path("error");
        throw RequestFailure.of(
            switch (error.path("type").asText()) {
              case "index_not_found_exception" -> 404;
              case "security_exception" -> 403;
              default -> RequestFailure.NO_ANSWER;
            },
            error);
      }
      if (json.path("found").asBoolean()) {
        Document document = new Document(json);
        found.put(document.id(), document);
      }
    }
    return found;
  }

  public JsonNode search(Map<String, ?> body, Map<String, String> options) {
    return search("/" + name + "/_search", body, options);
  }

  private JsonNode search(String path, Map<String, ?> body, Map<String, String> options) {
    Map<String, String> query = new HashMap<>(options);
    query.putAll(NO_PARTIAL_RESULTS);
    return client.retrying(() -> requireComplete(client.once("POST", path, query, body)));
  }

  public List<Document> hits(Map<String, ?> body, Map<String, String> options) {
    return hits(search(uncounted(body), options));
  }

  private static Map<String, Object> uncounted(Map<String, ?> body) {
    Map<String, Object> quicker = new HashMap<>(body);
    quicker.put("track_total_hits", false);
    return quicker;
  }

  private static List<Document> hits(JsonNode reply) {
    return reply.at("/hits/hits").valueStream().map(Document::new).toList();
  }

  /** Several searches in one round trip. */
  public List<JsonNode> searchEach(List<Map<String, ?>> bodies) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    for (Map<String, ?> body : bodies) {
      for (Object line : List.of(NO_PARTIAL_RESULTS, body)) {
        lines.writeBytes(Json.bytes(line));
        lines.write('\n');
      }
    }
    return client.retrying(
        () ->
            client
                .connection()
                .send("POST", "/" + name + "/_msearch", Map.of(), lines.toByteArray())
                .path("responses")
                .valueStream()
                .map(Index::requireComplete)
                .toList());
  }

  /** The hits of several searches, one after another. */
  public List<Document> hitsOfEach(List<Map<String, ?>> bodies) {
    return searchEach(bodies).stream().flatMap(reply -> hits(reply).stream()).toList();
  }

  private static JsonNode requireComplete(JsonNode reply) {
    if (reply.has("error")) {
      throw RequestFailure.of(reply.path("status").asInt(), reply.path("error"));
    }
    JsonNode shards = reply.path("_shards");
    if (reply.path("timed_out").asBoolean()
        || shards.path("failed").asInt() > 0
        || shards.path("successful").asInt() < shards.path("total").asInt(1)) {
      throw RequestFailure.unanswered("only part of the index answered a search");
    }
    return reply;
  }

  /** Visits every hit a page at a time. The body needs a size, and a sort that has no ties. */
  public void scan(Map<String, ?> body, Map<String, String> options, Consumer<List<Document>> to) {
    page(body, next -> hits(next, options), to);
  }

  /** Like {@link #scan}, of the index as it is now. It fails if a node that it reads dies. */
  public void scanPointInTime(Map<String, ?> body, Consumer<List<Document>> to) {
    String keepAlive = "10m";
    Map<String, String> query =
        Map.of("keep_alive", keepAlive, "allow_partial_pit_creation", "false");
    String pit =
        client
            .call("POST", "/" + name + "/_search/point_in_time", query, null)
            .path("pit_id")
            .asText();
    try {
      Map<String, Object> frozen = uncounted(body);
      frozen.put("pit", Map.of("id", pit, "keep_alive", keepAlive));
      page(frozen, next -> hits(search("/_search", next, Map.of())), to);
    } finally {
      try {
        Map<String, ?> which = Map.of("pit_id", List.of(pit));
        var _ = client.once("DELETE", "/_search/point_in_time", Map.of(), which);
      } catch (RequestFailure _) {
        // It expires by itself.
      }
    }
  }

  private static void page(
      Map<String, ?> body,
      Function<Map<String, ?>, List<Document>> search,
      Consumer<List<Document>> to) {
    Map<String, Object> next = new HashMap<>(body);
    while (true) {
      List<Document> hits = search.apply(next);
      if (!hits.isEmpty()) {
        to.accept(hits);
      }
      if (!Integer.valueOf(hits.size()).equals(body.get("size"))) {
        return;
      }
      next.put("search_after", hits.getLast().position());
    }
  }

  /** The state of each of so many shards. */
  public List<Shard> shards(int count) {
    return client.retrying(() -> readShards(count));
  }

  private List<Shard> readShards(int count) {
    JsonNode shards =
        client
            .once("GET", "/" + name + "/_stats/docs", Map.of("level", "shards"), null)
            .path("indices")
            .path(name)
            .path("shards");
    return IntStream.range(0, count).mapToObj(n -> Shard.of(shards.path("" + n))).toList();
  }

  /** Makes every acknowledged write searchable, on every copy. */
  public void refresh(int shards) {
    var _ = client.retrying(() -> onEveryCopy(shards, "_refresh", Map.of()));
  }

  /** OpenSearch reports no failure for a shard that is away, so the copies are counted. */
  private JsonNode onEveryCopy(int shards, String action, Map<String, String> query) {
    int copies = readShards(shards).stream().mapToInt(Shard::copies).sum();
    JsonNode reply = client.once("POST", "/" + name + "/" + action, query, null);
    if (reply.at("/_shards/failed").asInt() > 0
        || reply.at("/_shards/successful").asInt() < copies) {
      throw RequestFailure.unanswered("a copy of a shard missed " + action);
    }
    return reply;
  }

  /** Rewrites the segments that hold deleted documents, and drops the log of writes. */
  public void expungeDeletes(int shards) {
    Map<String, String> force = Map.of("force", "true");
    var _ = client.retrying(() -> onEveryCopy(shards, "_flush", force));
    refresh(shards);
    // A long merge outlasts a request, and goes on. Asking again waits behind it.
    var _ =
        new Client(client.connection(), Duration.ofDays(1), client.checkCancelled())
            .retrying(
                () -> onEveryCopy(shards, "_forcemerge", Map.of("only_expunge_deletes", "true")));
    refresh(shards);
    var _ = client.retrying(() -> onEveryCopy(shards, "_flush", force));
  }
}
