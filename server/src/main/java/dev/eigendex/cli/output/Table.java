package dev.eigendex.cli.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows of text, to be printed in aligned columns. */
public final class Table {
  /** A longer cell pushes the rest of its own row aside, and not every row. */
  private static final int WIDEST_COLUMN = 48;

  private final List<List<String>> rows = new ArrayList<>();

  public Table row(String... cells) {
    rows.add(Arrays.stream(cells).map(Text::printable).toList());
    return this;
  }

  List<String> lines() {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.clamp(row.get(i).length(), widths[i], WIDEST_COLUMN);
      }
    }
    return rows.stream().map(row -> line(row, widths)).toList();
  }

  private static String line(List<String> row, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < row.size(); i++) {
      line.append(row.get(i)).repeat(' ', 2 + Math.max(0, widths[i] - row.get(i).length()));
    }
    return line.toString().stripTrailing();
  }
}
