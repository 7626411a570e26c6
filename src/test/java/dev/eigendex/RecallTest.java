package dev.eigendex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.testing.Pictures;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Approximate routes on noise, the hardest case, with many copies and after much replacing. */
class RecallTest {
  private static final int SIZE = 1500;
  private static final Random RANDOM = new Random(1);

  @TempDir private static Path folder;
  private static Galleries galleries;
  private static Gallery gallery;

  @BeforeAll
  static void enrollAndChurn() {
    galleries = Galleries.open(folder, RelearnPolicy.MANUAL);
    gallery =
        galleries.create(
            "noise", Settings.DEFAULTS.withFeatures(Settings.Features.PIXELS).withFrame(7, 7));
    gallery.enroll(IntStream.range(0, SIZE).mapToObj(RecallTest::entry).toList());
    gallery.search(noise(), Search.top(1).using(Search.Index.GRAPH));
    for (int round = 0; round < 100; round++) {
      gallery.enroll(
          RANDOM.ints(SIZE / 100, 0, SIZE).distinct().mapToObj(RecallTest::entry).toList());
      if (round == 50) {
        gallery.purge().await(); // Merges, and gives the later rounds a new graph to outdate.
        gallery.search(noise(), Search.top(1).using(Search.Index.GRAPH));
      }
    }
  }

  @AfterAll
  static void close() {
    galleries.close();
  }

  private static Enrollment entry(int number) {
    return Enrollment.of(null, number % 6 == 0 ? Pictures.noise(0, 7, 7) : noise())
        .withId("e" + number)
        .withMetadata(
            Map.of("most", number % 10 > 0 ? "y" : "n", "few", number % 97 == 1 ? "y" : "n"));
  }

  private static Image noise() {
    return Pictures.noise(RANDOM.nextLong(), 7, 7);
  }

  @ParameterizedTest
  @CsvSource({"AUTO, most", "AUTO, few", "GRAPH, most", "GRAPH, few"})
  void deliversTheRecallAskedFor(Search.Index route, String filter) {
    Search exact = Search.top(5).where(filter, "y").using(Search.Index.SCAN);
    int queries = 400;
    long hits = 0;
    for (int i = 0; i < queries; i++) {
      Image query = noise();
      double reach = gallery.search(query, exact).matches().getLast().distance();
      List<Match> found = gallery.search(query, exact.using(route).recall(0.9)).matches();
      assertThat(found).hasSize(5).allMatch(match -> match.metadata().get(filter).equals("y"));
      hits += found.stream().filter(match -> match.distance() <= reach).count();
    }
    assertThat(hits / (5.0 * queries)).isGreaterThanOrEqualTo(0.9);
  }

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "GRAPH"})
  void everyEntryFindsItself(Search.Index route) {
    List<String> ids = IntStream.range(0, 300).mapToObj(number -> "e" + number).toList();
    assertThat(gallery.searchByIds(ids, Search.top(1).recall(0.9).using(route)))
        .allMatch(result -> result.get().matches().getFirst().distance() == 0);
  }
}
