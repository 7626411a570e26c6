package dev.eigendex;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A picture to enroll, with what to record about it.
 *
 * @param id replaces the entry of that id wholly, if there is one. Without an id, a picture that is
 *     there already is not added again: it keeps a label that it was given since, and whatever this
 *     leaves out
 * @param label as it was spelled; the entry gets it {@linkplain Labels#normalise normalised}
 */
public record Enrollment(
    Image image,
    @Nullable String id,
    @Nullable String label,
    @Nullable Double pose,
    Map<String, String> metadata) {
  public Enrollment {
    Arguments.requireDescription(id, pose, metadata);
    if (label != null) {
      var _ = Labels.requireStorable(label);
    }
    metadata = Metadata.copyOf(metadata);
  }

  public static Enrollment of(@Nullable String label, Image image) {
    return new Enrollment(image, null, label, null, Map.of());
  }

  public Enrollment withId(String id) {
    return new Enrollment(image, id, label, pose, metadata);
  }

  public Enrollment withPose(double degrees) {
    return new Enrollment(image, id, label, degrees, metadata);
  }

  public Enrollment withMetadata(Map<String, String> metadata) {
    return new Enrollment(image, id, label, pose, metadata);
  }
}
