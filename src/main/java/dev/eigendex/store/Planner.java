package dev.eigendex.store;

import dev.eigendex.Search;
import dev.eigendex.index.Ladder;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Remembers what recall each kind of search has been getting. A kind is all of a search's options
 * on one generation, since any of them can change how much haste is safe.
 */
public final class Planner {
  private static final int MOST_KINDS = 256;

  private record Kind(long generation, Search search) {}

  private final Map<Kind, Ladder> ladders = new ConcurrentHashMap<>();

  public Ladder ladder(long generation, Search search) {
    if (ladders.size() > MOST_KINDS) {
      ladders.clear();
    }
    return ladders.computeIfAbsent(new Kind(generation, search), _ -> new Ladder(search.recall()));
  }
}
