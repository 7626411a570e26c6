package dev.eigendex.opensearch;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Entry;
import dev.eigendex.Outcome;
import dev.eigendex.opensearch.rest.Document;
import dev.eigendex.opensearch.rest.Index;
import dev.eigendex.opensearch.rest.Json;
import dev.eigendex.opensearch.rest.Retry;
import dev.eigendex.opensearch.rest.Shard;
import dev.eigendex.opensearch.rest.Write;
import dev.eigendex.store.FormerLabels;
import dev.eigendex.store.Records;
import dev.eigendex.store.Sampling;
import dev.eigendex.store.StorageErrors;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The index of a gallery's entries, from which everything else is derived. OpenSearch gives each
 * write a sequence number in its shard. A list with one such high-water mark for each shard, called
 * marks here, is a point in the gallery's history.
 *
 * @param page how many masters to read or write at once
 */
record EntryDocuments(Index index, int shards, int page) {
  static final Map<String, ?> LIVE = Json.term("live", true);
  static final Map<String, ?> DELETED = Json.term("live", false);

  private static final int PAGE_WITHOUT_MASTERS = 1000;
  private static final String SEQ_NO = "_seq_no";

  /** How much of each document to read. */
  enum Detail {
    /** Every row then looks like a tombstone. */
    REVISION,
    ENTRY,
    MASTER;

    Map<String, String> options() {
      return switch (this) {
        case REVISION -> Map.of("_source", "false");
        case ENTRY -> Map.of("_source_excludes", "master");
        case MASTER -> Map.of();
      };
    }
  }

  void create(Cluster cluster) {
    Map<String, ?> fields =
        Map.of(
            "live", Map.of("type", "boolean"),
            "order", Map.of("type", "keyword"),
            "label", Map.of("type", "keyword"),
            "draw", Map.of("type", "long"),
            "digest", Map.of("type", "long"));
    index.create(
        new Index.Layout(
            shards,
            cluster.replicas(),
            Map.of("merge.policy.expunge_deletes_allowed", 0),
            Map.of("dynamic", false, "properties", fields)),
        cluster.timeouts().retryFor());
  }

  /** Writes a row in place of {@code old}, unless that has changed. A null content is a delete. */
  static Write write(
      String document,
      @Nullable EntryRow old,
      @Nullable EntryContent content,
      long stamp,
      Map<String, Long> changes) {
    Map<String, Object> source =
        new HashMap<>(Map.of("live", content != null, "stamp", stamp, "changes", changes));
    if (content != null) {
      Entry entry = content.entry();
      source.put("order", IndexKeys.order(entry.id()));
      source.put("entry", content.formerLabels().appendTo(Records.encode(entry)));
      source.put("master", content.master());
      source.put("digest", content.digest());
      if (entry.label() != null) {
        source.put("label", IndexKeys.label(entry.label()));
        source.put("draw", Sampling.draw(entry.label()));
      }
    }
    return Write.replacing(document, old == null ? null : old.revision(), source);
  }

  private static EntryRow row(Document document) {
    JsonNode source = document.source();
    EntryContent content = null;
    if (source.path("live").asBoolean()) {
      try {
        ByteBuffer record = ByteBuffer.wrap(Json.binary(source.path("entry")));
        content =
            new EntryContent(
                Records.decodeEntry(record),
                FormerLabels.decode(record),
                source.path("digest").asLong(),
                Json.binary(source.path("master")));
      } catch (RuntimeException e) {
        throw StorageErrors.damaged("the document " + document.id() + " is malformed", e);
      }
    }
    Map<String, Long> changes = new HashMap<>();
    source.path("changes").forEachEntry((token, count) -> changes.put(token, count.asLong()));
    return new EntryRow(
        document.id(), document.revision(), source.path("stamp").asLong(), changes, content);
  }

  static List<EntryRow> rows(List<Document> documents) {
    return documents.stream().map(EntryDocuments::row).toList();
  }

  /** The latest rows, by document. */
  Map<String, EntryRow> get(Collection<String> documents, Detail detail) {
    return Map.copyOf(
        Maps.transformValues(index.get(documents, detail.options()), EntryDocuments::row));
  }

  Optional<EntryContent> get(String id, Detail detail) {
    return get(List.of(IndexKeys.document(id)), detail).values().stream()
        .findAny()
        .map(EntryRow::content);
  }

  /** Marks that no write so far is beyond. */
  List<Long> latest() {
    return index.shards(shards).stream().map(Shard::lastWrite).toList();
  }

  /** How many writes lie up to these marks. */
  static long writes(List<Long> marks) {
    return marks.stream().mapToLong(mark -> mark + 1).sum();
  }

