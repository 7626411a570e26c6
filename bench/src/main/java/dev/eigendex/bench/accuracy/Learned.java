package dev.eigendex.bench.accuracy;

import static dev.eigendex.bench.PublicSets.probes;
import static java.util.Objects.requireNonNull;

import dev.eigendex.EigendexException;
import dev.eigendex.Enrollment;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Match;
import dev.eigendex.Outcome;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.Search;
import dev.eigendex.SearchResult;
import dev.eigendex.Settings;
import dev.eigendex.Subject;
import dev.eigendex.Verdict;
import dev.eigendex.bench.accuracy.Counts.Answer;
import dev.eigendex.bench.server.Scratch;
import dev.eigendex.eval.Sample;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A learned gallery in a temporary folder, which judges its own answers against the truth. */
final class Learned implements AutoCloseable {
  /** Ends a second label for one subject. Either label is then right. */
  static final String ALIAS = " again";

  private final Scratch scratch;
  private final Galleries galleries;
  private final Gallery gallery;
  private final Set<String> labels;

  Learned(List<Enrollment> pictures, Settings settings) {
    try {
      scratch = Scratch.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    galleries = Galleries.open(scratch.data(), RelearnPolicy.MANUAL);
    gallery = galleries.create("bench", settings);
    labels = new HashSet<>(Draws.labels(pictures));
    gallery.enroll(pictures).forEach(Learned::unlessMissed);
    var _ = gallery.learn().await();
  }

  /** For a gallery that is searched just once. */
  static Counts search(List<Enrollment> pictures, List<Enrollment> probes, Settings settings) {
    try (var learned = new Learned(pictures, settings)) {
      return learned.search(probes);
    }
  }

  Gallery gallery() {
    return gallery;
  }

  boolean knows(Enrollment probe) {
    return labels.contains(probe.label());
  }

  Counts search(List<Enrollment> probes) {
    var results = gallery.search(probes.stream().map(Enrollment::image).toList(), Search.top(1));
    List<Answer> answers = new ArrayList<>();
    for (int i = 0; i < probes.size(); i++) {
      Enrollment probe = probes.get(i);
      answers.add(
          unlessMissed(results.get(i))
              .map(result -> judge(probe, result.verdict(), result.matches()))
              .orElseGet(() -> missed(probe)));
    }
    return new Counts(answers);
  }

  /**
   * Searches for all subjects. One is found if a box overlaps its own by {@code leastOverlap}, as
   * intersection over union. A match where there is no subject counts as a stranger accepted.
   */
  Counts searchAll(List<Frame> frames, double leastOverlap) {
    var results = gallery.search(frames.stream().map(Frame::image).toList(), Search.top(1).all());
    List<Answer> answers = new ArrayList<>();
    for (int i = 0; i < frames.size(); i++) {
      List<Subject> left =
          new ArrayList<>(
              unlessMissed(results.get(i)).map(SearchResult::subjects).orElse(List.of()));
      for (Frame.Truth truth : frames.get(i).subjects()) {
        Enrollment probe = Enrollment.of(truth.label(), frames.get(i).image());
        Optional<Subject> found =
            left.stream()
                .filter(subject -> truth.overlap(subject.box()) >= leastOverlap)
                .findFirst();
        found.ifPresent(left::remove);
        answers.add(
            found
                .map(subject -> judge(probe, subject.verdict(), subject.matches()))
                .orElseGet(() -> missed(probe)));
      }
      left.stream()
          .filter(subject -> subject.verdict() == Verdict.MATCH)
          .forEach(_ -> answers.add(new Answer(false, false, Verdict.MATCH, null)));
    }
    return new Counts(answers);
  }

  private Answer judge(Enrollment probe, Verdict verdict, List<Match> matches) {
    Match nearest = matches.getFirst();
    boolean right = requireNonNull(nearest.label()).replace(ALIAS, "").equals(probe.label());
    Double poseError =
        right && probe.pose() != null && nearest.pose() != null
            ? Math.abs(Math.IEEEremainder(nearest.pose() - probe.pose(), 360))
            : null;
    return new Answer(knows(probe), right, verdict, poseError);
  }

  private Answer missed(Enrollment probe) {
    return new Answer(knows(probe), false, null, null);
  }

  private static <T> Optional<T> unlessMissed(Outcome<T> outcome) {
    return outcome instanceof Outcome.Failure<T>(EigendexException error) && Sample.isMiss(error)
        ? Optional.empty()
        : Optional.of(outcome.get());
  }

  @Override
  public void close() {
    try (scratch) {
      galleries.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
