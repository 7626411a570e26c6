package dev.eigendex.server.http;

import static java.util.stream.Collectors.joining;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.eigendex.server.rpc.Errors;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds a field by either of its names in JSON, or says what may have been meant. */
final class FieldNames {
  private FieldNames() {}

  /** {@code what} is how an error speaks of the name. */
  static FieldDescriptor find(Descriptor type, String name, String what) {
    FieldDescriptor field = named(type, name);
    if (field == null) {
      throw Errors.invalid("unknown " + what + "; " + advice(type, name));
    }
    return field;
  }

  private static @Nullable FieldDescriptor named(Descriptor type, String name) {
    for (FieldDescriptor field : type.getFields()) {
      if (name.equals(field.getName()) || name.equals(field.getJsonName())) {
        return field;
      }
    }
    return null;
  }

  private static String advice(Descriptor type, String name) {
    for (FieldDescriptor field : type.getFields()) {
      if (Arrays.equals(letters(name), letters(field.getName()))) {
        return "did you mean " + field.getName() + "?";
      }
      if (!Scalars.includes(field)
          && !field.isMapField()
          && named(field.getMessageType(), name) != null) {
        return "did you mean " + field.getName() + "." + name + "?";
      }
    }
    return type.getFields().isEmpty()
        ? "this call takes none"
        : type.getFields().stream()
            .map(FieldDescriptor::getName)
            .collect(joining(", ", "the known ones are ", ""));
  }

  /** The same for names that differ in case, punctuation, or swapped or doubled letters. */
  private static int[] letters(String name) {
    return name.toLowerCase(Locale.ROOT)
        .chars()
        .filter(Character::isLetter)
        .distinct()
        .sorted()
        .toArray();
  }
}
