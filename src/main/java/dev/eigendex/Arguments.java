package dev.eigendex;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eigendex.EigendexException.Reason;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks shared by the API's value types. */
final class Arguments {
  private Arguments() {}

  static void require(boolean valid, String rule, Object received) {
    if (!valid) {
      throw new EigendexException(Reason.INVALID_ARGUMENT, rule + ", but is " + received);
    }
  }

  static void requireDescription(
      @Nullable String id, @Nullable Double pose, Map<String, String> metadata) {
    requireName(id, "an id");
    if (pose != null) {
      require(Double.isFinite(pose), "a pose must be a finite number of degrees", pose);
    }
    Limits.require(metadata.size(), Limits.METADATA_KEYS, "metadata keys");
    long length = 0;
    for (Map.Entry<String, String> pair : metadata.entrySet()) {
      require(!pair.getKey().isEmpty(), "a metadata key must have a name", "empty");
      requireUnicode(pair.getKey(), "a metadata key");
      requireUnicode(pair.getValue(), "a metadata value");
      length += pair.getKey().length() + pair.getValue().length();
    }
    Limits.require(length, Limits.METADATA_LENGTH, "characters of metadata");
  }

  static void requireName(@Nullable String name, String what) {
    if (name != null) {
      require(!name.isEmpty(), what + " must have at least one character", "empty");
      Limits.require(name.length(), Limits.NAME_LENGTH, "characters in " + what);
      requireUnicode(name, what);
    }
  }

  /** Half a surrogate pair would be stored as a question mark, and read back as other text. */
  private static void requireUnicode(String text, String what) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        require(UTF_8.newEncoder().canEncode(text), what + " must be valid Unicode", text);
        return;
      }
    }
  }
}
