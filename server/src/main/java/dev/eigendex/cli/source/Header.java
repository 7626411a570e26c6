package dev.eigendex.cli.source;

import com.google.common.base.Ascii;
import dev.eigendex.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a manifest.
 *
 * @param names null for a column without one
 */
record Header(List<@Nullable String> names) {
  static final String PATH = "path";
  static final String LABEL = "label";
  static final String POSE = "pose";
  static final String ID = "id";

  private static final Set<String> OWN = Set.of(PATH, LABEL, POSE, ID, Entry.SOURCE);

  /**
   * Put before a metadata key that would otherwise be read as one of the manifest's own columns.
   */
  private static final String ESCAPE = "metadata.";

  private static final Pattern NEEDS_ESCAPE =
      Pattern.compile("(?:metadata\\.)*+(?i:" + String.join("|", OWN) + ")");

  static boolean isHeader(List<String> cells) {
    return cells.stream().anyMatch(cell -> PATH.equals(name(cell)));
  }

  static Header of(List<String> cells) throws BadManifest {
    List<@Nullable String> names = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String cell : cells) {
      String name = name(cell);
      if (name != null && !seen.add(name)) {
        throw new BadManifest("two columns are named \"" + name + "\"");
      }
      names.add(name);
    }
    return new Header(names);
  }

  private static @Nullable String name(String cell) {
    String name = CellText.read(cell);
    for (String own : OWN) {
      if (name != null && Ascii.equalsIgnoreCase(own, name)) {
        return own;
      }
    }
    return name;
  }

  static String columnOf(String key) {
    return NEEDS_ESCAPE.matcher(key).matches() && !key.equals(Entry.SOURCE) ? ESCAPE + key : key;
  }

  static String keyOf(String column) {
    boolean escaped = column.startsWith(ESCAPE) && NEEDS_ESCAPE.matcher(column).matches();
    return escaped ? column.substring(ESCAPE.length()) : column;
  }

  /** Whether a row is this header again, as in files that were joined. */
  boolean isRepeatedBy(List<String> cells) {
    return isHeader(cells) && cells.stream().map(Header::name).toList().equals(names);
  }

  /** Returns a row's filled cells by the name of their column. */
  Map<String, String> read(List<String> cells) throws BadManifest {
    Map<String, String> row = new HashMap<>();
    for (int i = 0; i < cells.size(); i++) {
      String text = CellText.read(cells.get(i));
      String name = i < names.size() ? names.get(i) : null;
      if (name != null && text != null) {
        if (OWN.contains(name) && CellText.spills(cells.get(i))) {
          throw new BadManifest("the " + name + " runs over several lines; is a quote unpaired?");
        }
        row.put(name, text);
      } else if (text != null && i > 0) { // A nameless first column is a data frame's row numbers.
        throw new BadManifest(
            "\"%s\" is in column %d, which has no name; name it, or quote the cell that holds a separator"
                .formatted(text, i + 1));
      }
    }
    boolean cutShort = names.stream().skip(cells.size()).anyMatch(Objects::nonNull);
    if (cutShort && !row.isEmpty()) {
      throw new BadManifest(
          "it has only %d of the header's %d cells; add a separator for each empty cell"
              .formatted(cells.size(), names.size()));
    }
    return row;
  }
}
