import dev.eigendex.client.*;
import dev.eigendex.v1.*;

/** Prints the best of three runs: enrolling the small pictures by path, and searching by bytes. */
void main() throws IOException {
  List<Path> files;
  try (Stream<Path> all = Files.list(Path.of("small"))) {
    files = all.toList();
  }
  byte[] query = Files.readAllBytes(files.getFirst());
  int searches = 3000;
  double enroll = Double.MAX_VALUE;
  double search = Double.MAX_VALUE;
  try (var client = EigendexClient.connect(System.getenv("PLAIN_SERVER"))) {
    RemoteGallery gallery = client.gallery("speed");
    for (int run = 0; run < 3; run++) {
      var frame = Frame.newBuilder().setWidth(16).setHeight(16);
      gallery.create(Settings.newBuilder().setFeatures(Features.FEATURES_PIXELS).setFrame(frame).build());
      long start = System.nanoTime();
      gallery.enrollAll(files, file -> Enrollment.newBuilder().setImage(Images.read(file)).build(), (_, _) -> {});
      enroll = Math.min(enroll, (System.nanoTime() - start) / 1e3 / gallery.status().getImages());
      gallery.reindex(Settings.newBuilder().setComponents(Components.newBuilder().setCount(8)).build()).await();
      start = System.nanoTime();
      for (int i = 0; i < searches; i++) {
        gallery.search(Images.of(query), 10);
      }
      search = Math.min(search, (System.nanoTime() - start) / 1e3 / searches);
      gallery.drop();
    }
  }
  IO.println("Java: enroll %.0f µs, search %.0f µs".formatted(enroll, search));
}
