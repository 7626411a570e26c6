package dev.eigendex.opensearch;

import dev.eigendex.Entry;
import dev.eigendex.Search;
import dev.eigendex.index.Neighbour;
import dev.eigendex.opensearch.rest.Document;
import dev.eigendex.opensearch.rest.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One search of one generation. OpenSearch finds candidates, and the library ranks them. */
final class KnnSearch {
  /** Hits beyond those wanted, which mostly prove that rounding hid nothing. */
  private static final int SPARE = 6;

  private static final int HITS_FOR_A_LABEL = 8;

  private final ProjectionDocuments projections;
  private final float[] vector;
  private final Search search;
  private final List<Object> filters;

  KnnSearch(ProjectionDocuments projections, float[] vector, Search search, List<?> moreFilters) {
    this.projections = projections;
    this.vector = vector;
    this.search = search;
    filters = new ArrayList<>(moreFilters);
    IndexKeys.pairs(search.where())
        .forEach(pair -> filters.add(Json.term(ProjectionDocuments.PAIRS, pair)));
  }

  /** Scores every entry that the filters pass, and reads pages until the answer is certain. */
  List<Neighbour<Entry>> exact() {
    PagedHits found = new PagedHits(vector, search);
    // Every page from the same copies, whose scores may differ from others' in the last bit.
    Map<String, String> copies = Map.of("preference", IndexKeys.random());
    List<Document> hits = List.of();
    for (int size = firstPage(); ; size = Math.min(ProjectionDocuments.LARGEST_PAGE, 2 * size)) {
      List<Object> all = new ArrayList<>(filters);
      all.add(ProjectionDocuments.LIVE);
      if (search.by() == Search.By.LABEL) {
        all.add(Json.not(Json.terms(ProjectionDocuments.GROUP, found.settledGroups())));
      }
      Map<String, Object> body = ProjectionDocuments.request(scored(Json.all(all)), size);
      body.put("sort", List.of("_score", ProjectionDocuments.ORDER));
      if (!hits.isEmpty()) {
        body.put("search_after", hits.getLast().position());
      }
      hits = projections.index().hits(body, copies);
      found.offer(hits);
      if (hits.size() < size || found.complete()) {
        return found.best();
      }
    }
  }

  private int firstPage() {
    int wanted = search.top() * (search.by() == Search.By.LABEL ? HITS_FOR_A_LABEL : 1);
    return Math.min(ProjectionDocuments.LARGEST_PAGE, wanted + SPARE);
  }

  private Map<String, ?> scored(Map<String, ?> filter) {
    if (vector.length == 0) {
      return filter;
    }
    Map<String, ?> parameters =
        Map.of("field", ProjectionDocuments.VECTOR, "query_value", vector, "space_type", "l2");
    Map<String, ?> script = Map.of("lang", "knn", "source", "knn_score", "params", parameters);
    return Map.of("script_score", Map.of("query", filter, "script", script));
  }

  /** Walks each shard's graph. If that cannot fill the answer, the exact search gives it. */
  List<Neighbour<Entry>> throughGraph(int beam) {
    int size = firstPage();
    if (vector.length == 0 || size < search.top()) {
      return exact();
    }
    Map<String, Object> walk = new HashMap<>(Map.of("vector", vector, "k", size));
    walk.put("method_parameters", Map.of("ef_search", Math.max(beam, size)));
    if (!filters.isEmpty()) {
      walk.put("filter", Json.all(filters));
    }
    Map<String, ?> query = Map.of("knn", Map.of(ProjectionDocuments.VECTOR, walk));
    PagedHits found = new PagedHits(vector, search);
    found.offer(projections.index().hits(ProjectionDocuments.request(query, size), Map.of()));
    return found.full() || found.complete() ? found.best() : exact();
  }
}
