package dev.eigendex;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A picture to enroll, with what to record about it.
 *
 * @param id replaces the entry of that id, if any. Without one, the id derives from the label and
 *     the image's bytes, so that enrolling a picture twice adds nothing
 */
public record Enrollment(
    Image image,
    @Nullable String id,
    @Nullable String label,
    @Nullable Double pose,
    Map<String, String> metadata) {
  public Enrollment {
    Arguments.requireDescription(id, label, pose, metadata);
    metadata = Map.copyOf(metadata);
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
