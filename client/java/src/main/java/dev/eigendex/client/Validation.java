package dev.eigendex.client;

import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.SearchOptions;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Refuses text that is missing or has half of a surrogate pair. Protobuf would send the latter with
 * a question mark, and so name another label or id.
 */
final class Validation {
  private Validation() {}

  static String text(@Nullable String text, String name) {
    if (text == null) {
      throw new CallException(Reason.INVALID_ARGUMENT, name + " must not be null");
    }
    if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
      throw new CallException(Reason.INVALID_ARGUMENT, name + " has half of a surrogate pair");
    }
    return text;
  }

  static Collection<String> ids(Collection<String> ids) {
    ids.forEach(id -> text(id, "an id"));
    return ids;
  }

  static Enrollment checked(Enrollment enrollment) {
    text(enrollment.getId(), "id");
    text(enrollment.getLabel(), "label");
    check(enrollment.getMetadataMap(), "metadata");
    return enrollment;
  }

  static SearchOptions checked(SearchOptions options) {
    check(options.getWhereMap(), "where");
    return options;
  }

  private static void check(Map<String, String> pairs, String name) {
    pairs.forEach((key, value) -> text(value, name + "." + text(key, "a key of " + name)));
  }
}
