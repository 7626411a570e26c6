package dev.eigendex.opensearch;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Lists;
import dev.eigendex.opensearch.rest.Document;
import dev.eigendex.opensearch.rest.Json;
import dev.eigendex.store.EnrollmentRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the entries that share a master with some new ones. Of a picture that has thousands, it
 * reads only those that the {@link EnrollmentRules} can choose or name.
 */
record DuplicateFinder(EntryDocuments entries) {
  private static final int SPARE = 16;
  private static final int SEARCHES_AT_ONCE = 300;
  private static final Map<String, ?> LABELLED = Json.exists("label");

  /** Sees every acknowledged write. The rows have no masters, and may repeat. */
  List<EntryRow> of(List<EntryContent> contents) {
    Map<Long, List<EntryContent>> byDigest =
        contents.stream().collect(groupingBy(EntryContent::digest));
    entries.index().refresh(entries.shards());
    int most = 2 * byDigest.size() + SPARE;
    List<Document> hits =
        entries.index().hits(first(most, Json.terms("digest", byDigest.keySet())), Map.of());
    if (hits.size() < most) {
      return EntryDocuments.rows(hits);
    }
    List<Map<String, ?>> searches = new ArrayList<>();
    byDigest.forEach((digest, alike) -> searches.addAll(narrowSearches(digest, alike)));
    return Lists.partition(searches, SEARCHES_AT_ONCE).stream()
        .flatMap(some -> EntryDocuments.rows(entries.index().hitsOfEach(some)).stream())
        .toList();
  }

  private static List<Map<String, ?>> narrowSearches(long digest, List<EntryContent> alike) {
    Map<String, ?> same = Json.term("digest", digest);
    List<String> labels =
        alike.stream()
            .flatMap(content -> Stream.ofNullable(content.entry().label()))
            .map(IndexKeys::label)
            .toList();
    return List.of(
        first(alike.size(), same, Json.not(LABELLED)),
        onePerLabel(first(alike.size(), same, Json.terms("label", labels))),
        onePerLabel(first(EnrollmentRules.LABELS_SEEN, same, LABELLED)));
  }

  private static Map<String, ?> first(int size, Object... filters) {
    return Map.of(
        "query",
        Json.all(List.of(filters)),
        "size",
        size,
        "sort",
        "order",
        "seq_no_primary_term",
        true,
        "_source",
        Map.of("excludes", "master"));
  }

  private static Map<String, ?> onePerLabel(Map<String, ?> search) {
    Map<String, Object> collapsed = new HashMap<>(search);
    collapsed.put("collapse", Map.of("field", "label"));
    return collapsed;
  }
}
