package dev.eigendex.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eigendex.index.recall.RecallCurve;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * On an index in which every sixth point is a copy of one, and some have been replaced since the
 * graph was built. An upper bound on recall shows that the graph answered, and not the tree.
 */
class GraphSearchTest {
  private static final int SIZE = 7000;
  private static final int REPLACED = 300;
  private static final int WIDEST = RecallCurve.LEVELS - 1;
  private static final KnnQuery<Integer> TEN = KnnQuery.nearest(10);
  private static final float[] COPY = draw(new Random(1));
  private static VectorIndex<Integer> index;

  private final Random random = new Random(2);

  @BeforeAll
  static void build() {
    Random random = new Random(3);
    index =
        VectorIndexTest.index(SIZE, key -> key % 6 == 0 ? COPY.clone() : draw(random))
            .merged(true, () -> {})
            .with(
                VectorIndexTest.points(SIZE, SIZE + REPLACED, _ -> draw(random)),
                LongStream.range(0, REPLACED).toArray());
  }

  private static float[] draw(Random random) {
    float[] vector = Cloud.FLAT.draw(random, 32);
    for (int i = 0; i < vector.length; i++) {
      vector[i] /= 12 + i;
    }
    return vector;
  }

  private double recall(
      KnnQuery<Integer> wanted, int queries, Function<float[], List<Neighbour<Integer>>> search) {
    long hits = 0;
    for (int i = 0; i < queries; i++) {
      float[] query = draw(random);
      List<Neighbour<Integer>> found = search.apply(query);
      hits += index.search(query, wanted).stream().filter(found::contains).count();
      assertThat(found).hasSize(wanted.top()).allMatch(hit -> hit.key() >= REPLACED);
    }
    return (double) hits / queries / wanted.top();
  }

  @Test
  @Tag("without-simd")
  void widerBeamsMissLess() {
    assertThat(recall(TEN, 200, query -> index.searchGraphs(query, TEN, 0))).isBetween(0.7, 0.97);
    assertThat(recall(TEN, 200, query -> index.searchGraphs(query, TEN, WIDEST)))
        .isGreaterThan(0.995);
  }

  @ParameterizedTest(name = "top {0} at recall {1}, one in {2} passing, grouped {3}")
  @CsvSource({
    "1, 0.9, 1, false",
    "10, 0.9, 1, false",
    "10, 0.98, 1, false",
    "5, 0.9, 2, false",
    "5, 0.9, 1, true"
  })
  void theGraphDeliversTheRecall(int top, double recall, int oneIn, boolean grouped) {
    Map<String, String> where = oneIn == 1 ? Map.of() : Map.of("mod " + oneIn, "1");
    var wanted = new KnnQuery<Integer>(top, 1e9, where, grouped ? key -> key % 50 : null);
    assertThat(recall(wanted, 1000, query -> index.search(query, wanted, recall)))
        .isBetween(recall, 1 - (1 - recall) / 10);
  }

  @ParameterizedTest
  @EnumSource(Cloud.class)
  void selectiveFiltersAreAnsweredExactly(Cloud cloud) {
    float[][] vectors =
        Stream.generate(() -> cloud.draw(random, 40)).limit(40).toArray(float[][]::new);
    // Few distinct vectors make the graph quick to build, and no edge is followed here.
    VectorIndex<Integer> built =
        VectorIndexTest.index(Segment.MIN_GRAPH_SIZE, key -> vectors[key / 103])
            .merged(true, () -> {});
    for (int i = 0; i < 50; i++) {
      Map<String, String> where = Map.of("mod 25", "" + i % 26, "mod 2", "" + i % 2);
      var wanted = new KnnQuery<Integer>(2 + i, Double.POSITIVE_INFINITY, where, null);
      float[] query = cloud.draw(random, 40);
      assertThat(built.search(query, wanted, 0.5)).isEqualTo(built.scan(query, wanted));
    }
  }

  /** The queries are moved a little, since a point's exact copy is found by its hash. */
  @Test
  void theNarrowestBeamReachesNearlyEveryPoint() {
    List<IndexedVector<Integer>> points = index.points().filter(it -> it.key() % 6 != 0).toList();
    assertThat(points)
        .filteredOn(
            point -> {
              float[] near = point.vector().clone();
              near[0] += 1e-3f;
              return index.searchGraphs(near, KnnQuery.nearest(1), 0).getFirst().key()
                  != point.key();
            })
        .hasSizeLessThan(points.size() / 100);
  }

  @Test
  void everyCopyOfTheQueryIsFound() {
    assertThat(index.searchGraphs(COPY, TEN, 0)).isEqualTo(index.scan(COPY, TEN));
  }

  @Test
  void aSavedGraphGivesTheSameAnswers() throws IOException {
    Segment<Integer> segment = index.segments().getFirst();
    ByteBuffersDataOutput saved = new ByteBuffersDataOutput();
    segment.writeGraph(saved);
    Map<Long, IndexedVector<Integer>> points =
        segment.allPoints().collect(Collectors.toMap(IndexedVector::key, point -> point));
    VectorIndex<Integer> read =
        VectorIndexTest.empty(index.dimensions())
            .withSaved(saved.toDataInput(), points::get)
            .with(
                index.segments().getLast().points().toList(),
                LongStream.range(0, REPLACED).toArray());
    for (int i = 0; i < 100; i++) {
      float[] query = draw(random);
      assertThat(read.searchGraphs(query, TEN, 0)).isEqualTo(index.searchGraphs(query, TEN, 0));
    }
    assertThat(recall(TEN, 150, query -> read.search(query, TEN, 0.9))).isBetween(0.9, 0.99);
  }

  @Test
  void aBuildStopsWhenItIsCancelled() {
    VectorIndex<Integer> bare = VectorIndexTest.index(Segment.MIN_GRAPH_SIZE, _ -> draw(random));
    Runnable cancel =
        () -> {
          throw new CancellationException();
        };
    assertThat(bare.merged(false, cancel).lacksGraph()).isTrue();
    assertThatThrownBy(() -> bare.merged(true, cancel)).isInstanceOf(CancellationException.class);
  }

  @Test
  void tooFewDistinctPointsAreSearchedExactly() {
    VectorIndex<Integer> crowd =
        VectorIndexTest.index(Segment.MIN_GRAPH_SIZE, i -> new float[] {i % 2, 7})
            .merged(true, () -> {});
    float[] query = {0.1f, 7};
    assertThat(crowd.searchGraphs(query, TEN, 0)).isEqualTo(crowd.scan(query, TEN));
  }
}
