package dev.eigendex.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random histories of writes and searches. Set {@code -Dseed} to try others. */
@Tag("without-simd")
class VectorIndexPropertiesTest {
  private static final long SEED = Long.getLong("seed", 1);

  private final TreeMap<Long, IndexedVector<Integer>> live = new TreeMap<>();
  private VectorIndex<Integer> index;
  private Random random;
  private Cloud cloud;
  private long written;

  static Stream<Arguments> shapes() {
    return IntStream.of(0, 1, 2, 16, 17, 70, 1024)
        .boxed()
        .flatMap(size -> Stream.of(Cloud.values()).map(cloud -> Arguments.of(size, cloud, SEED)));
  }

  @ParameterizedTest(name = "{0} dimensions, {1}, seed {2}")
  @MethodSource("shapes")
  void treeEqualsScanAndOracle(int dimensions, Cloud cloud, long seed) {
    this.cloud = cloud;
    random = new Random(seed * 100_000 + dimensions * 20L + cloud.name().hashCode());
    index =
        VectorIndex.empty(
            dimensions, Comparator.<Integer>reverseOrder(), VectorIndexTest::remainders);
    int most = 24_000 / (24 + dimensions / 6);
    write(most, 0);
    for (int round = 0; round < 4; round++) {
      for (int search = 0; search < 3; search++) {
        search(query(), wanted());
      }
      write(random.nextInt(1 + (most >> random.nextInt(9))), Math.pow(random.nextDouble(), 5));
      assertThat(index.size()).isEqualTo(live.size());
    }
    assertThat(index.points().sorted(Comparator.comparingLong(IndexedVector::key)).toList())
        .isEqualTo(List.copyOf(live.values()));
  }

  private void write(int additions, double removedShare) {
    long[] removed =
        live.keySet().stream()
            .filter(_ -> random.nextDouble() < removedShare)
            .mapToLong(k -> k)
            .toArray();
    List<IndexedVector<Integer>> added = new ArrayList<>();
    for (int i = 0; i < additions; i++) {
      long key = random.nextInt(10) == 0 ? - ++written : ++written;
      float[] vector =
          i > 0 && random.nextInt(8) == 0 ? added.get(random.nextInt(i)).vector() : draw();
      added.add(new IndexedVector<>(key, random.nextInt(1_000_000), vector));
    }
    added.sort(Comparator.comparingLong(IndexedVector::key));
    index = index.with(added, removed);
    for (long key : removed) {
      live.remove(key);
      assertThat(index.get(key)).isNull();
    }
    added.forEach(point -> live.put(point.key(), point));
    assertThat(added).allMatch(point -> point.equals(index.get(point.key())));
  }

  private void search(float[] query, KnnQuery<Integer> wanted) {
    List<Neighbour<Integer>> found = index.search(query, wanted);
    assertThat(found).isEqualTo(index.scan(query, wanted));
    Oracle.check(found, live.values(), query, wanted, VectorIndexTest::remainders);
    if (!found.isEmpty()) {
      double radius = found.get(random.nextInt(found.size())).distance();
      assertThat(
              index.search(
                  query, new KnnQuery<>(wanted.top(), radius, wanted.where(), wanted.group())))
          .isEqualTo(found.stream().filter(hit -> hit.distance() <= radius).toList());
    }
  }

  private float[] query() {
    var stored = live.ceilingEntry(random.nextLong(written));
    return stored != null && random.nextInt(3) == 0 ? stored.getValue().vector() : draw();
  }

  private KnnQuery<Integer> wanted() {
    Map<String, String> where = new HashMap<>();
    while (random.nextInt(5) < 2) {
      int divisor = VectorIndexTest.DIVISORS.get(random.nextInt(VectorIndexTest.DIVISORS.size()));
      where.put("mod " + divisor, Integer.toString(random.nextInt(divisor)));
    }
    int groups = 1 << random.nextInt(9);
    return new KnnQuery<>(
        1 + random.nextInt(1 << random.nextInt(8)),
        Double.POSITIVE_INFINITY,
        where,
        random.nextInt(3) == 0 ? item -> item / 1000 % groups : null);
  }

  private float[] draw() {
    return cloud.draw(random, index.dimensions());
  }
}
