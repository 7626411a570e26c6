package dev.eigendex;

import static dev.eigendex.testing.Failures.assertFails;
import static dev.eigendex.testing.Pictures.view;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Enrolled.Change;
import dev.eigendex.Settings.Features;
import dev.eigendex.Settings.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class GalleryTest {
  @TempDir Path data;
  private Galleries galleries;
  private Gallery gallery;

  @BeforeEach
  void open() {
    galleries = Galleries.open(data, RelearnPolicy.MANUAL);
    gallery = galleries.create("default", Settings.DEFAULTS);
  }

  @AfterEach
  void close() {
    galleries.close();
  }

  static Stream<Settings> everyKind() {
    return Stream.of(Features.values())
        .flatMap(
            features ->
                Stream.of(Method.values())
                    .map(Settings.DEFAULTS.withFeatures(features).withFrame(32, 32)::withMethod));
  }

  @ParameterizedTest
  @MethodSource("everyKind")
  void everyWriteShowsInTheNextSearchFromTheFirstImageOn(Settings settings) {
    gallery = galleries.create("kind", settings);
    assertThat(gallery.search(view(0, 0), 5).matches()).isEmpty();
    for (int subject = 0; subject < 3; subject++) {
      gallery.enroll(Enrollment.of("s" + subject, view(subject, 0)).withId("id" + subject));
      assertThat(best(view(subject, 1)).label()).isEqualTo("s" + subject);
      assertThat(best(view(subject, 0)).distance()).isCloseTo(0, within(1e-3));
      assertThat(best(view(50, 0)).distance()).isFinite().isGreaterThan(0.01);
    }
    gallery.enroll(Enrollment.of("new", view(9, 0)).withId("id0"));
    assertThat(best(view(9, 1)).id()).isEqualTo("id0");
    assertThat(gallery.relabel("new", "newer")).isOne();
    assertThat(best(view(9, 1)).label()).isEqualTo("newer");
    assertThat(gallery.delete(List.of("id0", "absent"))).containsExactly("id0");
    SearchResult before = gallery.search(view(9, 1), 5);
    assertThat(before.matches()).extracting(Match::id).containsExactlyInAnyOrder("id1", "id2");

    galleries.close();
    galleries = Galleries.open(data);
    assertThat(galleries.get("kind").search(view(9, 1), 5)).isEqualTo(before);
  }

  @Test
  void labelsOfAnySizesAreLearned() {
    for (int[] sizes : new int[][] {{1, 1, 2}, {5}, {1, 1, 1}}) {
      for (int subject = 0; subject < sizes.length; subject++) {
        enroll(subject, sizes[subject]);
      }
      SearchResult result = gallery.search(view(sizes.length - 1, 9), 1);
      assertThat(result.matches().getFirst().label()).isEqualTo("s" + (sizes.length - 1));
      assertThat(result.verdict()).isEqualTo(Verdict.MATCH);
      IntStream.range(0, sizes.length).forEach(subject -> gallery.deleteLabel("s" + subject));
    }
  }

  @Test
  void anUnlabelledGalleryIsSearched() {
    List<Entry> entries =
        IntStream.range(0, 10).mapToObj(i -> gallery.enroll(null, view(i, 0))).toList();
    SearchResult result = gallery.search(view(4, 1), Search.top(3).byLabel());
    assertThat(result.matches())
        .hasSize(3)
        .first()
        .extracting(Match::id)
        .isEqualTo(entries.get(4).id());
    assertThat(result.verdict()).isEqualTo(Verdict.UNDECIDED);
  }

  @Test
  void topByLabelGivesEachLabelsBestImage() {
    enroll(0, 10);
    Entry other = gallery.enroll("s1", view(1, 0));
    assertThat(gallery.search(view(0, 3), Search.top(2).byLabel()).matches())
        .extracting(Match::id)
        .containsExactly(best(view(0, 3)).id(), other.id());
  }

  @ParameterizedTest
  @EnumSource
  void everyRouteHonoursFiltersAndTheRadius(Search.Index index) {
    gallery.enroll(
        IntStream.range(0, 60)
            .mapToObj(
                i -> Enrollment.of(null, view(i, 0)).withMetadata(Map.of("shelf", "" + i % 3)))
            .toList());
    List<Match> all = gallery.search(view(7, 1), Search.top(60).using(Search.Index.SCAN)).matches();

    assertThat(gallery.search(view(7, 1), Search.top(4).where("shelf", "2").using(index)).matches())
        .isEqualTo(
            all.stream()
                .filter(match -> match.metadata().get("shelf").equals("2"))
                .limit(4)
                .toList());
    assertThat(
            gallery
                .search(view(7, 1), Search.top(9).within(all.get(2).distance()).using(index))
                .matches())
        .isEqualTo(all.subList(0, 3));
    assertThat(
            gallery
                .searchById(all.get(5).id(), Search.top(1).using(index))
                .matches()
                .getFirst()
                .distance())
        .isZero();
  }

  @Test
  void componentsAreClampedToTheRankAndStatusSaysSo() {
    gallery = galleries.create("many", Settings.DEFAULTS.withComponents(new Components.Count(64)));
    for (int images : new int[] {0, 1, 3}) {
      enroll(0, images);
      gallery.learn().await();
      assertThat(gallery.status().components()).isEqualTo(Math.max(0, images - 1));
      assertThat(gallery.status().clampedToRank()).isTrue();
    }
  }

  @Test
  void copiesLeaveDistancesSensible() {
    gallery.enroll(
        IntStream.range(0, 30)
            .mapToObj(i -> Enrollment.of("s" + i % 3, view(i % 3, 0)).withId("" + i))
            .toList());
    List<Match> matches = gallery.search(view(1, 1), Search.top(3).byLabel()).matches();
    assertThat(gallery.status().components()).isEqualTo(2);
    assertThat(matches.getFirst().label()).isEqualTo("s1");
    assertThat(matches.get(1).distance()).isBetween(2 * matches.getFirst().distance(), 2.0);
  }

  @Test
  void theOrderAndHistoryOfEnrollmentChangeNothing() {
    List<Enrollment> items =
        IntStream.range(0, 18).mapToObj(i -> Enrollment.of("s" + i / 2, view(i / 2, i))).toList();
    gallery.enroll(items);
    Gallery other = galleries.create("other", Settings.DEFAULTS);
    other.enroll("gone", view(77, 0));
    other.learn().await();
    other.enroll(items.reversed());
    other.deleteLabel("gone");

    assertThat(other.project(view(3, 99)).values())
        .isEqualTo(gallery.project(view(3, 99)).values());
    assertThat(other.search(view(3, 99), 18).matches())
        .isEqualTo(gallery.search(view(3, 99), 18).matches());
  }

  @ParameterizedTest
  @EnumSource
  void gainChangesNothing(Features features) {
    gallery = galleries.create("gain", Settings.DEFAULTS.withFeatures(features));
    IntStream.range(0, 4).forEach(subject -> enroll(subject, 2));
    byte[] dim = view(1, 7).samples();
    byte[] bright = dim.clone();
    for (int i = 0; i < dim.length; i++) {
      dim[i] = (byte) ((dim[i] & 0xFF) / 3);
      bright[i] = (byte) (3 * dim[i]);
    }
    assertThat(gallery.project(new Pixels(32, 32, 1, dim)).values())
        .containsExactly(gallery.project(new Pixels(32, 32, 1, bright)).values(), within(1e-3f));
  }

  @Test
  void aBadImageFailsAlone() {
    List<Outcome<Enrolled>> outcomes =
        gallery.enroll(
            List.of(
                Enrollment.of("a", Image.of("just words".getBytes(UTF_8))),
                Enrollment.of("b", view(0, 0)),
                Enrollment.of("c", new Pixels(32, 32, 1, new byte[1024]))));
    assertFails(Reason.NOT_AN_IMAGE, outcomes.get(0)::get);
    assertThat(outcomes.get(1).get().change()).isEqualTo(Change.ADDED);
    assertFails(Reason.UNUSABLE_IMAGE, outcomes.get(2)::get);
    assertThat(gallery.enroll(Enrollment.of("b", view(0, 0))).change()).isEqualTo(Change.UNCHANGED);
    assertThat(gallery.status().images()).isOne();
  }

  @Test
  void deletingEverythingAndUpsertingLeavesTheRightEntries() {
    enroll(0, 5);
    gallery.learn().await();
    gallery.deleteLabel("s0");
    assertThat(gallery.search(view(0, 0), 16).matches()).isEmpty();
    for (int round = 0; round < 6; round++) {
      int shot = round;
      gallery.enroll(
          IntStream.range(0, 16)
              .mapToObj(i -> Enrollment.of(null, view(i, shot)).withId("" + i))
              .toList());
    }
    for (Search.Index index : Search.Index.values()) {
      assertThat(gallery.search(view(0, 0), Search.top(16).using(index)).matches()).hasSize(16);
    }
  }

  @Test
  void pagesCoverEveryEntryOnce() {
    enroll(0, 7);
    enroll(1, 3);
    List<String> ids = new ArrayList<>();
    Page page;
    do {
      page = gallery.list("s0", ids.isEmpty() ? null : ids.getLast(), 3);
      page.entries().forEach(entry -> ids.add(entry.id()));
    } while (page.more());
    assertThat(ids).hasSize(7).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void reindexChangesAnySettingButTheCrop() {
    IntStream.range(0, 4).forEach(subject -> enroll(subject, 2));
    Settings other =
        Settings.DEFAULTS
            .withFeatures(Features.PIXELS)
            .withMethod(Method.VKLT)
            .withFrame(20, 24)
            .withComponents(new Components.Grid(4, 5));

    long generation = gallery.reindex(other).await();

    assertThat(gallery.status())
        .extracting(Status::settings, Status::components, Status::generation, Status::featuresInUse)
        .containsExactly(other, 20, generation, "pixels");
    assertThat(best(view(2, 5)).label()).isEqualTo("s2");
    assertFails(
        Reason.SETTINGS_CONFLICT, () -> gallery.reindex(other.withCrop(Settings.Crop.OBJECT)));
  }

  @Test
  void aSecondWriterIsToldWhoHoldsTheDirectory() {
    galleries.describeHolder("the night shift");
    assertFails(Reason.DIRECTORY_LOCKED, () -> Gallery.open(data))
        .contains("the night shift", "" + ProcessHandle.current().pid());
  }

  @Test
  void namesStayInsideTheDataDirectory() {
    for (String name :
        List.of("", "..", "../up", "a/b", "/abs", ".hidden", "a\\b", "x".repeat(65))) {
      assertFails(Reason.INVALID_ARGUMENT, () -> galleries.create(name, Settings.DEFAULTS));
      assertFails(Reason.INVALID_ARGUMENT, () -> galleries.drop(name));
    }
    assertFails(Reason.GALLERY_EXISTS, () -> galleries.create("default", Settings.DEFAULTS));
    galleries.drop("default");
    assertFails(Reason.GALLERY_NOT_FOUND, () -> galleries.get("default"));
    assertFails(Reason.CLOSED, () -> gallery.search(view(0, 0), 1));
  }

  @Test
  void anInterruptedCallerDoesNoHarm() {
    Thread.currentThread().interrupt();
    Entry entry = gallery.enroll("a", view(0, 0));
    assertThat(gallery.searchById(entry.id(), Search.top(1)).matches()).hasSize(1);
    assertThat(gallery.check().problems()).isEmpty();
    assertThat(Thread.interrupted()).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void reconstructionsImproveWithEachEigenimage(Method method) {
    gallery = galleries.create("drawn", Settings.DEFAULTS.withMethod(method).withFrame(32, 32));
    gallery.enroll(IntStream.range(0, 20).mapToObj(i -> Enrollment.of(null, view(i, 0))).toList());

    Reconstruction drawn = gallery.reconstruct(view(3, 0), List.of(1, 4, 100));

    assertThat(drawn.frame().samples()).isEqualTo(view(3, 0).samples());
    assertThat(drawn.steps().reversed())
        .extracting(Reconstruction.Step::error)
        .hasSize(3)
        .isSorted()
        .first()
        .matches(error -> error < 1e-3);
    assertThat(drawn.steps().get(1).compression()).isEqualTo(256);
    assertThat(gallery.eigenimages(5).components().reversed())
        .extracting(Eigenimages.Component::variance)
        .hasSize(5)
        .isSorted();
  }

  @Test
  void verifyAndSearchAgreeOnVerdicts() {
    IntStream.range(0, 12).forEach(subject -> enroll(subject, 3));
    Verification right = gallery.verify(view(5, 9), "s5");

    assertThat(right.verdict()).isEqualTo(Verdict.MATCH);
    assertThat(right.distance()).isCloseTo(best(view(5, 9)).distance(), within(1e-5));
    assertThat(gallery.verify(view(5, 9), "s6").verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(gallery.search(view(5, 9), 1).verdict()).isEqualTo(Verdict.MATCH);
    assertFails(Reason.LABEL_NOT_FOUND, () -> gallery.verify(view(5, 9), "nobody"));
  }

  private void enroll(int subject, int views) {
    gallery
        .enroll(
            IntStream.range(0, views)
                .mapToObj(i -> Enrollment.of("s" + subject, view(subject, i)))
                .toList())
        .forEach(Outcome::get);
  }

  private Match best(Image query) {
    return gallery.search(query, 1).matches().getFirst();
  }
}
