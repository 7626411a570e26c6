package dev.eigendex.opensearch;

import dev.eigendex.Entry;
import dev.eigendex.Search;
import dev.eigendex.index.Neighbour;
import dev.eigendex.index.recall.RecallProfile;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Sets {@code ef_search} from recall curves, which audits draw for the latest generation. */
final class BeamChooser {
  private static final int USUAL_BEAM = 100;

  private long generation;
  private RecallProfile profile = RecallProfile.unmeasured();

  List<Neighbour<Entry>> search(
      long generation,
      Search search,
      Supplier<List<Neighbour<Entry>>> exact,
      IntFunction<List<Neighbour<Entry>>> withBeam) {
    if (search.recall() == 1) {
      return withBeam.apply(USUAL_BEAM);
    }
    return profile(generation)
        .audit(search.top(), !search.where().isEmpty() || search.by() == Search.By.LABEL)
        .search(search.recall(), exact, level -> withBeam.apply(beam(level)));
  }

  /** From 16 to 647. */
  private static int beam(int level) {
    return (int) (16 * Math.pow(1.4, level));
  }

  private synchronized RecallProfile profile(long searched) {
    if (searched > generation) {
      generation = searched;
      profile = RecallProfile.unmeasured();
    }
    return profile;
  }
}
