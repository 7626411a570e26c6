package dev.eigendex.cli.command;

import dev.eigendex.cli.ClientCommand;
import dev.eigendex.cli.output.Destination;
import dev.eigendex.cli.output.Text;
import dev.eigendex.client.RemoteGallery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    header = "Save a gallery, as it is at one moment, to one file.",
    description = {
      "The gallery stays in use. Only you can read the file, and an older one is replaced only once the new one is whole.",
      ""
    })
public final class BackupCommand extends ClientCommand {
  private record Saved(String gallery, String file, long bytes) {}

  @Parameters(paramLabel = "FILE", description = "The file to write.")
  private Path file = Path.of("");

  @Override
  protected void work() throws IOException {
    requireUsage(
        !Files.exists(file) || Files.isRegularFile(file),
        file + " is a folder or a device; name a file");
    RemoteGallery gallery = gallery();
    Destination.of(file, globals().data()).sparePictures();
    gallery.backup(file);
    long bytes = Files.size(file);
    print(
        new Saved(globals().gallery(), file.toString(), bytes),
        "Saved the gallery %s to %s (%s)."
            .formatted(globals().gallery(), file, Text.count(bytes, "byte")));
  }
}
