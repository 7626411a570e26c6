package dev.eigendex.cli.command;

import dev.eigendex.Entry;
import dev.eigendex.cli.ClientCommand;
import dev.eigendex.cli.output.Table;
import java.io.IOException;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", header = "List a gallery's entries, in the order of their ids.")
public final class ListCommand extends ClientCommand {
  private static final int ROWS_ALIGNED = 1000;

  @Option(
      names = "--label",
      paramLabel = "L",
      order = 1,
      description = "Only the entries of this label.")
  private @Nullable String label;

  @Override
  protected void work() throws IOException {
    Iterator<Entry> entries = gallery().entries(label).map(ListCommand::entry).iterator();
    if (globals().json()) {
      entries.forEachRemaining(output()::json);
      return;
    }
    Table table = new Table().row("ID", "LABEL", "POSE", "SOURCE");
    while (entries.hasNext()) {
      for (int row = 0; row < ROWS_ALIGNED && entries.hasNext(); row++) {
        Entry entry = entries.next();
        table.row(
            entry.id(),
            Objects.requireNonNullElse(entry.label(), "-"),
            Answer.degrees(entry.pose()),
            entry.metadata().getOrDefault(Entry.SOURCE, "-"));
      }
      output().table(table);
      table = new Table();
    }
  }

  static Entry entry(dev.eigendex.v1.Entry entry) {
    return new Entry(
        entry.getId(),
        entry.hasLabel() ? entry.getLabel() : null,
        entry.hasPose() ? entry.getPose() : null,
        entry.getMetadataMap());
  }
}
