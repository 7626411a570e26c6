package dev.eigendex.index.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.index.Neighbour;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a simulated search, whose misses halve with each level. */
class RecallAuditTest {
  private static final double EASY = 0.2;
  private static final double HARD = 1;
  private static final List<Neighbour<Integer>> EXACT =
      IntStream.rangeClosed(1, 10).mapToObj(i -> new Neighbour<>(i, i, i)).toList();

  private final Random random = new Random(1);
  private int exactSearches;

  /** What one query finds at a level. */
  private static List<Neighbour<Integer>> found(double[] luck, double difficulty, int level) {
    return EXACT.stream().filter(hit -> luck[hit.item()] >= difficulty / (1 << level)).toList();
  }

  private RecallAudit measuredOn(double difficulty) {
    RecallCurve curve = new RecallCurve();
    for (int i = 0; i < RecallCurve.WINDOW; i++) {
      double[] luck = random.doubles(11).toArray();
      curve.add(RecallCurve.misses(EXACT, level -> found(luck, difficulty, level)));
    }
    return new RecallAudit(curve);
  }

  private double recall(RecallAudit audit, double asked, double difficulty, int queries) {
    exactSearches = 0;
    long hits = 0;
    for (int i = 0; i < queries; i++) {
      double[] luck = random.doubles(11).toArray();
      hits += audit.search(asked, this::exact, level -> found(luck, difficulty, level)).size();
    }
    return hits / (10.0 * queries);
  }

  private List<Neighbour<Integer>> exact() {
    exactSearches++;
    return EXACT;
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.8, 0.95, 0.99, 0.998})
  void aMeasuredCurveServesAtOnceWithFewAudits(double asked) {
    assertThat(recall(measuredOn(EASY), asked, EASY, 10_000)).isBetween(asked, 1 - (1 - asked) / 5);
    assertThat(exactSearches).isBetween(30, 400);
  }

  @Test
  void queriesHarderThanTheCurveAreCaughtFromTheStart() {
    assertThat(recall(measuredOn(EASY), 0.99, HARD, 1000)).isGreaterThanOrEqualTo(0.99);
  }

  @Test
  void theBeamWidensForHarderQueriesAndReturnsNoFartherThanTheCurve() {
    RecallAudit audit = measuredOn(EASY);
    int measured = audit.level(0.99);
    recall(audit, 0.99, EASY, 1000);
    assertThat(recall(audit, 0.99, HARD, 30_000)).isGreaterThanOrEqualTo(0.99);
    assertThat(recall(audit, 0.99, HARD, 10_000)).isGreaterThanOrEqualTo(0.99);
    assertThat(exactSearches).isLessThan(1000);
    assertThat(audit.level(0.99)).isGreaterThan(measured);
    recall(audit, 0.99, 0, 1_000_000);
    assertThat(audit.level(0.99)).isEqualTo(measured);
  }

  @Test
  void withNoCurveAnswersAreExactUntilAuditsHaveDrawnOne() {
    RecallAudit audit = new RecallAudit(new RecallCurve());
    assertThat(recall(audit, 0.95, EASY, 200)).isOne();
    assertThat(recall(audit, 0.95, EASY, 2000)).isBetween(0.95, 0.995);
  }

  @Test
  void aRecallThatNoLevelReachesIsAnsweredExactly() {
    assertThat(recall(measuredOn(200), 0.99, 200, 1000)).isOne();
  }
}
