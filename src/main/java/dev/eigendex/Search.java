package dev.eigendex;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a search returns. Start from {@link #top(int)}.
 *
 * @param where metadata that a match must have, every pair of it
 * @param within the greatest distance of a match
 * @param recall the least share of the true nearest to find, on average; 1 is exact
 * @param falseAccept the share of strangers that may get {@code MATCH}, or null for the gallery's
 * @param allSubjects whether to answer for every face or object in a picture, or for the largest
 */
public record Search(
    int top,
    By by,
    Map<String, String> where,
    double within,
    double recall,
    Index index,
    @Nullable Double falseAccept,
    boolean allSubjects) {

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
    /** The graph, which is approximate. The first use waits while it is built. */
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
    if (falseAccept != null) {
      Settings.requireFalseAccept(falseAccept);
    }
    where = Map.copyOf(where);
  }

  /** A search for the largest subject, at the gallery's false-accept rate. */
  public Search(
      int top, By by, Map<String, String> where, double within, double recall, Index index) {
    this(top, by, where, within, recall, index, null, false);
  }

  /** An exact search for the nearest images. */
  public static Search top(int count) {
    return new Search(count, By.IMAGE, Map.of(), Double.POSITIVE_INFINITY, 1, Index.AUTO);
  }

  public Search byLabel() {
    return new Search(top, By.LABEL, where, within, recall, index, falseAccept, allSubjects);
  }

  public Search where(String key, String value) {
    Map<String, String> pairs = new HashMap<>(where);
    pairs.put(key, value);
    return new Search(top, by, pairs, within, recall, index, falseAccept, allSubjects);
  }

  public Search within(double distance) {
    return new Search(top, by, where, distance, recall, index, falseAccept, allSubjects);
  }

  public Search recall(double fraction) {
    return new Search(top, by, where, within, fraction, index, falseAccept, allSubjects);
  }

  public Search using(Index route) {
    return new Search(top, by, where, within, recall, route, falseAccept, allSubjects);
  }

  /** Gives verdicts at this rate, between 0 and 1, in place of the gallery's. */
  public Search falseAccept(double rate) {
    return new Search(top, by, where, within, recall, index, rate, allSubjects);
  }

  /** Fills {@link SearchResult#subjects}. A stored entry or a picture with eyes is refused. */
  public Search all() {
    return new Search(top, by, where, within, recall, index, falseAccept, true);
  }
}