  /** Returns marks beyond every acknowledged write, up to which scans miss nothing. */
  List<Long> settle() {
    List<Long> begun = latest();
    List<Shard> settled =
        await(
            index.client().retryFor(),
            "writes are not reaching every copy",
            // A new primary may lack writes that the old one had begun.
            (n, shard) -> shard.settled() >= Math.min(begun.get(n), shard.lastWrite()));
    index.refresh(shards);
    return settled.stream().map(Shard::settled).toList();
  }

  private List<Shard> await(Duration limit, String trouble, BiPredicate<Integer, Shard> ready) {
    Predicate<List<Shard>> allReady =
        now -> IntStream.range(0, shards).allMatch(n -> ready.test(n, now.get(n)));
    List<Shard> last = Retry.until(limit, allReady, () -> index.shards(shards));
    if (!allReady.test(last)) {
      throw new EigendexException(Reason.UNAVAILABLE, "OpenSearch is unavailable: " + trouble);
    }
    return last;
  }

  /**
   * Visits rows in the order of each shard's writes, a page at a time. One that is written again
   * meanwhile moves ahead, so a scan with no end sees every entry at least once.
   */
  void scan(
      @Nullable List<Long> after,
      @Nullable List<Long> through,
      List<?> filters,
      Detail detail,
      Consumer<List<EntryRow>> visitor) {
    for (int shard = 0; shard < shards; shard++) {
      List<Object> all = new ArrayList<>(filters);
      all.add(
          Json.range(
              SEQ_NO,
              Map.of(
                  "gt", after == null ? -1 : after.get(shard),
                  "lte", through == null ? Long.MAX_VALUE : through.get(shard))));
      Map<String, String> options = new HashMap<>(detail.options());
      options.put("preference", "_shards:" + shard + "|_primary_first");
      int size = detail == Detail.MASTER ? page : PAGE_WITHOUT_MASTERS;
      index.scan(
          Map.of("query", Json.all(all), "sort", SEQ_NO, "size", size, "seq_no_primary_term", true),
          options,
          hits -> visitor.accept(rows(hits)));
    }
  }

  /** Visits every entry as each shard stood at one moment. */
  void scanPointInTime(Consumer<EntryContent> visitor) {
    index.refresh(shards);
    index.scanPointInTime(
        Map.of("query", LIVE, "sort", "order", "size", page),
        hits -> rows(hits).forEach(row -> visitor.accept(requireNonNull(row.content()))));
  }

  /** Visits the documents that are indexed under another spelling of their label. */
  void scanMisindexed(Consumer<List<String>> visitor) {
    index.scan(
        Map.of("query", Json.exists("label"), "sort", "order", "size", PAGE_WITHOUT_MASTERS),
        Detail.ENTRY.options(),
        hits ->
            visitor.accept(
                hits.stream().filter(EntryDocuments::misindexed).map(Document::id).toList()));
  }

  private static boolean misindexed(Document document) {
    // A malformed one must not stop the gallery from opening. A check names it.
    if (Outcome.of(() -> row(document)) instanceof Outcome.Success<EntryRow>(EntryRow row)) {
      String label = requireNonNull(row.content()).entry().label();
      return label == null
          || !IndexKeys.label(label).equals(document.source().path("label").asText());
    }
    return false;
  }

  /** As of the last refresh. */
  int count() {
    Map<String, ?> body = Map.of("query", LIVE, "size", 0, "track_total_hits", true);
    return index.search(body, Map.of()).at("/hits/total/value").asInt();
  }

  /** How many entries each of these labels had at the last refresh. */
  Map<String, Integer> sizes(Collection<String> labels) {
    Map<String, Integer> sizes = new HashMap<>();
    for (List<String> some : Iterables.partition(labels, 5000)) {
      Map<String, String> byToken = Maps.uniqueIndex(some, IndexKeys::label);
      Map<String, ?> count = Map.of("terms", Map.of("field", "label", "size", some.size()));
      Map<String, ?> body =
          Map.of(
              "query", Json.terms("label", byToken.keySet()),
              "size", 0,
              "aggs", Map.of("labels", count));
      for (JsonNode bucket : index.search(body, Map.of()).at("/aggregations/labels/buckets")) {
        sizes.put(
            requireNonNull(byToken.get(bucket.path("key").asText())),
            bucket.path("doc_count").asInt());
      }
    }
    return sizes;
  }

  /** The serving generation must have been filled from these marks, and so need none of them. */
  void removeTombstones(List<Long> through) {
    scan(
        null,
        through,
        List.of(DELETED),
        Detail.REVISION,
        rows -> {
          var _ =
              index.write(
                  rows.stream().map(row -> Write.deleting(row.document(), row.revision())).toList(),
                  false);
        });
  }

  /** Erases the old revisions. OpenSearch keeps each until it knows that no copy needs it. */
  void expunge() {
    List<Long> marks = settle();
    var _ =
        await(
            Duration.ofMinutes(5),
            "it keeps deleted entries for a node that is away; purge again once it is back",
            (n, shard) -> shard.retainedFrom() > marks.get(n));
    index.expungeDeletes(shards);
  }
}
