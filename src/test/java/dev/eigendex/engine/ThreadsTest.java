package dev.eigendex.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Enrollment;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Image;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.Search;
import dev.eigendex.Settings;
import dev.eigendex.store.Stores;
import dev.eigendex.store.lucene.GalleryFolders;
import dev.eigendex.testing.Failures;
import dev.eigendex.testing.Pictures;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The threads that galleries start, and those that they borrow. */
@Timeout(120)
class ThreadsTest {
  private static final Settings SETTINGS =
      Settings.DEFAULTS.withFeatures(Settings.Features.PIXELS).withFrame(8, 8);
  private static final RelearnPolicy OFTEN =
      RelearnPolicy.DEFAULTS.withInterval(Duration.ofMillis(5));

  @TempDir Path data;

  private static List<Enrollment> items(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> Enrollment.of("s" + i % 7, Pictures.view(i, 0)))
        .toList();
  }

  @Test
  void noThreadOutlivesClose() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    try (Galleries galleries = Galleries.open(data, OFTEN)) {
      Gallery gallery = galleries.create("g", SETTINGS);
      gallery.enroll(items(600));
      gallery.learn().await();
      gallery.search(Pictures.view(1, 1), Search.top(3).using(Search.Index.GRAPH));
      gallery.purge().await();
    }
    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> !before.contains(thread))
        .extracting(Thread::getName)
        .noneMatch(name -> name.startsWith("eigendex") || name.startsWith("Lucene"));
  }

  @Test
  void anExceptionInOneTickDoesNotEndPeriodicLearning() throws Exception {
    Stores folders = new GalleryFolders(data);
    AtomicInteger ticks = new AtomicInteger();
    Stores failingOnce =
        (Stores)
            Proxy.newProxyInstance(
                Stores.class.getClassLoader(),
                new Class<?>[] {Stores.class},
                (_, method, arguments) -> {
                  if (method.getName().equals("shared") && ticks.getAndIncrement() == 0) {
                    throw new IllegalStateException("a bug in the store");
                  }
                  return method.invoke(folders, arguments);
                });
    try (Galleries galleries = NamedGalleries.open(failingOnce, OFTEN, null)) {
      Gallery gallery = galleries.create("g", SETTINGS);
      gallery.enroll(items(10));
      for (int i = 0; i < 3000 && gallery.generation() == 0; i++) {
        Thread.sleep(5);
      }
      assertThat(gallery.generation()).isOne();
    }
  }

  @Test
  void batchesAndLearningRunOnTheCallersPoolWhichStaysOpen() {
    try (ForkJoinPool pool = new ForkJoinPool(1)) {
      try (Galleries galleries = Galleries.open(data, RelearnPolicy.MANUAL, pool)) {
        Gallery gallery = galleries.create("g", SETTINGS);
        gallery.enroll(items(20));
        // The search occupies the only thread while it waits for the gallery to learn.
        List<Image> queries = List.of(Pictures.view(1, 0), Pictures.view(2, 0));
        assertThat(gallery.search(queries, Search.top(1)))
            .extracting(found -> found.get().matches().getFirst().label())
            .containsExactly("s1", "s2");
      }
      assertThat(pool.isShutdown()).isFalse();

      try (Galleries galleries = Galleries.open(data, RelearnPolicy.MANUAL, pool)) {
        Gallery gallery = galleries.get("g");
        pool.shutdown();
        Failures.assertFails(Reason.CLOSED, () -> gallery.enroll(items(2))).contains("pool");
        Failures.assertFails(Reason.CLOSED, gallery.reindex(SETTINGS)::await).contains("pool");
        assertThat(gallery.search(Pictures.view(1, 0), 1).matches()).hasSize(1);
      }
    }
  }
}
