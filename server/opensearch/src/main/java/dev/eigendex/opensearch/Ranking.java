package dev.eigendex.opensearch;

import dev.eigendex.Entry;
import dev.eigendex.Search;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.index.Neighbour;
import dev.eigendex.opensearch.rest.Document;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The best hits so far, by true distance and then by id, as the embedded store ranks them. */
final class Ranking {
  private static final Comparator<Neighbour<Entry>> ORDER =
      Comparator.<Neighbour<Entry>>comparingDouble(Neighbour::distance)
          .thenComparing(neighbour -> neighbour.item().id());

  private final float[] query;
  private final Search search;
  private List<Neighbour<Entry>> best = List.of();
  private double unseen;

  Ranking(float[] query, Search search) {
    this.query = query;
    this.search = search;
  }

  /** Takes the next hits in the order of their scores. */
  void offer(List<Document> hits) {
    List<Neighbour<Entry>> all = new ArrayList<>(best);
    for (Document hit : hits) {
      IndexedVector<Entry> point = ProjectionDocuments.point(hit);
      double distance = Vectors.distance(query, point.vector());
      all.add(new Neighbour<>(point.key(), point.item(), distance));
      unseen = leastAfter(distance);
    }
    all.sort(ORDER);
    Set<String> ids = new HashSet<>(); // An entry that is replaced between pages may come twice.
    Set<String> labels = new HashSet<>();
    best = new ArrayList<>();
    for (Neighbour<Entry> next : all) {
      String label = search.by() == Search.By.LABEL ? next.item().label() : null;
      if (!full()
          && next.distance() <= search.within()
          && ids.add(next.item().id())
          && (label == null || labels.add(label))) {
        best.add(next);
      }
    }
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
