package dev.eigendex.cli.command;

import com.google.common.collect.Iterators;
import dev.eigendex.cli.ClientCommand;
import dev.eigendex.cli.output.Progress;
import dev.eigendex.cli.output.Text;
import dev.eigendex.client.CallException;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.v1.GetEntryResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    header = "Write a gallery's stored pictures, and a manifest that enroll reads back.",
    description = {"The manifest is written last, so a folder without one is unfinished.", ""})
public final class ExportCommand extends ClientCommand {
  private record Exported(long exported, String manifest) {}

  /** Calls in flight together, which hides the way to a remote server. */
  private static final int WINDOW = 16;

  @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
  private Path folder = Path.of("");

  @Override
  protected void work() throws IOException {
    RemoteGallery gallery = gallery();
    int images = gallery.status().getImages();
    try (ExportFolder export = ExportFolder.create(folder);
        Progress bar = output().progress()) {
      var batches =
          Iterators.partition(gallery.entries(null).map(entry -> entry.getId()).iterator(), WINDOW);
      while (batches.hasNext()) {
        List<String> ids = batches.next();
        var calls = ids.stream().map(gallery.async()::getWithMaster).toList();
        for (int i = 0; i < ids.size(); i++) {
          add(export, ids.get(i), calls.get(i));
        }
        bar.show("exporting", export.size(), () -> images);
      }
      Path manifest = export.finish();
      print(
          new Exported(export.size(), manifest.toString()),
          "Exported %s. To read them back: %s enroll %s"
              .formatted(
                  Text.count(export.size(), "picture"), program(), Text.shellWord(manifest)));
    }
  }

  private void add(ExportFolder export, String id, CompletableFuture<GetEntryResponse> call)
      throws IOException {
    try {
      GetEntryResponse reply = call.join();
      export.add(reply.getEntry(), reply.getMasterPng().toByteArray());
    } catch (CompletionException wrapped) {
      if (!(wrapped.getCause() instanceof CallException e)) {
        throw wrapped;
      }
      switch (e.reason()) {
        case ENTRY_NOT_FOUND -> {} // Deleted since it was listed.
        case DAMAGED_DATA -> fail(id + ": " + e.getMessage());
        default -> throw e;
      }
    }
  }
}
