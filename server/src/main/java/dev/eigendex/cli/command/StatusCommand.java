package dev.eigendex.cli.command;

import dev.eigendex.cli.ClientCommand;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
    name = "status",
    header =
        "Describe a gallery: its size, its settings, its next re-learn and any labels that conflict.")
public final class StatusCommand extends ClientCommand {
  @Override
  protected void work() throws IOException {
    StatusReport status = StatusReport.of(gallery().status());
    if (globals().json()) {
      output().json(status);
    } else {
      output().table(status.table());
    }
  }
}
