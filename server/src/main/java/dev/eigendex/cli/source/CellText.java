package dev.eigendex.cli.source;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text in a manifest's cells. As in a spreadsheet, a leading apostrophe marks text that would
 * otherwise be taken for something else.
 */
final class CellText {
  private static final CharMatcher MARK = CharMatcher.is('\'');
  private static final CharMatcher SPACE =
      CharMatcher.whitespace().or(CharMatcher.anyOf("\uFEFF\u200B"));
  private static final CharMatcher LINE_BREAK = CharMatcher.anyOf("\r\n");
  private static final CharMatcher FORMULA_START = CharMatcher.anyOf("=+-@＝＋－＠");
  private static final Pattern NUMBER_OR_DATE =
      Pattern.compile("(?i)[.,$(]?\\d[\\d .,:/%e+)-]*|true|false");

  private CellText() {}

  /** Returns a cell that {@link #read} turns back into exactly this text, or this absence. */
  static String write(@Nullable String text) {
    if (text == null) {
      return "";
    }
    return needsMark(text) ? "'" + text : text;
  }

  /** Returns the text without stray space around it, or null for a blank cell. */
  static @Nullable String read(String cell) {
    if (isMarked(cell)) {
      return cell.substring(1);
    }
    String text = SPACE.trimFrom(cell);
    return text.isEmpty() ? null : text;
  }

  /** Whether the cell runs over several lines without being marked as meant to. */
  static boolean spills(String cell) {
    return !isMarked(cell) && LINE_BREAK.matchesAnyOf(SPACE.trimFrom(cell));
  }

  /** The apostrophe of a name such as 't Hooft is no mark. */
  private static boolean isMarked(String cell) {
    return cell.startsWith("'") && needsMark(cell);
  }

  private static boolean needsMark(String text) {
    String bare = MARK.trimLeadingFrom(text);
    return bare.isEmpty()
        || FORMULA_START.matches(bare.charAt(0))
        || !SPACE.trimFrom(bare).equals(bare)
        || LINE_BREAK.matchesAnyOf(bare)
        || NUMBER_OR_DATE.matcher(bare).matches();
  }
}
