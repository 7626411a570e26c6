package dev.eigendex.cli.report;

import dev.eigendex.cli.output.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A table that can go to the terminal and to a page alike. */
record ReportTable(List<String> header, List<List<String>> rows) {
  ReportTable(String... header) {
    this(List.of(header), new ArrayList<>());
  }

  ReportTable row(Object... cells) {
    rows.add(List.of(cells).stream().map(Object::toString).toList());
    return this;
  }

  Table table() {
    Table table = new Table();
    table.row(header.stream().map(name -> name.toUpperCase(Locale.ROOT)).toArray(String[]::new));
    rows.forEach(row -> table.row(row.toArray(String[]::new)));
    return table;
  }
}
