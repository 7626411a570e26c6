package dev.eigendex.store;

import dev.eigendex.Search;
import dev.eigendex.index.Ladder;
import dev.eigendex.index.Pilot;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleFunction;

/**
 * Remembers what recall each kind of search has been getting. A kind is all of a search's options
 * on one generation, since any of them can change how much haste is safe.
 */
public final class Planner {
  private static final int MOST_KINDS = 256;

  private record Kind(long generation, Search search) {}

  private final Map<Kind, Pilot> pilots = new ConcurrentHashMap<>();
  private final Map<Kind, Ladder> ladders = new ConcurrentHashMap<>();

  /** For a search that leaves the route open. */
  public Pilot pilot(long generation, Search search) {
    return remembered(pilots, new Kind(generation, search), Pilot::new);
  }

  /** For a search whose route is given. */
  public Ladder ladder(long generation, Search search) {
    return remembered(ladders, new Kind(generation, search), Ladder::new);
  }

  private static <V> V remembered(Map<Kind, V> memory, Kind kind, DoubleFunction<V> forRecall) {
    if (memory.size() > MOST_KINDS) {
      memory.clear();
    }
    return memory.computeIfAbsent(kind, _ -> forRecall.apply(kind.search().recall()));
  }
}
