package dev.eigendex.cli.command;

import dev.eigendex.Entry;
import dev.eigendex.Galleries;
import dev.eigendex.Match;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.cli.ClientCommand;
import dev.eigendex.cli.demo.Album;
import dev.eigendex.cli.output.Table;
import dev.eigendex.cli.output.Text;
import dev.eigendex.client.CallException;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Images;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.server.EigendexServer;
import dev.eigendex.server.ServerOptions;
import dev.eigendex.v1.Crop;
import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.GalleryStatus;
import dev.eigendex.v1.SearchOptions;
import dev.eigendex.v1.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    header =
        "Draw some toys, enroll them, and name them in new views, at any angle and several at once.",
    description = {
      "Everything goes into a new temporary folder, which is kept for you to try commands on. With --data or --server, the toys go into the gallery demo there.",
      ""
    })
public final class DemoCommand extends ClientCommand {
  private record Shown(
      String folder,
      String gallery,
      int images,
      List<Answer> results,
      Answer table,
      List<String> next,
      @Nullable String console) {}

  @Option(names = "--serve", description = "Then serve the toys in the web console, until Ctrl-C.")
  private boolean serve;

  @Option(
      names = "--port",
      paramLabel = "P",
      description =
          "The port for --serve, or 0 for any free one. Default: "
              + ServerOptions.DEFAULT_PORT
              + ". [EIGENDEX_LISTEN_PORT]")
  private int port = ServerOptions.DEFAULT_PORT;

  @Override
  protected void work() throws IOException {
    requireUsage(!serve || globals().givenServer() == null, "give --serve or --server, not both");
    requireUsage(serve || !isGiven("--port"), "--port goes with --serve");
    Path folder = Files.createTempDirectory("eigendex-demo-");
    Album album = Album.draw(folder);
    say("Drew %d views of toys on a turntable, in %s".formatted(album.views().size(), folder));
    String name = Objects.requireNonNullElse(globals().givenGallery(), "demo");
    if (globals().givenServer() != null) {
      show(
          album,
          client().gallery(name),
          "--server " + Text.shellWord(globals().givenServer()),
          null);
      return;
    }
    Path data = Objects.requireNonNullElse(globals().givenData(), folder.resolve("data"));
    try (var server =
            EigendexServer.start(
                Galleries.open(data, serve ? RelearnPolicy.DEFAULTS : RelearnPolicy.MANUAL),
                ServerOptions.loopback(serve ? port : 0));
        var client = EigendexClient.connect(server.address())) {
      say("Started a gRPC server on " + server.address() + ", for the length of this demo");
      if (serve) {
        String console = "http://%s/#%s".formatted(server.address(), name);
        show(album, client.gallery(name), "--server " + server.address(), console);
        awaitInterrupt();
      } else {
        show(album, client.gallery(name), "--data " + Text.shellWord(data), null);
      }
    }
  }

  private void awaitInterrupt() {
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException _) {
      output().note("Stopping.");
    }
  }

  private void show(Album album, RemoteGallery gallery, String place, @Nullable String console) {
    GalleryStatus status = enroll(album, gallery);
    say(
        "Enrolled %d pictures of %d toys, and learned %d components"
            .formatted(status.getImages(), status.getLabels(), status.getComponents()));
    Table table =
        new Table().row("", "NEW PICTURE", "VERDICT", "RECOGNISED AS", "POSE", "DISTANCE");
    List<Answer> answers =
        album.queries().stream()
            .map(file -> Answer.of(file.toString(), gallery.search(Images.read(file), 1)))
            .toList();
    for (Answer answer : answers) {
      Match nearest = answer.matches().getFirst();
      table.row(
          "",
          String.valueOf(Path.of(answer.query()).getFileName()),
          Text.word(answer.verdict()),
          answer.isMatch() ? String.valueOf(nearest.label()) : "-",
          Answer.degrees(answer.isMatch() ? nearest.pose() : null),
          Text.decimal(nearest.distance(), 3));
    }
    Answer several =
        Answer.of(
            album.table().toString(),
            gallery.search(
                Images.read(album.table()),
                SearchOptions.newBuilder().setTop(1).setAll(true).build()),
            true);
    List<String> next = next(album, place + " --gallery " + gallery.name());
    if (globals().json()) {
      output()
          .json(
              new Shown(
                  album.folder().toString(),
                  gallery.name(),
                  status.getImages(),
                  answers,
                  several,
                  next,
                  console));
      return;
    }
    output().line("");
    output().table(table);
    output().line("");
    several.print(output(), false);
    output().line("");
    output().line("Try next:");
    next.forEach(command -> output().line("  " + command));
    if (console != null) {
      output().line("");
      output().line("The console is at " + console + " until Ctrl-C.");
      output()
          .line(
              "Pictures to drop on its Search page are in "
                  + album.queries().getFirst().getParent()
                  + ".");
    }
  }

  private GalleryStatus enroll(Album album, RemoteGallery gallery) {
    gallery.createIfAbsent(Settings.newBuilder().setCrop(Crop.CROP_OBJECT).build());
    gallery.enrollAll(
        album.views(),
        view ->
            Enrollment.newBuilder()
                .setImage(Images.read(view.file()))
                .setLabel(view.label())
                .setPose(view.pose())
                .putMetadata(Entry.SOURCE, view.file().toString())
                .build(),
        (_, result) -> {
          if (result.hasFailure()) {
            throw CallException.of(result.getFailure());
          }
        });
    await(gallery.async().learn());
    return gallery.status();
  }

  private List<String> next(Album album, String where) {
    String stranger = Text.shellWord(album.stranger().file());
    return List.of(
            "search " + Text.shellWord(album.queries().getFirst()) + " --by label",
            "enroll " + stranger + " --label " + album.stranger().label(),
            "search " + stranger,
            "search " + Text.shellWord(album.table()) + " --all",
            "status")
        .stream()
        .map(command -> program() + " " + command + " " + where)
        .toList();
  }

  private void say(String step) {
    if (!globals().json()) {
      output().line(step + ".");
    }
  }
}
