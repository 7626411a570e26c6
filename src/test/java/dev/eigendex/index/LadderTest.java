package dev.eigendex.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On made-up rungs whose recall is known. */
class LadderTest {
  private static final List<Neighbour<String>> RIGHT = List.of(new Neighbour<>(1, "near", 1));
  private static final List<Neighbour<String>> WRONG = List.of(new Neighbour<>(2, "far", 2));

  private final Random random = new Random(1);
  private int exactSearches;

  private double recall(Ladder ladder, int searches, IntToDoubleFunction missRate) {
    exactSearches = 0;
    int hits = 0;
    for (int i = 0; i < searches; i++) {
      double luck = random.nextDouble();
      List<Neighbour<String>> found =
          ladder.search(
              () -> {
                exactSearches++;
                return RIGHT;
              },
              rung -> luck < missRate.applyAsDouble(rung) ? WRONG : RIGHT);
      hits += found.equals(RIGHT) ? 1 : 0;
    }
    return (double) hits / searches;
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.8, 0.95, 0.99})
  void deliversTheRecallAndNotMuchMore(double wanted) {
    Ladder ladder = new Ladder(wanted);
    IntToDoubleFunction missRate = rung -> 0.4 / (1 << (Ladder.RUNGS - 1 - rung));
    assertThat(recall(ladder, 2000, missRate)).isGreaterThanOrEqualTo(wanted);
    assertThat(recall(ladder, 100_000, missRate)).isBetween(wanted, 1 - (1 - wanted) / 8);
    assertThat(exactSearches).isLessThan(3000);
  }

  @Test
  void staysExactWhenNoRungIsGoodEnough() {
    assertThat(recall(new Ladder(0.99), 20_000, _ -> 0.05)).isEqualTo(1);
  }

  @Test
  void followsQueriesThatGetHarderAndEasier() {
    Ladder ladder = new Ladder(0.99);
    IntToDoubleFunction hard = rung -> rung < 3 ? 0 : 0.2;
    recall(ladder, 100_000, _ -> 0);
    recall(ladder, 3000, hard);
    assertThat(recall(ladder, 10_000, hard)).isGreaterThanOrEqualTo(0.99);
    recall(ladder, 2_000_000, _ -> 0);
    assertThat(recall(ladder, 50, rung -> rung == Ladder.RUNGS - 1 ? 1 : 0)).isLessThan(0.5);
  }

  @Test
  void answersExactlyFromTheFirstBadAudit() {
    Ladder ladder = new Ladder(0.99);
    recall(ladder, 100_000, _ -> 0);
    int spoiled = 0;
    for (exactSearches = 0; exactSearches == 0; spoiled++) {
      recall(ladder, 1, _ -> 1);
    }
    assertThat(spoiled).isLessThan(1000);
    assertThat(recall(ladder, 5000, _ -> 1)).isEqualTo(1);
  }

  @Test
  void soonNoticesQueriesThatMissAFewTimesTooMuch() {
    Ladder ladder = new Ladder(0.9);
    recall(ladder, 100_000, rung -> rung * 0.005);
    recall(ladder, 4000, rung -> rung * 0.04);
    assertThat(recall(ladder, 4000, rung -> rung * 0.04)).isGreaterThanOrEqualTo(0.9);
  }

  @Test
  void noticesARouteThatLosesAQuerysOwnCopy() {
    Ladder ladder = new Ladder(0.99);
    recall(ladder, 100_000, _ -> 0);
    List<Neighbour<String>> itself = List.of(new Neighbour<>(1, "itself", 0));
    for (int i = 0; i < 1000; i++) {
      ladder.search(() -> itself, _ -> WRONG);
    }
    for (int i = 0; i < 1000; i++) {
      assertThat(ladder.search(() -> itself, _ -> WRONG)).isEqualTo(itself);
    }
  }

  @Test
  void learnsNothingFromPointsThatFindThemselves() {
    Ladder ladder = new Ladder(0.99);
    List<Neighbour<String>> itself = List.of(new Neighbour<>(1, "itself", 0));
    for (int i = 0; i < 10_000; i++) {
      ladder.search(() -> itself, _ -> itself);
    }
    assertThat(recall(ladder, 1000, _ -> 0.5)).isEqualTo(1);
  }
}
