package dev.eigendex.cli.source;

import dev.eigendex.Entry;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;

/** Writes a manifest that a spreadsheet opens as text, and that reads back to the same entries. */
public final class ManifestWriter implements Closeable {
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();

  private final SortedSet<String> keys;
  private final CSVPrinter printer;

  /** Starts a manifest for entries whose metadata has no keys but these. */
  public ManifestWriter(Path file, Set<String> metadataKeys) throws IOException {
    keys = new TreeSet<>(metadataKeys);
    // Without this column, every entry would be read back with its new path as its source.
    keys.add(Entry.SOURCE);
    Writer out = Files.newBufferedWriter(file);
    out.write('\uFEFF'); // Excel takes a file for UTF-8 only if it starts so.
    printer = new CSVPrinter(out, FORMAT);
    for (String column : List.of(Header.PATH, Header.LABEL, Header.POSE, Header.ID)) {
      printer.print(column);
    }
    for (String key : keys) {
      printer.print(CellText.write(Header.columnOf(key)));
    }
    printer.println();
  }

  /** Adds the row of an entry whose picture is at a path relative to the manifest. */
  public void write(String path, Entry entry) throws IOException {
    Double pose = entry.pose();
    printer.print(CellText.write(path));
    printer.print(CellText.write(entry.label()));
    printer.print(pose == null ? "" : BigDecimal.valueOf(pose).toPlainString());
    printer.print(CellText.write(entry.id()));
    for (String key : keys) {
      printer.print(CellText.write(entry.metadata().get(key)));
    }
    printer.println();
  }

  @Override
  public void close() throws IOException {
    printer.close();
  }
}
