package dev.eigendex.cli.output;

import com.google.common.base.CharMatcher;
import java.util.Locale;

/** Wording shared by the commands. */
public final class Text {
  /** Controls, which drive a terminal, and the marks that break or reorder a line. */
  private static final CharMatcher UNPRINTABLE =
      CharMatcher.javaIsoControl()
          .or(CharMatcher.inRange('\u2028', '\u202e'))
          .or(CharMatcher.inRange('\u2066', '\u2069'));

  private static final CharMatcher SHELL_SAFE =
      CharMatcher.forPredicate(Character::isLetterOrDigit).or(CharMatcher.anyOf("_-+./:,@"));

  private Text() {}

  /** Spells out what a terminal would obey, as escapes that are valid in JSON too. */
  public static String printable(String text) {
    if (UNPRINTABLE.matchesNoneOf(text)) {
      return text;
    }
    StringBuilder safe = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      safe.append(UNPRINTABLE.matches(c) ? "\\u%04x".formatted((int) c) : String.valueOf(c));
    }
    return safe.toString();
  }

  /** One word of a command that the user may paste into a shell. */
  public static String shellWord(Object word) {
    String text = word.toString();
    return SHELL_SAFE.matchesAllOf(text) ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** Such as "1 picture" or "1,200 pictures". */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** With a decimal point in every locale. */
  public static String decimal(double value, int places) {
    return String.format(Locale.ROOT, "%." + places + "f", value);
  }

  public static String percent(double fraction) {
    return decimal(100 * fraction, 1) + "%";
  }

  /** A probability, of which a small one must not read as none. */
  public static String chance(double probability) {
    return probability < 0.0001 ? "<0.01%" : decimal(100 * probability, 2) + "%";
  }

  /** An enum constant as options and JSON spell it: both MATCH and VERDICT_MATCH are "match". */
  public static String word(Enum<?> constant) {
    String type = constant.getDeclaringClass().getSimpleName().toLowerCase(Locale.ROOT) + "_";
    String name = constant.name().toLowerCase(Locale.ROOT);
    return name.startsWith(type) ? name.substring(type.length()) : name;
  }
}
