package dev.eigendex.store;

import dev.eigendex.Entry;
import dev.eigendex.Search;
import dev.eigendex.index.Ladder;
import dev.eigendex.index.Neighbour;
import dev.eigendex.index.Pilot;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * Remembers what recall each kind of search has been getting. A kind is all of a search's options
 * on one generation, since any of them can change how much haste is safe.
 */
public final class Planner {
  private static final int MOST_KINDS = 256;
  private static final int USUAL_BEAM = 100;

  private record Kind(long generation, Search search) {}

  private final Map<Kind, Pilot> pilots = new ConcurrentHashMap<>();
  private final Map<Kind, Ladder> ladders = new ConcurrentHashMap<>();

  /** For a search that leaves the route open. */
  public Pilot pilot(long generation, Search search) {
    return remembered(pilots, new Kind(generation, search), Pilot::new);
  }

  /** Walks an HNSW graph with the usual beam, or with the narrowest that has proved the recall. */
  public List<Neighbour<Entry>> throughGraph(
      long generation,
      Search search,
      Supplier<List<Neighbour<Entry>>> exact,
      IntFunction<List<Neighbour<Entry>>> withBeam) {
    if (search.recall() == 1) {
      return withBeam.apply(USUAL_BEAM);
    }
    return remembered(ladders, new Kind(generation, search), Ladder::new)
        .search(exact, rung -> withBeam.apply(beamOnRung(rung)));
  }

  /** From 615 on a ladder's lowest rung down to 16. */
  private static int beamOnRung(int rung) {
    return (int) (16 * Math.pow(1.5, Ladder.RUNGS - 1 - rung));
  }

  private static <V> V remembered(Map<Kind, V> memory, Kind kind, DoubleFunction<V> forRecall) {
    if (memory.size() > MOST_KINDS) {
      memory.clear();
    }
    return memory.computeIfAbsent(kind, _ -> forRecall.apply(kind.search().recall()));
  }
}
