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
import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.GalleryStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;

@Command(
    name = "demo",
    header = "Draw some toys, enroll them, and recognise views never seen before.",
    description = {
      "Everything goes into a new temporary folder, which is kept for you to try commands on. With --data or --server, the toys go into the gallery demo there.",
      ""
    })
public final class DemoCommand extends ClientCommand {
  private record Shown(
      String folder, String gallery, int images, List<Answer> results, List<String> next) {}

  @Override
  protected void work() throws IOException {
    Path folder = Files.createTempDirectory("eigendex-demo-");
    Album album = Album.draw(folder);
    say("Drew %d views of toys on a turntable, in %s".formatted(album.views().size(), folder));
    String name = Objects.requireNonNullElse(globals().givenGallery(), "demo");
    if (globals().givenServer() != null) {
      show(album, client().gallery(name), "--server " + Text.shellWord(globals().givenServer()));
      return;
    }
    Path data = Objects.requireNonNullElse(globals().givenData(), folder.resolve("data"));
    try (var server =
            EigendexServer.start(
                Galleries.open(data, RelearnPolicy.MANUAL), ServerOptions.loopback(0));
        var client = EigendexClient.connect(server.address())) {
      say("Started a gRPC server on " + server.address() + ", for the length of this demo");
      show(album, client.gallery(name), "--data " + Text.shellWord(data));
    }
  }

  private void show(Album album, RemoteGallery gallery, String place) {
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
    List<String> next = next(album, place + " --gallery " + gallery.name());
    if (globals().json()) {
      output()
          .json(
              new Shown(
                  album.folder().toString(), gallery.name(), status.getImages(), answers, next));
      return;
    }
    output().line("");
    output().table(table);
    output().line("");
    output().line("Try next:");
    next.forEach(command -> output().line("  " + command));
  }

  private GalleryStatus enroll(Album album, RemoteGallery gallery) {
    gallery.createIfAbsent();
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
