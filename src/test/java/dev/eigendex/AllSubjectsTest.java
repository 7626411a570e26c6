package dev.eigendex;

import static dev.eigendex.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.EigendexException.Reason;
import dev.eigendex.testing.Pictures;
import dev.eigendex.testing.Tables;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Boxes, and the search for every subject of a picture. */
class AllSubjectsTest {
  private static final Search ALL = Search.top(2).all();
  private static final Pixels THREE = Tables.with(0, 4, 7, 1);

  @TempDir static Path data;
  private static Galleries galleries;
  private static Gallery parts;

  @BeforeAll
  static void enroll() {
    galleries = Galleries.open(data, RelearnPolicy.MANUAL);
    parts = galleries.create("parts", Settings.DEFAULTS.withCrop(Settings.Crop.OBJECT));
    parts.enroll(
        IntStream.range(0, 36)
            .mapToObj(i -> Enrollment.of("p" + i / 3, Tables.with(i % 3, i / 3)).withId("e" + i))
            .toList());
  }

  @AfterAll
  static void close() {
    galleries.close();
  }

  @Test
  void eachSubjectComesLargestFirstWithABoxThatSelectsIt() {
    List<Subject> subjects = parts.search(THREE, ALL).subjects();
    assertThat(subjects)
        .map(Subject::box)
        .containsExactly(Tables.box(2), Tables.box(1), Tables.box(0));
    assertThat(subjects).map(s -> s.matches().getFirst().label()).containsExactly("p1", "p7", "p4");
    assertThat(subjects.getLast().verdict()).isEqualTo(Verdict.MATCH);
    for (Subject subject : subjects) {
      SearchResult alone = parts.search(THREE.at(subject.box()), 2);
      assertThat(new Subject(alone.box(), alone.verdict(), alone.matches())).isEqualTo(subject);
    }
  }

  @Test
  void theResultItselfIsAboutTheLargest() {
    SearchResult plain = parts.search(THREE, 2);
    assertThat(plain.box()).isEqualTo(Tables.box(2)).isEqualTo(parts.verify(THREE, "p1").box());
    assertThat(plain.subjects()).isEmpty();
    assertThat(parts.search(THREE, ALL))
        .usingRecursiveComparison()
        .ignoringFields("subjects", "notes")
        .isEqualTo(plain);
    assertThat(parts.searchById("e0", Search.top(1)).box()).isNull();
  }

  @Test
  void anEmptyTableHasNoSubjectsAndNamesNothing() {
    SearchResult result = parts.search(Tables.with(0), ALL);
    assertThat(result)
        .isEqualTo(
            new SearchResult(
                List.of(), parts.status().generation(), 0, Verdict.FOREIGN, List.of()));
    assertFails(Reason.NO_SUBJECT, () -> parts.search(Tables.with(0), 1));
  }

  @Test
  void eachPictureOfABatchKeepsItsOwnSubjects() {
    Image eyes = THREE.at(new Region.Eyes(30, 30, 50, 30));
    Image two = Tables.with(1, 2, 3);
    List<Outcome<SearchResult>> outcomes =
        parts.search(List.of(two, Tables.with(0), eyes, THREE), ALL);
    assertThat(outcomes.get(0).get()).isEqualTo(parts.search(two, ALL));
    assertThat(outcomes.get(1).get().subjects()).isEmpty();
    assertFails(Reason.INVALID_ARGUMENT, outcomes.get(2)::get).contains("eyes");
    assertThat(outcomes.get(3).get()).isEqualTo(parts.search(THREE, ALL));
  }

  @Test
  void everySubjectCountsTowardsTheLimits() {
    List<Image> frames = Collections.nCopies(34, THREE);
    assertFails(Reason.LIMIT_EXCEEDED, () -> parts.search(frames, Search.top(Limits.TOP).all()))
        .contains("matches in a batch");
    assertFails(Reason.INVALID_ARGUMENT, () -> parts.searchById("e0", ALL))
        .contains("stored entry");
  }

  @Test
  void withNoCropThePictureIsTheOneSubjectAndANoteSaysSo() {
    Gallery whole = galleries.create("whole", Settings.DEFAULTS);
    whole.enroll("a", Pictures.view(1, 0));
    SearchResult result = whole.search(THREE, ALL);
    assertThat(result.subjects()).map(Subject::box).containsExactly(new Region.Box(0, 0, 300, 100));
    assertThat(result.notes()).singleElement().asString().contains("one subject");
  }
}
