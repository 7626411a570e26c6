package dev.eigendex.bench.accuracy;

import dev.eigendex.Verdict;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What became of some probes, from one gallery or pooled from several. */
record Counts(List<Answer> answers) {
  static final Counts NONE = new Counts(List.of());

  /**
   * What became of one probe.
   *
   * @param known whether its label is enrolled
   * @param right whether its own label is nearest
   * @param verdict null if no subject was found
   * @param poseError in degrees, if it is right and has a pose
   */
  record Answer(
      boolean known, boolean right, @Nullable Verdict verdict, @Nullable Double poseError) {}

  Counts plus(Counts more) {
    return new Counts(Stream.concat(answers.stream(), more.answers.stream()).toList());
  }

  Counts known() {
    return new Counts(answers.stream().filter(Answer::known).toList());
  }

  Counts strangers() {
    return new Counts(answers.stream().filter(answer -> !answer.known).toList());
  }

  Rate named() {
    return known().share(answer -> answer.right && answer.verdict == Verdict.MATCH);
  }

  Rate rank1() {
    return known().share(Answer::right);
  }

  Rate accepted() {
    return strangers().share(answer -> answer.verdict == Verdict.MATCH);
  }

  Rate foreign() {
    return share(answer -> answer.verdict == Verdict.FOREIGN);
  }

  double poseError() {
    return answers.stream()
        .map(Answer::poseError)
        .filter(Objects::nonNull)
        .mapToDouble(Double::doubleValue)
        .average()
        .orElse(Double.NaN);
  }

  private Rate share(Predicate<Answer> test) {
    return new Rate(answers.stream().filter(test).count(), answers.size());
  }
}
