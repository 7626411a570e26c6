package dev.eigendex.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On a forest in which every sixth point is a copy of one, and most points have been replaced. */
@Timeout(60)
class MeshTest {
  private static final int SIZE = 6000;
  private static final Random RANDOM = new Random(1);
  private static final float[] COPY = draw();

  private static Forest<Integer> forest;

  @BeforeAll
  static void churn() throws InterruptedException {
    forest = ForestTest.forest(SIZE, MeshTest::vector);
    int batch = SIZE / 25;
    for (int first = 0; first < 27 * batch; first += batch) {
      forest =
          forest.with(
              IntStream.range(SIZE + first, SIZE + first + batch)
                  .mapToObj(key -> new Point<>(key, key, vector(key)))
                  .toList(),
              LongStream.range(first, first + batch).toArray());
    }
    awaitMesh(forest);
  }

  private static void awaitMesh(Forest<Integer> forest) throws InterruptedException {
    while (!forest.hasMesh()) {
      Thread.sleep(5);
    }
  }

  private static float[] vector(int key) {
    return key % 6 == 0 ? COPY.clone() : draw();
  }

  private static float[] draw() {
    float[] vector = Cloud.FLAT.draw(RANDOM, 20);
    for (int i = 0; i < vector.length; i++) {
      vector[i] /= 4 + i;
    }
    return vector;
  }

  private static double recall(
      Forest<Integer> forest,
      Wanted<Integer> wanted,
      int queries,
      Function<float[], List<Neighbour<Integer>>> search) {
    long hits = 0;
    for (int i = 0; i < queries; i++) {
      float[] query = draw();
      List<Neighbour<Integer>> found = search.apply(query);
      hits += forest.search(query, wanted).stream().filter(found::contains).count();
      assertThat(found.size()).isEqualTo(wanted.top());
    }
    return (double) hits / queries / wanted.top();
  }

  @ParameterizedTest(name = "{0} in 1,000 pass, grouped {1}")
  @CsvSource({"1, false", "10, false", "100, false", "900, false", "1000, false", "1000, true"})
  void bothRoutesDeliverTheRecall(int passing, boolean grouped) {
    var wanted =
        new Wanted<Integer>(5, 1e9, key -> key % 1000 < passing, grouped ? key -> key % 50 : null);
    Ladder mesh = new Ladder(0.95);
    Ladder tree = new Ladder(0.95);
    assertThat(
            recall(
                forest,
                wanted,
                passing < 100 ? 150 : 700,
                query ->
                    mesh.search(
                        () -> forest.search(query, wanted),
                        rung -> forest.walk(query, wanted, rung))))
        .isGreaterThanOrEqualTo(0.95);
    assertThat(
            recall(
                forest,
                wanted,
                700,
                query ->
                    tree.search(
                        () -> forest.search(query, wanted),
                        rung -> forest.hurry(query, wanted, rung))))
        .isGreaterThanOrEqualTo(0.95);
  }

  @Test
  @Tag("without-simd")
  void surerRungsMissLess() {
    Wanted<Integer> wanted = Wanted.nearest(10);
    assertThat(recall(forest, wanted, 200, query -> forest.walk(query, wanted, Ladder.RUNGS - 1)))
        .isBetween(0.85, 0.995);
    assertThat(recall(forest, wanted, 200, query -> forest.walk(query, wanted, 0)))
        .isGreaterThan(0.995);
  }

  @Test
  void theBoldestWalkFindsEveryPointAndEveryCopy() {
    int boldest = Ladder.RUNGS - 1;
    assertThat(forest.points().filter(point -> point.key() % 6 != 0))
        .allMatch(
            point ->
                forest.walk(point.vector(), Wanted.nearest(1), boldest).getFirst().key()
                    == point.key());
    assertThat(forest.walk(COPY, Wanted.nearest(SIZE / 6), boldest))
        .isEqualTo(forest.scan(COPY, Wanted.nearest(SIZE / 6)));
  }

  @Test
  void theTreeAnswersUntilTheMeshIsBuilt() throws InterruptedException {
    Forest<Integer> fresh = ForestTest.forest(LazyMesh.FEWEST_POINTS, _ -> draw());
    Wanted<Integer> wanted = Wanted.nearest(5);
    float[] first = draw();
    assertThat(fresh.walk(first, wanted, Ladder.RUNGS - 1)).isEqualTo(fresh.scan(first, wanted));
    Pilot pilot = new Pilot(0.9);
    Function<float[], List<Neighbour<Integer>>> search =
        query -> fresh.search(query, wanted, pilot);
    assertThat(recall(fresh, wanted, 2100, search)).isGreaterThanOrEqualTo(0.9);
    awaitMesh(fresh);
    assertThat(recall(fresh, wanted, 2100, search)).isGreaterThanOrEqualTo(0.9);
    assertThat(pilot.mesh().isSettled()).isTrue();
  }

  @Test
  void aCrowdOfCopiesIsOneNode() throws InterruptedException {
    Forest<Integer> crowd = ForestTest.forest(LazyMesh.FEWEST_POINTS, i -> new float[] {i % 2, 7});
    awaitMesh(crowd);
    float[] query = {0.1f, 7};
    assertThat(crowd.walk(query, Wanted.nearest(3), 0))
        .isEqualTo(crowd.scan(query, Wanted.nearest(3)));
  }
}
