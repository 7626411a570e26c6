package dev.eigendex.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.eigendex.EigendexException;
import dev.eigendex.Entry;
import dev.eigendex.Page;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.model.Model;
import dev.eigendex.opensearch.rest.Document;
import dev.eigendex.opensearch.rest.Index;
import dev.eigendex.opensearch.rest.Json;
import dev.eigendex.opensearch.rest.Write;
import dev.eigendex.store.Backlog;
import dev.eigendex.store.Records;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A generation's index, from which searches and lists are answered. Each document's external
 * version is the order of the row it was made from, so the newest row wins whoever projects it, and
 * however late.
 */
record ProjectionDocuments(Index index, int shards, String token) {
  static final String VECTOR = "vector";
  static final String ORDER = "order";
  static final String GROUP = "group";
  static final String PAIRS = "pairs";
  static final Map<String, ?> LIVE = Json.term("live", true);

  /** Entries may have 260 kB of metadata each, and a reply is held whole. */
  static final int LARGEST_PAGE = 2500;

  private static final String POINT = "point";
  private static final int MOST_LABELS_COUNTED = 20_000;

  /** How many entries there are, and how many writes since the model was learned. */
  record Counts(int size, long pending, Backlog backlog) {}

  void create(Cluster cluster, int components) {
    Map<String, Object> fields = new HashMap<>();
    List.of("live", "pending").forEach(field -> fields.put(field, Map.of("type", "boolean")));
    List.of(ORDER, "label").forEach(field -> fields.put(field, Map.of("type", "keyword")));
    List.of(GROUP, PAIRS)
        .forEach(field -> fields.put(field, Map.of("type", "keyword", "doc_values", false)));
    List.of(POINT, ModelChunks.FIELD)
        .forEach(field -> fields.put(field, Map.of("type", "binary", "doc_values", true)));
    List.of("at", "changes")
        .forEach(field -> fields.put(field, Map.of("type", "long", "index", false)));
    fields.put("residual", Map.of("type", "double", "index", false));
    if (components > 0) {
      Map<String, ?> graph = Map.of("name", "hnsw", "engine", "lucene", "space_type", "l2");
      fields.put(VECTOR, Map.of("type", "knn_vector", "dimension", components, "method", graph));
    }
    index.create(
        new Index.Layout(
            shards,
            cluster.replicas(),
            Map.of("knn", true, "knn.derived_source.enabled", false),
            Map.of("dynamic", false, "_source", Map.of("enabled", false), "properties", fields)),
        cluster.timeouts().retryFor());
  }

  /**
   * Projects rows, which need their masters, and returns what failed by document.
   *
   * @param pending whether they came after learning. They are then searchable on return, unless a
   *     newer row is already on its way
   */
  Map<String, EigendexException> write(List<EntryRow> rows, Model model, boolean pending) {
    List<EntryContent> contents =
        rows.stream().flatMap(row -> Stream.ofNullable(row.content())).toList();
    Iterator<Projection> projections =
        model.projectEntries(contents.stream().map(EntryContent::pixels).toList()).iterator();
    List<Write> writes = new ArrayList<>();
    for (EntryRow row : rows) {
      Map<String, Object> source = new HashMap<>();
      if (row.content() != null) {
        describe(row.content().entry(), projections.next(), source);
      }
      if (pending) {
        source.put("pending", true);
        source.put("changes", Math.max(1, row.changes().getOrDefault(token, 1L)));
        source.put("at", System.currentTimeMillis());
      }
      writes.add(Write.versioned(row.document(), row.revision().order(), source));
    }
    List<Write.Result> results = index.write(writes, pending);
    if (pending && results.contains(new Write.Conflict())) {
      refresh();
    }
    Map<String, EigendexException> failures = new HashMap<>();
    for (int i = 0; i < rows.size(); i++) {
      if (results.get(i) instanceof Write.Failed(EigendexException error)) {
        failures.put(rows.get(i).document(), error);
      }
    }
    return failures;
  }

  void writeAll(List<EntryRow> rows, Model model, boolean pending) {
    for (EigendexException failure : write(rows, model, pending).values()) {
      throw failure;
    }
  }

  private static void describe(Entry entry, Projection projection, Map<String, Object> source) {
    float[] vector = projection.coordinates();
    byte[] record = Records.encode(entry);
    ByteBuffer point = ByteBuffer.allocate(record.length + Float.BYTES * vector.length).put(record);
    point.asFloatBuffer().put(vector);
    source.put(POINT, point.array());
    source.put("live", true);
    source.put(ORDER, IndexKeys.order(entry.id()));
    source.put(GROUP, IndexKeys.group(entry));
    source.put(PAIRS, IndexKeys.pairs(entry.metadata()));
    source.put("residual", projection.residual());
    if (entry.label() != null) {
      source.put("label", IndexKeys.label(entry.label()));
    }
    if (vector.length > 0) {
      source.put(VECTOR, vector);
    }
  }

