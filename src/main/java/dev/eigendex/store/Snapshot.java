package dev.eigendex.store;

import dev.eigendex.Entry;
import dev.eigendex.Reindex;
import dev.eigendex.Search;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.index.Neighbour;
import dev.eigendex.model.Model;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One generation with every write acknowledged before it was taken. It needs no closing. An
 * embedded store's never changes. A shared store's keeps its generation, but may show later writes,
 * and its searches may throw {@link Superseded}.
 */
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
  List<IndexedVector<Entry>> labelled(String label);

  /** The nearest entry of a label, if it has any. */
  default Optional<Neighbour<Entry>> nearestOf(String label, float[] query) {
    return labelled(label).stream()
        .map(
            point ->
                new Neighbour<>(point.key(), point.item(), Vectors.distance(point.vector(), query)))
        .min(Comparator.comparingDouble(Neighbour::distance));
  }

  /** The re-learn that some process has under way, if the store is shared. */
  default Reindex.@Nullable Progress relearning() {
    return null;
  }

  /** The writes that the model has not learned from: one for each change to each entry. */
  default long pendingChanges() {
    return lastWrite() - generation().learnedThrough();
  }
}
