package dev.eigendex.bench.accuracy;

import static dev.eigendex.Settings.DEFAULTS;
import static dev.eigendex.bench.PublicSets.enrolled;
import static dev.eigendex.bench.PublicSets.probes;

import java.util.HashMap;
import java.util.Map;

/** The public splits as they are, with default settings. Each is learned once in a run. */
final class Splits {
  private static final Map<String, Counts> SEARCHED = new HashMap<>();

  private Splits() {}

  static Counts searched(String split) {
    return SEARCHED.computeIfAbsent(
        split, _ -> Learned.search(enrolled(split), probes(split), DEFAULTS));
  }
}
