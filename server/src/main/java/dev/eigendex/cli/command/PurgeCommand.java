package dev.eigendex.cli.command;

import dev.eigendex.cli.ClientCommand;
import dev.eigendex.client.RemoteGallery;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
    name = "purge",
    header = "Erase all that is left of deleted entries, and learn without them.",
    description = {"Backups and exports made earlier still hold them.", ""})
public final class PurgeCommand extends ClientCommand {
  @Override
  protected void work() throws IOException {
    RemoteGallery gallery = gallery();
    await(gallery.async().purge());
    StatusReport status = StatusReport.of(gallery.status());
    print(status, "Purged. The gallery holds " + status.summary() + ".");
  }
}
