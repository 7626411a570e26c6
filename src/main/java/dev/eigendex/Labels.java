package dev.eigendex;

import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** Labels that differ only in their Unicode form, or in the space round them, are one label. */
public final class Labels {
  /** Text of earlier characters is composed already, and need not load Unicode's tables. */
  private static final char FIRST_COMBINING_MARK = '\u0300';

  private Labels() {}

  /** Returns a label as galleries hold it: trimmed and in NFC, or null if it is only space. */
  public static @Nullable String normalise(@Nullable String label) {
    if (label == null) {
      return null;
    }
    int start = 0;
    int end = label.length();
    while (start < end && isSpace(label.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(label.charAt(end - 1))) {
      end--;
    }
    return start == end ? null : composed(label.substring(start, end));
  }

  /** Normalises a label to look for, and refuses one that is only space. */
  public static String require(String label) {
    String normal = normalise(label);
    if (normal == null) {
      throw new EigendexException(
          EigendexException.Reason.INVALID_ARGUMENT,
          "a label must have at least one character other than space, but is "
              + (label.isEmpty() ? "empty" : "blank"));
    }
    return normal;
  }

  /** Like {@link #require}, for a label to store, which must also be short and valid Unicode. */
  public static String requireStorable(String label) {
    String normal = require(label);
    Arguments.requireName(normal, "a label");
    return normal;
  }

  private static String composed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= FIRST_COMBINING_MARK) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
      }
    }
    return text;
  }

  private static boolean isSpace(char c) {
    return switch (c) {
      // Next line, zero-width space, word joiner and byte-order mark, which Java counts as none.
      case 0x85, 0x200B, 0x2060, 0xFEFF -> true;
      default -> Character.isWhitespace(c) || Character.isSpaceChar(c);
    };
  }
}
