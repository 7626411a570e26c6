package dev.eigendex.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForestTest {
  private static final long[] NONE = {};

  static Forest<Integer> forest(int size, IntFunction<float[]> vector) {
    List<Point<Integer>> points =
        IntStream.range(0, size).mapToObj(i -> new Point<>(i, i, vector.apply(i))).toList();
    return Forest.<Integer>empty(points.getFirst().vector().length, Comparator.naturalOrder())
        .with(points, NONE);
  }

  private static List<Integer> items(List<Neighbour<Integer>> found) {
    return found.stream().map(Neighbour::item).toList();
  }

  @Test
  void measuresFewPointsOfADecayingSpectrum() {
    Random random = new Random(1);
    Forest<Integer> forest = forest(20_000, _ -> Cloud.DECAYING.draw(random, 64));
    AtomicInteger measured = new AtomicInteger();
    var wanted = new Wanted<Integer>(10, 1e9, _ -> measured.incrementAndGet() > 0, null);
    for (int i = 0; i < 20; i++) {
      assertThat(forest.search(Cloud.DECAYING.draw(random, 64), wanted)).hasSize(10);
    }
    assertThat(measured.get() / 20).isLessThan(100);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void manyPointsWithFewValuesAreRankedByTieOrder(int values) {
    Forest<Integer> forest = forest(100_000, i -> new float[] {i % values, 7});
    assertThat(items(forest.search(new float[] {0.1f, 7}, Wanted.nearest(3))))
        .containsExactly(0, values, 2 * values);
  }

  @Test
  void hasteFindsEachPointAmongAThousandCopies() {
    Random random = new Random(2);
    float[] copy = Cloud.DECAYING.draw(random, 24);
    Forest<Integer> forest = forest(6000, i -> i % 6 == 0 ? copy : Cloud.DECAYING.draw(random, 24));
    Pilot pilot = new Pilot(0.5);
    for (int i = 0; i < 300; i++) {
      forest.search(Cloud.DECAYING.draw(random, 24), Wanted.nearest(1), pilot);
    }
    assertThat(
            forest.points().map(point -> forest.search(point.vector(), Wanted.nearest(1), pilot)))
        .allMatch(found -> found.getFirst().distance() == 0);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 10, 1000})
  void hasteDeliversItsRecallUnderAFilter(int oneIn) {
    Random random = new Random(3);
    Forest<Integer> forest = forest(5000, _ -> Cloud.FLAT.draw(random, 40));
    var wanted = new Wanted<Integer>(3, 1e9, item -> item % oneIn == 0, null);
    Pilot pilot = new Pilot(0.9);
    int hits = 0;
    for (int i = 0; i < 1000; i++) {
      float[] query = Cloud.FLAT.draw(random, 40);
      List<Neighbour<Integer>> found = forest.search(query, wanted, pilot);
      assertThat(found).hasSize(3);
      hits += (int) found.stream().filter(forest.search(query, wanted)::contains).count();
    }
    assertThat(hits / 3000.0).isBetween(0.9, oneIn == 1 ? 0.999 : 1);
  }

  @Test
  void aFilterThatKeepsRefusingIsAskedOnlyAboutWhatPassesIt() {
    Random random = new Random(5);
    Forest<Integer> forest = forest(5000, _ -> Cloud.DECAYING.draw(random, 24));
    AtomicInteger asked = new AtomicInteger();
    var wanted =
        new Wanted<Integer>(3, 1e9, item -> asked.incrementAndGet() > 0 && item % 500 == 0, null);
    for (int i = 0; i < 50; i++) {
      float[] query = Cloud.DECAYING.draw(random, 24);
      List<Neighbour<Integer>> scanned = forest.scan(query, wanted);
      asked.set(0);
      assertThat(forest.search(query, wanted)).isEqualTo(scanned);
    }
    assertThat(asked.get()).isBetween(3, 10);
    assertThat(
            items(
                forest
                    .with(List.of(), new long[] {500})
                    .search(new float[24], new Wanted<>(20, 1e9, wanted.filter(), null))))
        .hasSize(9)
        .doesNotContain(500);
  }

  @Test
  void aBatchIsAnsweredInItsOwnOrder() {
    Random random = new Random(4);
    Forest<Integer> forest = forest(2000, _ -> Cloud.DECAYING.draw(random, 20));
    List<float[]> queries =
        Stream.generate(() -> Cloud.DECAYING.draw(random, 20)).limit(200).toList();
    assertThat(forest.searchEach(queries, query -> forest.search(query, Wanted.nearest(3))))
        .isEqualTo(queries.stream().map(query -> forest.search(query, Wanted.nearest(3))).toList());
  }

  @Test
  void nearestWinsFarFromTheOrigin() {
    float[][] vectors = {{10_000, 10_000.002f}, {10_000, 10_000.001f}, {-10_000, 0}};
    assertThat(
            items(forest(3, i -> vectors[i]).search(new float[] {1e4f, 1e4f}, Wanted.nearest(1))))
        .containsExactly(1);
  }

  @Test
  void groupsComeWithTheirNearestPoints() {
    Forest<Integer> forest = forest(11, i -> new float[] {i});
    var wanted = new Wanted<Integer>(2, 100, null, item -> item < 10 ? "A" : "B");
    assertThat(items(forest.search(new float[] {3.2f}, wanted))).containsExactly(3, 10);
  }

  @Test
  void replacedPointsStillFillTheAnswerAndOldForestsDoNotChange() {
    Forest<Integer> first = forest(16, i -> new float[] {i});
    Forest<Integer> forest = first;
    for (int key = 16; key < 7 * 16; key++) {
      forest =
          forest.with(List.of(new Point<>(key, key, new float[] {key})), new long[] {key - 16});
    }
    float[] query = {0};
    assertThat(items(forest.search(query, Wanted.nearest(20))))
        .isEqualTo(IntStream.range(6 * 16, 7 * 16).boxed().toList());
    assertThat(items(first.search(query, Wanted.nearest(20))))
        .isEqualTo(IntStream.range(0, 16).boxed().toList());
    Forest<Integer> emptied = forest.with(List.of(), LongStream.range(0, 200).toArray());
    assertThat(emptied.size()).isZero();
    assertThat(emptied.search(query, Wanted.nearest(1))).isEmpty();
  }

  @Test
  void ranksLiveCandidatesOnceAndEverythingNewer() {
    Forest<Integer> forest = forest(10, i -> new float[] {i}).with(List.of(), new long[] {2});
    long[] candidates = {4, 2, 4, 9, 77, 1};
    assertThat(items(forest.rank(new float[] {0}, Wanted.nearest(10), candidates, 7)))
        .containsExactly(1, 4, 8, 9);
    assertThat(forest.contains(2)).isFalse();
    assertThat(forest.contains(3)).isTrue();
  }

  @Test
  void refusesVectorsThatDoNotFit() {
    Forest<Integer> forest = forest(1, _ -> new float[2]);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> forest.search(new float[3], Wanted.nearest(1)))
        .withMessageContaining("3 coordinates, not 2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> forest.with(List.of(new Point<>(1, 1, new float[] {0, Float.NaN})), NONE))
        .withMessageContaining("NaN");
  }
}
