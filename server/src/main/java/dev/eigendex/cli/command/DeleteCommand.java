package dev.eigendex.cli.command;

import com.google.common.collect.Lists;
import dev.eigendex.Limits;
import dev.eigendex.cli.ClientCommand;
import dev.eigendex.cli.output.Text;
import dev.eigendex.client.RemoteGallery;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "delete",
    header = "Delete entries, by id or by label.",
    description = {
      "They are gone from the next search. To erase their traces from the disk, purge.",
      ""
    })
public final class DeleteCommand extends ClientCommand {
  @Parameters(paramLabel = "ID", arity = "0..*", description = "An entry's id, as list prints it.")
  private List<String> ids = new ArrayList<>();

  @Option(
      names = "--label",
      paramLabel = "L",
      order = 1,
      description = "Delete every entry of this label.")
  private @Nullable String label;

  @Override
  protected void work() throws IOException {
    requireUsage(ids.isEmpty() != (label == null), "give either ids or --label");
    int deleted = label == null ? deleteIds(gallery()) : gallery().deleteLabel(label);
    if (deleted == 0 && label != null) {
      fail("no entry has the label " + label);
    }
    print(Map.of("deleted", deleted), "Deleted " + Text.count(deleted, "picture") + ".");
  }

  private int deleteIds(RemoteGallery gallery) {
    Set<String> deleted = new HashSet<>();
    Lists.partition(ids, Limits.BATCH).forEach(batch -> deleted.addAll(gallery.delete(batch)));
    ids.stream()
        .filter(id -> !deleted.contains(id))
        .forEach(id -> fail("no entry has the id " + id));
    return deleted.size();
  }
}
