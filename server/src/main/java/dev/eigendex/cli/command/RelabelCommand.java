package dev.eigendex.cli.command;

import dev.eigendex.cli.ClientCommand;
import dev.eigendex.cli.output.Text;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "relabel", header = "Rename a label, or merge it into another. Ids stay the same.")
public final class RelabelCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "OLD", description = "The label that the entries have.")
  private String from = "";

  @Parameters(index = "1", paramLabel = "NEW", description = "The label to give them.")
  private String to = "";

  @Override
  protected void work() throws IOException {
    int moved = gallery().relabel(from, to);
    if (moved == 0) {
      fail("no entry has the label " + from);
    }
    print(Map.of("relabelled", moved), "Relabelled " + Text.count(moved, "picture") + ".");
  }
}
