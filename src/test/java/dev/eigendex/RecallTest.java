package dev.eigendex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.testing.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The graph's life in a gallery of noise. A recall below 1 shows that the graph answered. */
@Timeout(120)
class RecallTest {
  private static final int SIZE = 4500;
  private static final Settings SETTINGS =
      Settings.DEFAULTS.withFeatures(Settings.Features.PIXELS).withFrame(5, 5);
  private static final Search TOP = Search.top(10);
  private static final Search GRAPH = TOP.using(Search.Index.GRAPH);

  @TempDir private Path folder;
  private final Random random = new Random(1);
  private Galleries galleries;
  private Gallery gallery;

  @BeforeEach
  void fill() {
    galleries = Galleries.open(folder, RelearnPolicy.MANUAL);
    gallery = galleries.create("noise", SETTINGS);
    enroll(0, SIZE);
    gallery.learn().await();
  }

  @AfterEach
  void close() {
    galleries.close();
  }

  @Test
  void aGraphOutlastsWritesRestartsAndRelearning() throws IOException {
    assertThat(recall(TOP)).isOne();
    assertThat(graphFiles()).isEmpty();
    enroll(0, 100);
    assertThat(recall(GRAPH)).isGreaterThan(0.98);
    assertGraphAnswers();

    enroll(50, 250);
    gallery.delete(List.of("e300"));
    List<Path> saved = graphFiles();
    restart();
    assertGraphAnswers();
    assertThat(graphFiles()).hasSize(1).isEqualTo(saved);
    assertThat(gallery.check()).matches(report -> report.ok() && report.images() == SIZE - 1);
    Image added = noise();
    gallery.enroll(Enrollment.of(null, added).withId("added"));
    assertThat(gallery.search(added, GRAPH).matches().getFirst().id()).isEqualTo("added");

    gallery.purge().await();
    assertThat(graphFiles()).hasSize(1).isNotEqualTo(saved);
    restart();
    assertGraphAnswers();
  }

  @Test
  void aSearchAtARecallStartsTheBuildAndGrowthRenewsIt() throws Exception {
    gallery.search(noise(), TOP.recall(0.9));
    while (graphFiles().isEmpty()) {
      Thread.sleep(10);
    }
    List<Path> first = graphFiles();
    enroll(SIZE, SIZE + 4200);
    while (graphFiles().stream().noneMatch(file -> file.toString().endsWith("-" + (SIZE + 4200)))) {
      Thread.sleep(10);
    }
    restart();
    assertThat(graphFiles()).hasSize(1).isNotEqualTo(first);
    assertGraphAnswers();
  }

  @Test
  void aDamagedGraphIsBuiltAgainWithoutRelearning() throws IOException {
    gallery.search(noise(), GRAPH);
    Path file = graphFiles().getFirst();
    byte[] intact = Files.readAllBytes(file);
    byte[] damaged = intact.clone();
    damaged[damaged.length / 2] ^= 1;
    Files.write(file, damaged);
    assertThat(gallery.check().ok()).isTrue();
    assertThat(file).hasBinaryContent(intact);

    Files.write(file, damaged);
    restart();
    assertThat(gallery.search(noise(), GRAPH).generation()).isOne();
    assertThat(file).hasBinaryContent(intact);
  }

  /** With enough unsaved writes that closing has projections to save. */
  @Test
  void closingAbandonsAGraphThatIsBeingBuilt() throws IOException {
    enroll(SIZE, 3 * SIZE);
    gallery.search(noise(), TOP.recall(0.9));
    galleries.close();
    assertThat(graphFiles()).isEmpty();
  }

  private void assertGraphAnswers() {
    assertThat(recall(TOP.recall(0.9))).isBetween(0.9, 0.99);
    assertThat(recall(TOP.where("half", "1").recall(0.9))).isBetween(0.9, 0.999);
  }

  private double recall(Search search) {
    int queries = 200;
    long hits = 0;
    for (int i = 0; i < queries; i++) {
      Image query = noise();
      List<String> exact = ids(gallery.search(query, search.using(Search.Index.SCAN)));
      hits += ids(gallery.search(query, search)).stream().filter(exact::contains).count();
    }
    return (double) hits / queries / search.top();
  }

  private static List<String> ids(SearchResult result) {
    return result.matches().stream().map(Match::id).toList();
  }

  private void restart() {
    galleries.close();
    galleries = Galleries.open(folder, RelearnPolicy.MANUAL);
    gallery = galleries.get("noise");
  }

  private List<Path> graphFiles() throws IOException {
    try (Stream<Path> generations = Files.list(folder.resolve("galleries/noise/projections"))) {
      return generations
          .flatMap(generation -> Stream.of(generation.toFile().list()).map(generation::resolve))
          .filter(file -> file.getFileName().toString().startsWith("graph-"))
          .toList();
    }
  }

  private void enroll(int from, int to) {
    gallery.enroll(
        IntStream.range(from, to)
            .mapToObj(
                number ->
                    Enrollment.of(null, noise())
                        .withId("e" + number)
                        .withMetadata(Map.of("half", Integer.toString(number % 2))))
            .toList());
  }

  private Image noise() {
    return Pictures.noise(random.nextLong(), 5, 5);
  }
}