  void refresh() {
    index.refresh(shards);
  }

  /** Those of these rows that it has no projection of, or that of another revision. */
  List<EntryRow> lacking(Collection<EntryRow> rows) {
    Map<String, Document> known =
        index.get(rows.stream().map(EntryRow::document).toList(), Map.of("_source", "false"));
    return rows.stream()
        .filter(
            row -> {
              Document document = known.get(row.document());
              return document == null || document.version() != row.revision().order();
            })
        .toList();
  }

  /** The start of a request for hits that {@link #point} can read. */
  static Map<String, Object> request(Object query, int size) {
    return new HashMap<>(
        Map.of(
            "query",
            query,
            "size",
            size,
            "stored_fields",
            "_none_",
            "docvalue_fields",
            List.of(POINT)));
  }

  static IndexedVector<Entry> point(Document hit) {
    ByteBuffer bytes = ByteBuffer.wrap(Json.binary(hit.docValue(POINT)));
    Entry entry = Records.decodeEntry(bytes);
    float[] vector = new float[bytes.remaining() / Float.BYTES];
    bytes.asFloatBuffer().get(vector);
    return new IndexedVector<>(0, entry, vector);
  }

  static Map<String, ?> labelled(String label) {
    return Json.term("label", IndexKeys.label(label));
  }

  /** Visits hits in the order of their ids, a page at a time. Each has its version. */
  void scan(Object filter, int page, Consumer<List<Document>> visitor) {
    Map<String, Object> body = request(filter, page);
    body.put("sort", ORDER);
    body.put("version", true);
    index.scan(body, Map.of(), visitor);
  }

  Page list(@Nullable String label, @Nullable String afterId, int size) {
    List<Entry> found = new ArrayList<>();
    while (found.size() <= size) {
      int page = Math.min(LARGEST_PAGE, size + 1 - found.size());
      Map<String, Object> body = request(label == null ? LIVE : labelled(label), page);
      body.put("sort", ORDER);
      String after = found.isEmpty() ? afterId : found.getLast().id();
      if (after != null) {
        body.put("search_after", List.of(IndexKeys.order(after)));
      }
      List<Document> hits = index.hits(body, Map.of());
      hits.forEach(hit -> found.add(point(hit).item()));
      if (hits.size() < page) {
        break;
      }
    }
    return new Page(found.subList(0, Math.min(size, found.size())), found.size() > size);
  }

  /** Each node caches both answers until the next write. */
  Counts counts() {
    Map<String, ?> sums =
        Map.of(
            "since",
            Map.of("min", Map.of("field", "at")),
            "writes",
            Map.of("sum", Map.of("field", "changes", "missing", 1)),
            "residuals",
            Map.of("stats", Map.of("field", "residual")));
    List<JsonNode> replies =
        index.searchEach(
            List.of(
                Map.of("query", LIVE, "size", 0, "track_total_hits", true),
                Map.of("query", Json.term("pending", true), "size", 0, "aggs", sums)));
    JsonNode changes = replies.getLast();
    JsonNode since = changes.at("/aggregations/since/value");
    return new Counts(
        replies.getFirst().at("/hits/total/value").asInt(),
        changes.at("/aggregations/writes/value").asLong(),
        new Backlog(
            since.isNumber() ? Instant.ofEpochMilli(since.asLong()) : null,
            changes.at("/aggregations/residuals/count").asLong(),
            changes.at("/aggregations/residuals/sum").asDouble()));
  }

  /** Exact while there are few enough for one reply, and then an estimate. */
  int labels() {
    Map<String, ?> counts =
        Map.of(
            "each", Map.of("terms", Map.of("field", "label", "size", MOST_LABELS_COUNTED)),
            "exact", Map.of("stats_bucket", Map.of("buckets_path", "each>_count")),
            "about",
                Map.of("cardinality", Map.of("field", "label", "precision_threshold", 40_000)));
    JsonNode reply =
        index
            .search(
                Map.of("size", 0, "aggs", counts),
                Map.of("filter_path", "-aggregations.each.buckets"))
            .path("aggregations");
    return reply
        .at(reply.at("/each/sum_other_doc_count").asLong() == 0 ? "/exact/count" : "/about/value")
        .asInt();
  }
}
