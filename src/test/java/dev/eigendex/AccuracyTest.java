package dev.eigendex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.eigendex.Settings.Features;
import dev.eigendex.testing.Pictures;
import dev.eigendex.testing.SharedData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The promised accuracy on public sets. */
class AccuracyTest {
  @TempDir Path data;
  private Galleries galleries;

  private record Answer(Enrollment probe, SearchResult result) {
    boolean right() {
      return result.matches().getFirst().label().equals(probe.label());
    }

    boolean named() {
      return namedAs(probe.label(), probe.label());
    }

    boolean namedAs(String name, String subject) {
      return is(Verdict.MATCH)
          && probe.label().equals(subject)
          && result.matches().getFirst().label().equals(name);
    }

    boolean is(Verdict verdict) {
      return result.verdict() == verdict;
    }
  }

  @BeforeEach
  void open() {
    galleries = Galleries.open(data);
  }

  @AfterEach
  void close() {
    galleries.close();
  }

  @ParameterizedTest
  @CsvSource({
    "orl-2,AUTO,0.93",
    "orl-1,AUTO,0.86",
    "coil20-8,AUTO,0.98",
    "coil30-4,AUTO,0.90",
    "yaleb-light,AUTO,0.89",
    "yaleb-light,LIGHTING,0.97"
  })
  void halfOfOpenCvsErrors(String split, Features features, double least) {
    assertThat(
            share(ask(gallery(split, features), SharedData.split(split + ".probe")), Answer::right))
        .isGreaterThanOrEqualTo(least);
  }

  @Test
  void aGalleryGrownOneImageAtATimeIsAsAccurateAsOneEnrolledAtOnce() {
    List<Enrollment> images = SharedData.split("orl-5.enroll");
    List<Enrollment> probes = SharedData.split("orl-5.probe");
    Gallery grown = galleries.create("grown", Settings.DEFAULTS);
    grown.enroll(images.subList(0, 3));
    grown.learn().await();
    images.subList(3, images.size()).forEach(grown::enroll);

    double atOnce = share(ask(gallery("orl-5", Features.AUTO), probes), Answer::right);

    assertThat(atOnce).isGreaterThanOrEqualTo(0.98);
    assertThat(share(ask(grown, probes), Answer::right)).isCloseTo(atOnce, within(0.01));
  }

  @Test
  void strangersAreUnknownAndKnownFacesAreAccepted() {
    List<Answer> known = new ArrayList<>();
    List<Answer> strangers = new ArrayList<>();
    for (String split : List.of("orl-open1", "orl-open2", "orl-open3", "orl-open4")) {
      Gallery gallery = gallery(split, Features.AUTO);
      Set<String> labels =
          gallery.list(null, null, 1000).entries().stream()
              .map(Entry::label)
              .collect(Collectors.toSet());
      ask(gallery, SharedData.split(split + ".probe"))
          .forEach(
              answer -> (labels.contains(answer.probe.label()) ? known : strangers).add(answer));
    }
    assertThat(share(strangers, answer -> answer.is(Verdict.MATCH))).isLessThanOrEqualTo(0.025);
    assertThat(share(strangers, answer -> answer.is(Verdict.UNKNOWN))).isGreaterThan(0.9);
    assertThat(share(known, Answer::named)).isGreaterThanOrEqualTo(0.9);
  }

  @Test
  void knownFacesUnderHardLightAreNamedAndNotForeign() {
    List<Answer> answers =
        ask(gallery("yaleb-light", Features.AUTO), SharedData.split("yaleb-light.probe"));

    assertThat(share(answers, Answer::named)).isGreaterThanOrEqualTo(0.55);
    assertThat(share(answers, answer -> answer.is(Verdict.FOREIGN))).isLessThan(0.1);
  }

  @Test
  void anUntidyGalleryNamesAsManyAsATidyOne() {
    List<Enrollment> tidy = SharedData.split("orl-open1.enroll");
    Set<String> labels = tidy.stream().map(Enrollment::label).collect(Collectors.toSet());
    List<Enrollment> probes =
        SharedData.split("orl-open1.probe").stream()
            .filter(probe -> labels.contains(probe.label()))
            .toList();
    Gallery gallery = gallery("orl-open1", Features.AUTO);
    double before = share(ask(gallery, probes), Answer::named);
    String doubled = tidy.getFirst().label();
    Pixels frame = gallery.master(gallery.enroll(tidy.getLast()).entry().id());

    tidy.stream()
        .filter(each -> each.label().equals(doubled))
        .forEach(each -> gallery.enroll("twin", each.image()));
    gallery.enroll(
        IntStream.range(0, 240)
            .mapToObj(i -> Enrollment.of(tidy.getLast().label(), Pictures.grainy(frame, i)))
            .toList());

    List<Answer> after = ask(gallery, probes);
    assertThat(share(after, answer -> answer.named() || answer.namedAs("twin", doubled)))
        .isGreaterThan(before - 0.03);
    assertThat(gallery.status().conflicts())
        .containsExactly(new Status.Conflict(doubled, "twin", 10));
  }

