package dev.eigendex.bench.gallery;

import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Pixels;
import dev.eigendex.bench.FashionMnist;
import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.bench.server.Scratch;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** One caller searches without pause, by turns while the gallery is idle and while it re-learns. */
public final class RelearnSuite implements Suite {
  private static final int TURNS = 3;

  @Override
  public String name() {
    return "relearn-60k";
  }

  @Override
  public String description() {
    return "The 99th percentile of search time during a re-learn, against the idle one";
  }

  @Override
  public Score run() throws IOException {
    List<Pixels> queries = FashionMnist.queries();
    LongStream.Builder idle = LongStream.builder();
    LongStream.Builder busy = LongStream.builder();
    try (Scratch scratch = Scratch.withGallery(FashionMnist.gallery());
        Galleries galleries = Galleries.open(scratch.data())) {
      Gallery gallery = galleries.get(Scratch.GALLERY);
      searchUntil(pause(), gallery, queries, LongStream.builder());
      for (int turn = 0; turn < TURNS; turn++) {
        searchUntil(pause(), gallery, queries, idle);
        searchUntil(
            gallery.reindex(gallery.settings()).completion().toCompletableFuture(),
            gallery,
            queries,
            busy);
      }
    }
    double idleP99 = report("Idle", idle);
    double busyP99 = report("Re-learning", busy);
    System.out.printf(
        Locale.ROOT, "Re-learning makes the p99 %.2f times as long%n", busyP99 / idleP99);
    return new Score(idleP99 / busyP99, null, "times the idle speed, at the 99th percentile");
  }

  private static CompletableFuture<?> pause() {
    return new CompletableFuture<Boolean>().completeOnTimeout(true, 2, TimeUnit.SECONDS);
  }

  private static void searchUntil(
      CompletableFuture<?> end, Gallery gallery, List<Pixels> queries, LongStream.Builder nanos) {
    for (int i = 0; !end.isDone(); i++) {
      long start = System.nanoTime();
      var _ = gallery.search(queries.get(i % queries.size()), 10);
      nanos.add(System.nanoTime() - start);
    }
    var _ = end.join();
  }

  /** Returns the 99th percentile. */
  private static double report(String state, LongStream.Builder nanos) {
    double[] micros = nanos.build().sorted().mapToDouble(time -> time / 1e3).toArray();
    double p99 = micros[micros.length * 99 / 100];
    System.out.printf(
        Locale.ROOT,
        "%-12s %,7d searches: median %,.0f µs, p99 %,.0f µs, longest %,.0f µs%n",
        state,
        micros.length,
        micros[micros.length / 2],
        p99,
        micros[micros.length - 1]);
    return p99;
  }
}
