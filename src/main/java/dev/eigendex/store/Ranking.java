package dev.eigendex.store;

import dev.eigendex.Entry;
import dev.eigendex.Search;
import dev.eigendex.index.KnnQuery;
import dev.eigendex.index.TopKCollector;
import java.util.Comparator;

/** Which entries a search returns, and in what order, on any store: by distance and then by id. */
public final class Ranking {
  public static final Comparator<Entry> TIE_ORDER = Comparator.comparing(Entry::id);

  private Ranking() {}

  public static KnnQuery<Entry> query(Search search) {
    return new KnnQuery<>(
        search.top(),
        search.within(),
        search.where(),
        search.by() == Search.By.IMAGE ? null : Ranking::labelOrSelf);
  }

  /** For a store that finds its candidates outside a vector index of this library. */
  public static TopKCollector<Entry> collector(float[] vector, Search search) {
    return new TopKCollector<>(vector, query(search), TIE_ORDER, Entry::metadata);
  }

  private static Object labelOrSelf(Entry entry) {
    return entry.label() != null ? entry.label() : entry;
  }
}