  @Test
  void objectsAndNoiseAreForeignToFaces() {
    Gallery faces = gallery("orl-5", Features.AUTO);
    List<Enrollment> noise =
        IntStream.range(0, 100)
            .mapToObj(i -> Enrollment.of(null, Pictures.noise(i, 20 + 4 * i, 30 + 3 * i)))
            .toList();
    Predicate<Answer> foreign = answer -> answer.is(Verdict.FOREIGN);

    assertThat(share(ask(faces, SharedData.split("coil20-36.probe")), foreign))
        .isGreaterThanOrEqualTo(0.99);
    assertThat(share(ask(faces, SharedData.split("coil30-4.probe")), foreign))
        .isGreaterThanOrEqualTo(0.99);
    assertThat(share(ask(faces, noise), foreign)).isGreaterThanOrEqualTo(0.99);
    assertThat(share(ask(faces, SharedData.split("orl-5.probe")), foreign))
        .isLessThanOrEqualTo(0.02);
  }

  @Test
  void objectsAreNamedAtAnyAngleAndInGrey() {
    Gallery parts = galleries.create("parts", Settings.DEFAULTS.withCrop(Settings.Crop.OBJECT));
    List<Enrollment> enrolled = SharedData.manifest("bench/enroll.csv");
    parts.enroll(enrolled).forEach(Outcome::get);
    Set<String> labels = enrolled.stream().map(Enrollment::label).collect(Collectors.toSet());
    Map<Boolean, List<Enrollment>> probes =
        SharedData.manifest("bench/field.csv").stream()
            .collect(Collectors.partitioningBy(probe -> labels.contains(probe.label())));
    List<Enrollment> grey =
        probes.get(true).stream()
            .limit(100)
            .map(probe -> Enrollment.of(probe.label(), Pictures.grey(probe.image())))
            .toList();

    assertThat(share(ask(parts, probes.get(true)), Answer::named)).isGreaterThanOrEqualTo(0.9);
    assertThat(share(ask(parts, probes.get(false)), answer -> answer.is(Verdict.MATCH)))
        .isLessThanOrEqualTo(0.025);
    assertThat(share(ask(parts, grey), Answer::right)).isGreaterThan(0.85);
  }

  @Test
  void aNewSubjectIsNamedAtOnceInAGalleryTooLargeToLearnFirst() {
    Predicate<Enrollment> late = each -> each.label().equals("obj1");
    Gallery gallery = galleries.create("g", Settings.DEFAULTS);
    Map<Boolean, List<Enrollment>> views =
        SharedData.split("coil20-36.enroll").stream().collect(Collectors.partitioningBy(late));
    gallery.enroll(views.get(false));
    long generation = gallery.learn().await();

    gallery.enroll(views.get(true));

    List<Answer> answers =
        ask(gallery, SharedData.split("coil20-36.probe").stream().filter(late).toList());
    assertThat(answers).allMatch(answer -> answer.result.generation() == generation);
    assertThat(share(answers, Answer::named)).isGreaterThan(0.9);
  }

  @Test
  void poseIsWithinADegree() {
    double error =
        ask(gallery("coil20-36", Features.AUTO), SharedData.split("coil20-36.probe")).stream()
            .mapToDouble(
                answer ->
                    Math.IEEEremainder(
                        answer.result.matches().getFirst().pose() - answer.probe.pose(), 360))
            .map(Math::abs)
            .average()
            .orElseThrow();
    assertThat(error).isLessThanOrEqualTo(1);
  }

  private Gallery gallery(String split, Features features) {
    Gallery gallery = galleries.create(split, Settings.DEFAULTS.withFeatures(features));
    gallery.enroll(SharedData.split(split + ".enroll")).forEach(Outcome::get);
    return gallery;
  }

  private static List<Answer> ask(Gallery gallery, List<Enrollment> probes) {
    List<Outcome<SearchResult>> results =
        gallery.search(probes.stream().map(Enrollment::image).toList(), Search.top(1));
    return IntStream.range(0, probes.size())
        .mapToObj(i -> new Answer(probes.get(i), results.get(i).get()))
        .toList();
  }

  private static double share(List<Answer> answers, Predicate<Answer> which) {
    return (double) answers.stream().filter(which).count() / answers.size();
  }
}
