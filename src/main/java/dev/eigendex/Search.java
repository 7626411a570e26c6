package dev.eigendex;

import java.util.HashMap;
import java.util.Map;

/**
 * What a search returns. Start from {@link #top(int)}.
 *
 * @param where metadata that a match must have, every pair of it
 * @param within the greatest distance of a match
 * @param recall the least share of the true nearest to find, on average; 1 is exact
 */
public record Search(
    int top, By by, Map<String, String> where, double within, double recall, Index index) {

  /** What the top N counts. */
  public enum By {
    IMAGE,
    /** Distinct labels, each with its nearest image. An unlabelled image stands for itself. */
    LABEL
  }

  /** The route to the nearest projections. */
  public enum Index {
    /** The fastest route that delivers the recall. */
    AUTO,
    /** The k-d tree, which is exact. */
    TREE,
    /** Lucene's HNSW graph, which is approximate. The first use waits while it is built. */
    GRAPH,
    /** Every projection in turn, which is exact. */
    SCAN
  }

  public Search {
    Arguments.require(top > 0, "top must be at least 1", top);
    Limits.require(top, Limits.TOP, "matches in a search");
    Arguments.require(within >= 0, "within must be a distance of 0 or more", within);
    Arguments.require(recall > 0 && recall <= 1, "recall must be above 0 and at most 1", recall);
    Limits.require(where.size(), Limits.METADATA_KEYS, "metadata filters");
    where = Map.copyOf(where);
  }

  /** An exact search for the nearest images. */
  public static Search top(int count) {
    return new Search(count, By.IMAGE, Map.of(), Double.POSITIVE_INFINITY, 1, Index.AUTO);
  }

  public Search byLabel() {
    return new Search(top, By.LABEL, where, within, recall, index);
  }

  public Search where(String key, String value) {
    Map<String, String> pairs = new HashMap<>(where);
    pairs.put(key, value);
    return new Search(top, by, pairs, within, recall, index);
  }

  public Search within(double distance) {
    return new Search(top, by, where, distance, recall, index);
  }

  public Search recall(double fraction) {
    return new Search(top, by, where, within, fraction, index);
  }

  public Search using(Index route) {
    return new Search(top, by, where, within, recall, route);
  }
}
