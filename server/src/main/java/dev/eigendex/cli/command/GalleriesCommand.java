package dev.eigendex.cli.command;

import dev.eigendex.cli.ClientCommand;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(name = "galleries", header = "List the galleries.")
public final class GalleriesCommand extends ClientCommand {
  @Override
  protected void work() throws IOException {
    refuseUnused("--gallery");
    if (!hasNoData()) {
      client().galleries().forEach(name -> print(Map.of("gallery", name), name));
    }
  }
}
