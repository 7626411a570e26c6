package dev.eigendex.store;

import dev.eigendex.Entry;
import dev.eigendex.Search;
import dev.eigendex.index.Neighbour;
import dev.eigendex.index.Point;
import dev.eigendex.model.Model;
import java.util.List;

/** One generation with the writes up to one moment. It never changes, and needs no closing. */
public interface Snapshot {
  Generation generation();

  Model model();

  Backlog backlog();

  int size();

  /** The number of the last write included. */
  long lastWrite();

  /** Searches with coordinates that {@link #model} gave. */
  List<Neighbour<Entry>> nearest(float[] query, Search search);

  /** Searches for each of a batch of queries, in parallel. */
  default List<List<Neighbour<Entry>>> nearest(List<float[]> queries, Search search) {
    return queries.parallelStream().map(query -> nearest(query, search)).toList();
  }

  /** The entries of one label, with their projections. */
  List<Point<Entry>> labelled(String label);

  default long pendingChanges() {
    return lastWrite() - generation().learnedThrough();
  }
}
