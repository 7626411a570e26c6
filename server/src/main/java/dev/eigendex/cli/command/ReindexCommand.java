package dev.eigendex.cli.command;

import dev.eigendex.cli.ClientCommand;
import dev.eigendex.cli.option.SettingsOptions;
import dev.eigendex.client.RemoteGallery;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "reindex",
    header = "Learn a gallery again from its stored pictures, with the same or other settings.",
    description = {
      "Settings that are not given stay as they are, and the crop cannot change. A server goes on answering meanwhile. Ctrl-C cancels, and leaves the gallery as it was.",
      ""
    })
public final class ReindexCommand extends ClientCommand {
  @Mixin private final SettingsOptions settings = new SettingsOptions();

  @Override
  protected void work() throws IOException {
    var changes = settings.given();
    RemoteGallery gallery = gallery();
    await(gallery.async().reindex(changes));
    StatusReport status = StatusReport.of(gallery.status());
    print(status, "Reindexed " + status.summary() + ".");
  }
}
