package dev.eigendex;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a gallery knows of one picture.
 *
 * @param id unique in its gallery, and stable through relabelling and re-learning
 * @param label {@linkplain Labels#normalise normalised}
 * @param pose the angle of view in degrees
 * @param metadata in the order of its keys
 */
public record Entry(
    String id, @Nullable String label, @Nullable Double pose, Map<String, String> metadata) {
  /** The metadata key for where a picture came from. */
  public static final String SOURCE = "source";

  public Entry {
    Arguments.requireDescription(id, pose, metadata);
    label = Labels.normalise(label);
    metadata = Metadata.copyOf(metadata);
  }
}
