package dev.eigendex.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An example as it is measured once, for learning and for every fold of calibration.
 *
 * @param features one vector for each
 * @param changes what some augmentations of the picture add to each feature
 * @param thumbnail empty without a label, since only labelled pictures calibrate
 * @param disputed whether it looks more like another label than like its own
 */
record Observation(
    @Nullable String label,
    float[][] features,
    List<float[][]> changes,
    float[] thumbnail,
    boolean disputed) {

  /** Returns one for an embedding to use up. */
  Observation copy() {
    float[][] copies = Arrays.stream(features).map(float[]::clone).toArray(float[][]::new);
    return new Observation(label, copies, changes, thumbnail, disputed);
  }

  Observation unlabelled() {
    return new Observation(null, features, changes, thumbnail, false);
  }

  Observation asDisputed() {
    return new Observation(label, features, changes, thumbnail, true);
  }

  static List<Observation> undisputed(List<Observation> observations) {
    return observations.stream().filter(each -> !each.disputed).toList();
  }

  /** Groups by label, in the order of first appearance, leaving out those without one. */
  static List<List<Observation>> byLabel(List<Observation> observations) {
    Map<String, List<Observation>> groups = new LinkedHashMap<>();
    for (Observation each : observations) {
      if (each.label != null) {
        groups.computeIfAbsent(each.label, _ -> new ArrayList<>()).add(each);
      }
    }
    return List.copyOf(groups.values());
  }
}
