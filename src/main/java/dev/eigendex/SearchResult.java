package dev.eigendex;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one query, all of it from one generation. Its matches, residual, verdict and box
 * are those of the picture's largest subject. If {@link Search#all} finds none, there are no
 * matches and no box, the residual is 0 and the verdict is {@code FOREIGN}.
 *
 * @param matches nearest first, with ties ordered by id
 * @param residual the query's distance from the eigenspace
 * @param verdict about the first match; the matches are there whatever it is
 * @param notes choices made in reading the picture, such as which of several faces was taken
 * @param box where the subject is, fit for {@link Image#at}; null for a stored entry
 * @param subjects every subject, largest first, if {@link Search#all} asked for them; else empty
 */
public record SearchResult(
    List<Match> matches,
    long generation,
    double residual,
    Verdict verdict,
    List<String> notes,
    Region.@Nullable Box box,
    List<Subject> subjects) {
  /** A result with no box and no list of subjects. */
  public SearchResult(
      List<Match> matches, long generation, double residual, Verdict verdict, List<String> notes) {
    this(matches, generation, residual, verdict, notes, null, List.of());
  }
}
