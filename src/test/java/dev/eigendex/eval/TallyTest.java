package dev.eigendex.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.Image;
import dev.eigendex.Match;
import dev.eigendex.SearchResult;
import dev.eigendex.Verdict;
import dev.eigendex.eval.Evaluation.Confusion;
import dev.eigendex.eval.Evaluation.RocPoint;
import dev.eigendex.eval.Evaluation.Verdicts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TallyTest {
  private final Tally tally = new Tally(Set.of("a", "b"));

  private void probe(String label, Verdict verdict, double toA, double toB) {
    List<Match> matches =
        Stream.of(
                new Match("1", "a", toA, 358.0, Map.of()), new Match("2", "b", toB, 8.0, Map.of()))
            .sorted(Comparator.comparingDouble(Match::distance))
            .toList();
    tally.add(probe(label, 2.0), new SearchResult(matches, 1, 0, verdict, List.of()));
  }

  private static Sample probe(String label, Double pose) {
    return new Sample(() -> Image.of(new byte[0]), null, label, pose);
  }

  @Test
  void ratesAreThoseWorkedOutByHand() {
    probe("a", Verdict.MATCH, 0.1, 0.9);
    probe("b", Verdict.UNKNOWN, 0.8, 0.5);
    probe("b", Verdict.MATCH, 0.2, 0.3);
    tally.miss(probe("a", null));
    probe("stranger", Verdict.MATCH, 0.25, 0.7);
    probe(null, Verdict.FOREIGN, 1, 1.1);

    assertThat(tally.known()).isEqualTo(new Verdicts(2, 1, 0, 0, 1));
    assertThat(tally.strangers()).isEqualTo(new Verdicts(1, 0, 1, 0, 0));
    assertThat(tally.cmc()).containsExactly(0.5, 0.75);
    assertThat(tally.acceptedKnown()).isEqualTo(0.25);
    assertThat(tally.acceptedStrangers()).isEqualTo(0.5);
    assertThat(tally.mostConfused()).containsExactly(new Confusion("b", "a", 1));
    // 4 degrees across the wrap, and 6.
    assertThat(tally.poseError()).isEqualTo(5);
    // Within 0.5 lie 3 of 4 true claims and 2 of 8 false ones.
    Roc roc = tally.roc();
    assertThat(roc.equalErrorRate()).isEqualTo(0.25);
    assertThat(roc.curve())
        .startsWith(new RocPoint(0.2, 0.125, 0.25))
        .endsWith(new RocPoint(1.1, 0.875, 0.75));
  }

  @Test
  void withOnlyStrangersThereIsNoRankToGive() {
    probe("stranger", Verdict.UNKNOWN, 1, 2);
    assertThat(tally.rank1()).isNull();
    assertThat(tally.roc()).isNull();
    assertThat(tally.cmc()).isEmpty();
    assertThat(tally.acceptedStrangers()).isZero();
  }
}
