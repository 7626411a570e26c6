package dev.eigendex;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entry near a query.
 *
 * @param distance Euclidean, between projections; comparable only within one generation
 * @param pose in degrees from 0 to 360, at the nearest point of the curve through the views of its
 *     label, if the entry has one
 * @param strangerChance the estimated chance that a stranger comes as near to some entry; null if
 *     the verdict is {@code UNDECIDED}
 */
public record Match(
    String id,
    @Nullable String label,
    double distance,
    @Nullable Double pose,
    Map<String, String> metadata,
    @Nullable Double strangerChance) {
  public Match {
    metadata = Metadata.copyOf(metadata);
  }

  /** A match with no estimate of the chance. */
  public Match(
      String id,
      @Nullable String label,
      double distance,
      @Nullable Double pose,
      Map<String, String> metadata) {
    this(id, label, distance, pose, metadata, null);
  }
}
