package dev.eigendex.opensearch;

import dev.eigendex.Entry;
import dev.eigendex.Search;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.index.Neighbour;
import dev.eigendex.index.TopKCollector;
import dev.eigendex.opensearch.rest.Document;
import dev.eigendex.store.Ranking;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Ranks hits by their true distances as pages arrive, and says when no later page can matter. */
final class PagedHits {

  private final float[] query;
  private final Search search;
  private final TopKCollector<Entry> collector;
  private final Set<String> seen = new HashSet<>();
  private List<Neighbour<Entry>> best = List.of();
  private double unseen;

  PagedHits(float[] query, Search search) {
    this.query = query;
    this.search = search;
    collector = Ranking.collector(query, search);
  }

  /** Takes the next hits in the order of their scores. */
  void offer(List<Document> hits) {
    for (Document hit : hits) {
      IndexedVector<Entry> point = ProjectionDocuments.point(hit);
      if (seen.add(point.item().id())) { // An entry that is replaced between pages may come twice.
        collector.offer(point.key(), point.item(), point.vector());
      }
      unseen = leastAfter(Vectors.distance(query, point.vector()));
    }
    best = collector.neighbours();
  }

  /**
   * A score is 1/(1+d²) as a float, from squares summed in another order. A hit that scores no
   * higher than one at this distance may therefore be a little nearer, but not by more than this.
   */
  private static double leastAfter(double distance) {
    return Math.sqrt(Math.max(0, distance * distance * (1 - 3e-4) - 1e-6));
  }

  boolean full() {
    return best.size() == search.top();
  }

  /** Whether no later hit can enter. Those at distance 0 come in the order of their ids. */
  boolean complete() {
    if (full() && best.getLast().distance() == 0) {
      return true;
    }
    return unseen > (full() ? best.getLast().distance() : search.within());
  }

  /** The groups that no later hit can improve on. */
  List<String> settledGroups() {
    return best.stream()
        .filter(neighbour -> neighbour.distance() == 0 || neighbour.distance() < unseen)
        .map(neighbour -> IndexKeys.group(neighbour.item()))
        .toList();
  }

  List<Neighbour<Entry>> best() {
    return best;
  }
}
