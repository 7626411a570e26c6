package dev.eigendex.bench.wide;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ContiguousSet;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.bench.FashionMnist;
import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.bench.server.ServerProcess;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Images;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.server.rpc.Replies;
import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.GalleryStatus;
import dev.eigendex.v1.Image;
import dev.eigendex.v1.Index;
import dev.eigendex.v1.SearchOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** The life of a large gallery in a server process, at a tenth of its size and then whole. */
public final class GrowthSuite implements Suite {
  private static final double BUDGET_BYTES = 6e9;
  private static final String GALLERY = "fashion";
  private static final int SEARCHES = 2000;
  private static final int SCANS = 20;

  private final String name;
  private final Settings settings;
  private final boolean labelled;
  private final int size;
  private final String heap;
  private long peak;
  private long lapStart;
  private int exact;

  public static GrowthSuite million() {
    return new GrowthSuite("gallery-1m", FashionMnist.SETTINGS, false, 1_080_000, "4800m");
  }

  public static GrowthSuite millionWithDefaults() {
    return new GrowthSuite("defaults-1m", Settings.DEFAULTS, true, 1_080_000, "4800m");
  }

  /** The heap is what a JVM takes by default on a machine of 8 GB. */
  public static GrowthSuite withDefaults() {
    return new GrowthSuite("gallery-200k", Settings.DEFAULTS, true, 200_000, "2g");
  }

  private GrowthSuite(String name, Settings settings, boolean labelled, int size, String heap) {
    this.name = name;
    this.settings = settings;
    this.labelled = labelled;
    this.size = size;
    this.heap = heap;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String description() {
    return "A server enrolls, re-learns, restarts and searches%s, against 6 GB of memory"
        .formatted(labelled ? " with labels and default features" : "");
  }

  @Override
  public Score run() throws IOException {
    for (int images : List.of(size / 10, size)) {
      System.out.printf(Locale.ROOT, "%,d images, -Xmx%s%n", images, heap);
      Path data = Files.createTempDirectory("eigendex-bench");
      try {
        restart(data, grow(data, images));
      } finally {
        MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    }
    return new Score(BUDGET_BYTES / peak, exact / (2.0 * SCANS), "times its peak fits in 6 GB");
  }

  /** The server's own schedule is off, lest its work be timed too. Ends by killing the server. */
  private GalleryStatus grow(Path data, int images) throws IOException {
    List<Pixels> originals = FashionMnist.gallery();
    try (var server = ServerProcess.start(data, heap, "--relearn-interval", "0");
        var footprint = new Footprint(server.process());
        var client = connect(server)) {
      RemoteGallery gallery = client.gallery(GALLERY);
      gallery.create(Replies.settings(settings));
      lapStart = System.nanoTime();
      gallery.enrollAll(
          ContiguousSet.closedOpen(0, images),
          n -> enrollment(originals, n),
          (_, result) -> checkState(!result.hasFailure(), "%s", result));
      lap("Enroll", footprint);
      gallery.learn().await();
      lap("Learn", footprint);
      gallery.reindex(Replies.settings(settings)).await();
      lap("Re-learn beside the old generation", footprint);
      return gallery.status();
    }
  }

  private Enrollment enrollment(List<Pixels> originals, int n) {
    int original = n / FashionMnist.VARIANTS;
    Pixels variant = FashionMnist.variant(originals.get(original), n % FashionMnist.VARIANTS);
    Enrollment.Builder enrollment = Enrollment.newBuilder().setImage(wire(variant));
    return (labelled ? enrollment.setLabel("item-" + original) : enrollment).build();
  }

  private void restart(Path data, GalleryStatus before) throws IOException {
    List<Image> queries = FashionMnist.queries().stream().map(GrowthSuite::wire).toList();
    lapStart = System.nanoTime();
    try (var server = ServerProcess.start(data, heap);
        var footprint = new Footprint(server.process());
        var client = connect(server)) {
      RemoteGallery gallery = client.gallery(GALLERY);
      gallery.search(queries.getLast(), 10);
      lap("Restart, to the first answer", footprint);
      queries.subList(0, SEARCHES).forEach(query -> gallery.search(query, 10));
      lap(String.format(Locale.ROOT, "%,d exact searches in turn", SEARCHES), footprint);

      var scan = SearchOptions.newBuilder().setTop(10).setIndex(Index.INDEX_SCAN).build();
      for (Image query : queries.subList(0, SCANS)) {
        exact += gallery.search(query, 10).equals(gallery.search(query, scan)) ? 1 : 0;
      }
      GalleryStatus after = gallery.status();
      checkState(after.getGeneration() == before.getGeneration(), "the restart learned again");
      checkState(after.getImages() == before.getImages(), "the restart lost images");
      Path folder = data.resolve("galleries", GALLERY);
      System.out.printf(
          Locale.ROOT,
          "  %,d entries of %d components: %,.0f MB of live heap; on disk, %,.0f MB of entries and"
              + " %,.0f MB of projections%n",
          after.getImages(),
          after.getComponents(),
          footprint.liveHeap() / 1e6,
          Footprint.onDisk(folder.resolve("entries")) / 1e6,
          Footprint.onDisk(folder.resolve("projections")) / 1e6);
    }
  }

  private void lap(String step, Footprint footprint) {
    long now = System.nanoTime();
    long bytes = footprint.peak();
    System.out.printf(
        Locale.ROOT, "  %-36s %6.1f s %,7.0f MB%n", step, (now - lapStart) / 1e9, bytes / 1e6);
    peak = Math.max(peak, bytes);
    lapStart = now;
  }

  private static EigendexClient connect(ServerProcess server) {
    return EigendexClient.builder(server.address()).timeout(Duration.ZERO).build();
  }

  private static Image wire(Pixels image) {
    return Images.pixels(image.width(), image.height(), 1, image.samples());
  }
}
