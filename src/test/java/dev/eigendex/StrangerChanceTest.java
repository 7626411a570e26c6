package dev.eigendex;

import static dev.eigendex.testing.Failures.assertFails;
import static dev.eigendex.testing.Pictures.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.EigendexException.Reason;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The chance on each match, and a false-accept rate for one request. */
class StrangerChanceTest {
  @TempDir static Path data;
  private static Galleries galleries;
  private static Gallery people;

  @BeforeAll
  static void enroll() {
    galleries = Galleries.open(data, RelearnPolicy.MANUAL);
    people = galleries.create("people", Settings.DEFAULTS);
    people.enroll(
        IntStream.range(0, 90)
            .mapToObj(i -> Enrollment.of("s" + i / 3, view(i / 3, i % 3)))
            .toList());
  }

  @AfterAll
  static void close() {
    galleries.close();
  }

  @Test
  void theChanceGrowsWithTheDistance() {
    List<Match> matches = people.search(view(7, 9), 90).matches();
    assertThat(matches).map(Match::strangerChance).isSorted().allMatch(c -> c >= 0 && c <= 1);
    assertThat(matches.getFirst().strangerChance()).isLessThan(0.01);
    assertThat(matches.getLast().strangerChance()).isGreaterThan(0.5);
    assertThat(people.verify(view(7, 9), "s7").strangerChance())
        .isEqualTo(matches.getFirst().strangerChance());
  }

  @Test
  void fewStrangersGetASmallChance() {
    List<Image> strangers = IntStream.range(100, 300).<Image>mapToObj(i -> view(i, 0)).toList();
    assertThat(people.search(strangers, Search.top(1)))
        .filteredOn(outcome -> outcome.get().matches().getFirst().strangerChance() <= 0.05)
        .hasSizeLessThanOrEqualTo(20);
  }

  @Test
  void aRequestsOwnRateDecidesItsVerdictAndChangesNothing() {
    Pixels query = view(7, 9);
    SearchResult usual = people.search(query, 1);
    double chance = usual.matches().getFirst().strangerChance();

    SearchResult strict = people.search(query, Search.top(1).falseAccept(chance / 2));
    assertThat(strict.verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(strict.matches()).isEqualTo(usual.matches());
    assertThat(people.search(query, Search.top(1).falseAccept(chance * 2)).verdict())
        .isEqualTo(Verdict.MATCH);
    assertThat(people.verify(query, "s7", chance / 2).verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(people.verify(query, "s7", chance * 2).verdict()).isEqualTo(Verdict.MATCH);
    assertThat(people.search(query, 1)).isEqualTo(usual);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1, -0.1, Double.NaN})
  void aRateIsBetweenZeroAndOne(double rate) {
    assertFails(Reason.INVALID_ARGUMENT, () -> Search.top(1).falseAccept(rate))
        .contains("false-accept");
    assertFails(Reason.INVALID_ARGUMENT, () -> people.verify(view(1, 1), "s1", rate));
  }

  @Test
  void withoutAVerdictThereIsNoChance() {
    Gallery bare = galleries.create("bare", Settings.DEFAULTS);
    bare.enroll(null, view(1, 0));
    bare.enroll(null, view(2, 0));
    SearchResult result = bare.search(view(1, 1), 2);
    assertThat(result.verdict()).isEqualTo(Verdict.UNDECIDED);
    assertThat(result.matches()).map(Match::strangerChance).containsExactly(null, null);
  }

  @Test
  void everyOptionSurvivesTheOthers() {
    Search search =
        Search.top(3)
            .all()
            .falseAccept(0.2)
            .byLabel()
            .where("k", "v")
            .within(2)
            .recall(0.9)
            .using(Search.Index.SCAN);
    assertThat(search.allSubjects()).isTrue();
    assertThat(search.falseAccept()).isEqualTo(0.2);
    assertThat(search.all()).isEqualTo(search);
  }
}
