package dev.eigendex.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.eigendex.index.kdtree.KdTree;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VectorIndexTest {
  private static final long[] NONE = {};

  static final List<Integer> DIVISORS = List.of(2, 3, 25, 1000);

  private static final List<Map<String, String>> REMAINDERS =
      IntStream.range(0, 3000)
          .mapToObj(
              item ->
                  DIVISORS.stream()
                      .collect(Collectors.toMap(by -> "mod " + by, by -> "" + item % by)))
          .toList();

  /** An item's attributes, such as "mod 3" with the value "2". */
  static Map<String, String> remainders(int item) {
    return REMAINDERS.get(item % REMAINDERS.size());
  }

  static List<IndexedVector<Integer>> points(int from, int to, IntFunction<float[]> vector) {
    return IntStream.range(from, to)
        .mapToObj(i -> new IndexedVector<>(i, i, vector.apply(i)))
        .toList();
  }

  static VectorIndex<Integer> empty(int dimensions) {
    return VectorIndex.empty(dimensions, Integer::compare, VectorIndexTest::remainders);
  }

  static VectorIndex<Integer> index(int size, IntFunction<float[]> vector) {
    List<IndexedVector<Integer>> points = points(0, size, vector);
    return empty(points.getFirst().vector().length).with(points, NONE);
  }

  /** Counts how often the index reads an item's attributes. */
  private static VectorIndex<Integer> counting(int dimensions, AtomicInteger reads) {
    return VectorIndex.empty(
        dimensions,
        Integer::compare,
        item -> {
          reads.incrementAndGet();
          return remainders(item);
        });
  }

  private static List<Integer> items(List<Neighbour<Integer>> found) {
    return found.stream().map(Neighbour::item).toList();
  }

  @Test
  void measuresFewPointsOfADecayingSpectrum() {
    Random random = new Random(1);
    float[][] vectors =
        Stream.generate(() -> Cloud.DECAYING.draw(random, 64))
            .limit(20_000)
            .toArray(float[][]::new);
    KdTree tree = new KdTree(vectors);
    AtomicInteger measured = new AtomicInteger();
    for (int i = 0; i < 20; i++) {
      var best =
          new TopKCollector<Integer>(
              Cloud.DECAYING.draw(random, 64),
              KnnQuery.nearest(10),
              Integer::compare,
              _ -> Map.of());
      tree.search(
          best.vector(),
          null,
          best.ofRows(row -> best.offer(measured.incrementAndGet(), row, vectors[row])));
      assertThat(best.neighbours()).hasSize(10);
    }
    assertThat(measured.get() / 20).isLessThan(100);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void manyPointsWithFewValuesAreRankedByTieOrder(int values) {
    VectorIndex<Integer> index = index(100_000, i -> new float[] {i % values, 7});
    assertThat(items(index.search(new float[] {0.1f, 7}, KnnQuery.nearest(3))))
        .containsExactly(0, values, 2 * values);
  }

  @ParameterizedTest
  @ValueSource(ints = {25, 1000})
  void aNewFilterReadsOnlyItemsThatPassIt(int tenants) {
    Random random = new Random(5);
    AtomicInteger reads = new AtomicInteger();
    VectorIndex<Integer> index =
        counting(24, reads).with(points(0, 5000, _ -> Cloud.DECAYING.draw(random, 24)), NONE);
    for (int tenant = 0; tenant < tenants; tenant += 3) {
      var wanted = new KnnQuery<Integer>(3, 1e9, Map.of("mod " + tenants, "" + tenant), null);
      float[] query = Cloud.DECAYING.draw(random, 24);
      List<Neighbour<Integer>> scanned = index.scan(query, wanted);
      reads.set(0);
      assertThat(index.search(query, wanted)).hasSize(3).isEqualTo(scanned);
      assertThat(reads.get()).isLessThan(20);
    }
  }

  @Test
  void valuesWithTheSameHashAreToldApart() {
    List<String> values = List.of("Aa", "BB");
    VectorIndex<Integer> index =
        VectorIndex.<Integer>empty(1, Integer::compare, item -> Map.of("k", values.get(item % 2)))
            .with(points(0, 6, i -> new float[] {i}), NONE);
    assertThat(items(index.search(new float[1], new KnnQuery<>(9, 9, Map.of("k", "BB"), null))))
        .containsExactly(1, 3, 5);
  }

  @Test
  void aWriteIndexesFewOldPointsAgainHoweverLargeTheIndex() {
    AtomicInteger indexed = new AtomicInteger();
    VectorIndex<Integer> index = counting(1, indexed);
    for (int from = 0; from < 200_000; from += 2000) {
      indexed.set(0);
      index = index.with(points(from, from + 2000, i -> new float[] {i}), NONE);
      assertThat(indexed.get()).isLessThan(2 * MergePolicy.MAX_UNSEALED_SIZE);
    }
    indexed.set(0);
    index = index.with(List.of(), LongStream.range(0, 100_000).map(key -> 2 * key).toArray());
    assertThat(indexed.get()).isLessThan(2 * MergePolicy.MAX_UNSEALED_SIZE);
    assertThat(index.merged(false, () -> {}).segments()).hasSizeLessThan(4);
  }

  @Test
  void aMergeKeepsTheWritesThatWereMadeWhileItRan() {
    int size = MergePolicy.MAX_UNSEALED_SIZE + 1;
    IntFunction<float[]> line = i -> new float[] {i};
    VectorIndex<Integer> before =
        index(size, line).with(points(size, 2 * size, line), new long[] {0});
    UnaryOperator<VectorIndex<Integer>> install = before.merge(false, () -> {});
    VectorIndex<Integer> later =
        before.with(points(2 * size, 2 * size + 1, _ -> new float[] {2.5f}), new long[] {1, size});
    VectorIndex<Integer> after = install.apply(later);
    assertThat(after.segments()).map(Segment::size).containsExactly(2 * size - 3, 1);
    assertThat(items(after.search(new float[1], KnnQuery.nearest(3))))
        .containsExactly(2, 2 * size, 3);
    assertThat(after.contains(size)).isFalse();

    VectorIndex<Integer> emptied = later.with(List.of(), LongStream.range(0, size).toArray());
    assertThat(install.apply(emptied).size()).isEqualTo(size);
  }

  @Test
  void aBatchIsAnsweredInItsOwnOrder() {
    Random random = new Random(4);
    VectorIndex<Integer> index = index(2000, _ -> Cloud.DECAYING.draw(random, 20));
    List<float[]> queries =
        Stream.generate(() -> Cloud.DECAYING.draw(random, 20)).limit(200).toList();
    assertThat(index.searchEach(queries, query -> index.search(query, KnnQuery.nearest(3))))
        .isEqualTo(
            queries.stream().map(query -> index.search(query, KnnQuery.nearest(3))).toList());
  }

  @Test
  void nearestWinsFarFromTheOrigin() {
    float[][] vectors = {{10_000, 10_000.002f}, {10_000, 10_000.001f}, {-10_000, 0}};
    assertThat(
            items(index(3, i -> vectors[i]).search(new float[] {1e4f, 1e4f}, KnnQuery.nearest(1))))
        .containsExactly(1);
  }

  @Test
  void groupsComeWithTheirNearestPoints() {
    VectorIndex<Integer> index = index(11, i -> new float[] {i});
    var wanted = new KnnQuery<Integer>(2, 100, Map.of(), item -> item < 10 ? "A" : "B");
    assertThat(items(index.search(new float[] {3.2f}, wanted))).containsExactly(3, 10);
  }

  @Test
  void replacedPointsStillFillTheAnswerAndOldIndexesDoNotChange() {
    VectorIndex<Integer> first = index(16, i -> new float[] {i});
    VectorIndex<Integer> index = first;
    for (int key = 16; key < 7 * 16; key++) {
      index =
          index.with(
              List.of(new IndexedVector<>(key, key, new float[] {key})), new long[] {key - 16});
    }
    float[] query = {0};
    assertThat(items(index.search(query, KnnQuery.nearest(20))))
        .isEqualTo(IntStream.range(6 * 16, 7 * 16).boxed().toList());
    assertThat(items(first.search(query, KnnQuery.nearest(20))))
        .isEqualTo(IntStream.range(0, 16).boxed().toList());
    VectorIndex<Integer> emptied = index.with(List.of(), LongStream.range(0, 200).toArray());
    assertThat(emptied.size()).isZero();
    assertThat(emptied.search(query, KnnQuery.nearest(1))).isEmpty();
  }

  @Test
  void refusesVectorsThatDoNotFit() {
    VectorIndex<Integer> index = index(1, _ -> new float[2]);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> index.search(new float[3], KnnQuery.nearest(1)))
        .withMessageContaining("3 coordinates, not 2");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> index.with(List.of(new IndexedVector<>(1, 1, new float[] {0, Float.NaN})), NONE))
        .withMessageContaining("NaN");
  }
}
