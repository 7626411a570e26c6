package dev.eigendex.cli.command;

import dev.eigendex.cli.ClientCommand;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    header = "Make a gallery from a backup.",
    description = {
      "Nothing changes until the whole backup is verified. The gallery is the one that --gallery names, whichever was saved.",
      ""
    })
public final class RestoreCommand extends ClientCommand {
  @Parameters(paramLabel = "FILE", description = "The backup.")
  private Path file = Path.of("");

  @Option(names = "--replace", order = 1, description = "Overwrite the gallery if it exists.")
  private boolean replace;

  @Override
  protected void work() throws IOException {
    requireUsage(!Files.isDirectory(file), file + " is a folder; name a backup file");
    // Opened first, so that a mistyped name creates no data directory.
    try (InputStream backup = Files.newInputStream(file)) {
      StatusReport status =
          StatusReport.of(client().gallery(globals().gallery()).restore(backup, replace));
      print(status, "Restored the gallery " + status.gallery() + ": " + status.summary() + ".");
    }
  }
}
