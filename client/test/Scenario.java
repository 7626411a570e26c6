import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.eigendex.client.*;
import dev.eigendex.v1.*;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The scenario that every SDK runs. It prints scenario.txt. */
public class Scenario {
  public static void main(String[] arguments) throws IOException {
    try (EigendexClient client = connect(System.getenv("EIGENDEX_API_KEY"));
        EigendexClient reader = connect(System.getenv("READ_KEY"));
        EigendexClient stranger = connect("not-a-key-of-this-server")) {
      RemoteGallery toys = client.gallery("scenario");
      refused("wrong key", stranger::galleries);
      refused("before creating", toys::status);
      var frame = Frame.newBuilder().setWidth(32).setHeight(32);
      toys.create(
          Settings.newBuilder().setFeatures(Features.FEATURES_PIXELS).setFrame(frame).build());
      refused("creating twice", () -> toys.create(Settings.getDefaultInstance()));
      refused("with a key that only reads", reader.gallery("scenario")::drop);

      List<Path> files = new ArrayList<>();
      try (Stream<Path> all = Files.walk(Path.of("photos"))) {
        all.filter(Files::isRegularFile).forEach(files::add);
      }
      files.addAll(List.of(Path.of("./ca.crt"), Path.of("./missing.png")));
      List<EnrollStreamResponse> results = new ArrayList<>();
      toys.enrollAll(
          files,
          file ->
              Enrollment.newBuilder()
                  .setLabel(file.getParent().getFileName().toString())
                  .setImage(Images.read(file))
                  .build(),
          (file, result) -> results.add(result));
      List<String> reasons =
          results.stream().filter(r -> r.hasFailure()).map(r -> r.getFailure().getReason()).toList();
      long enrolled = results.stream().filter(EnrollStreamResponse::hasEnrolled).count();
      say("enrolled %d, failed %d: %s", enrolled, reasons.size(), String.join(" ", reasons));
      Image again = Images.of(Files.readAllBytes(Path.of("photos/boat/boat-000.png")));
      say("enrolling again: %s", toys.enroll("boat", again).getChange());

      toys.reindex(Settings.newBuilder().setComponents(Components.newBuilder().setCount(20)).build())
          .await();
      GalleryStatus status = toys.status();
      say(
          "reindexed: %d images, %d labels, %d components",
          status.getImages(), status.getLabels(), status.getComponents());

      Image photo = Images.read(Path.of("photo.jpg"));
      SearchOptions options = SearchOptions.newBuilder().setTop(3).setBy(By.BY_LABEL).build();
      List<Match> matches = toys.async().search(photo, options).join().getMatchesList();
      long labels = matches.stream().map(Match::getLabel).distinct().count();
      say("search: %s, among %d labels", matches.get(0).getLabel(), labels);
      say(
          "search many: %s",
          toys.searchMany(List.of(photo, Images.of("text".getBytes(UTF_8))), options).stream()
              .map(o -> o.hasFailure() ? o.getFailure().getReason() : o.getResult().getMatches(0).getLabel())
              .collect(joining(" ")));
      say("listed %d, of which %d of one label", toys.entries(null).count(), toys.entries("car").count());
      int moved = toys.relabel("boat", "<b>café</b>");
      say("relabelled %d as %s", moved, toys.get(matches.get(0).getId()).getLabel());
      say("deleted %d", toys.deleteLabel("car"));

      toys.backup(Path.of("scenario.backup"));
      toys.drop();
      int restored = toys.restore(Path.of("scenario.backup"), false).getImages();
      say("restored %d, with %d problems", restored, toys.check().getProblemsCount());
      toys.drop();
      refused("after dropping", toys::status);
    }
  }

  private static EigendexClient connect(String key) {
    return EigendexClient.builder(System.getenv("SECURE_SERVER"))
        .tls(Path.of("ca.crt"))
        .clientCertificate(Path.of("me.crt"), Path.of("me.key"))
        .apiKey(key)
        .build();
  }

  private static void refused(String what, Runnable call) {
    try {
      call.run();
    } catch (CallException e) {
      say("%s: %s", what, e.reason());
    }
  }

  private static void say(String format, Object... values) {
    System.out.println(format.formatted(values));
  }
}
