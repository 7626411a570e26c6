package dev.eigendex.cli.command;

import dev.eigendex.Entry;
import dev.eigendex.Match;
import dev.eigendex.Region;
import dev.eigendex.cli.output.Output;
import dev.eigendex.cli.output.Table;
import dev.eigendex.cli.output.Text;
import dev.eigendex.v1.Box;
import dev.eigendex.v1.SearchResult;
import dev.eigendex.v1.Verdict;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one query. Its components are the fields of the JSON.
 *
 * @param subjects null unless all were asked for
 */
record Answer(
    String query,
    Verdict verdict,
    long generation,
    double residual,
    Region.@Nullable Box box,
    List<Match> matches,
    @Nullable List<Subject> subjects,
    List<String> notes) {
  record Subject(Region.Box box, Verdict verdict, List<Match> matches) {}

  static Answer of(String query, SearchResult result) {
    return of(query, result, false);
  }

  static Answer of(String query, SearchResult result, boolean all) {
    List<Subject> subjects =
        result.getSubjectsList().stream()
            .map(
                each ->
                    new Subject(
                        boxOf(each.getBox()), each.getVerdict(), matchesOf(each.getMatchesList())))
            .toList();
    return new Answer(
        query,
        result.getVerdict(),
        result.getGeneration(),
        result.getResidual(),
        result.hasBox() ? boxOf(result.getBox()) : null,
        matchesOf(result.getMatchesList()),
        all ? subjects : null,
        result.getNotesList());
  }

  static Region.Box boxOf(Box box) {
    return new Region.Box(box.getX(), box.getY(), box.getWidth(), box.getHeight());
  }

  private static List<Match> matchesOf(List<dev.eigendex.v1.Match> matches) {
    return matches.stream()
        .map(
            match ->
                new Match(
                    match.getId(),
                    match.hasLabel() ? match.getLabel() : null,
                    match.getDistance(),
                    match.hasPose() ? match.getPose() : null,
                    match.getMetadataMap(),
                    match.hasStrangerChance() ? match.getStrangerChance() : null))
        .toList();
  }

  /** Only a match has a name in its headline, and a stranger's neighbours are listed on request. */
  void print(Output output, boolean listAlways) {
    notes.forEach(note -> output.note(query + ": " + note));
    if (subjects != null) {
      output.line(query + ": " + Text.count(subjects.size(), "subject"));
      subjects.forEach(subject -> print(output, subject, listAlways));
    } else if (listAlways
        || isMatch()
        || verdict == Verdict.VERDICT_UNDECIDED
        || matches.isEmpty()) {
      list(output, query, verdict, matches);
    } else {
      output.line(
          query + ": " + headline(verdict, matches) + " (--top N lists the nearest entries)");
    }
  }

  /** One line a subject, with its box as {@code --box} takes it. */
  private static void print(Output output, Subject subject, boolean listAlways) {
    Region.Box box = subject.box();
    String place = "  box " + box.x() + "," + box.y() + "," + box.width() + "," + box.height();
    if (listAlways) {
      list(output, place, subject.verdict(), subject.matches());
    } else {
      output.line(place + ": " + headline(subject.verdict(), subject.matches()));
    }
  }

  private static void list(Output output, String what, Verdict verdict, List<Match> matches) {
    boolean plain = verdict == Verdict.VERDICT_MATCH || matches.isEmpty();
    output.line(
        what + ": " + headline(verdict, matches) + (plain ? "" : "; the nearest entries are"));
    if (!matches.isEmpty()) {
      output.table(table(matches));
    }
  }

  boolean isMatch() {
    return verdict == Verdict.VERDICT_MATCH;
  }

  private static String headline(Verdict verdict, List<Match> matches) {
    if (matches.isEmpty()) {
      return "no matches";
    }
    return switch (verdict) {
      case VERDICT_MATCH -> "match, " + name(matches.getFirst());
      case VERDICT_UNKNOWN -> "unknown, not recognised as anything in this gallery";
      case VERDICT_FOREIGN -> "foreign, not this gallery's kind of picture";
      default -> "undecided, as the gallery has no labels to tell strangers by";
    };
  }

  private static String name(Match match) {
    return Objects.requireNonNullElse(match.label(), match.id())
        + (match.pose() == null ? "" : " at " + degrees(match.pose()));
  }

  private static Table table(List<Match> matches) {
    Table table = new Table().row("", "DISTANCE", "CHANCE", "LABEL", "POSE", "ID", "SOURCE");
    for (Match match : matches) {
      table.row(
          "",
          Text.decimal(match.distance(), 4),
          match.strangerChance() == null ? "-" : Text.chance(match.strangerChance()),
          Objects.requireNonNullElse(match.label(), "-"),
          degrees(match.pose()),
          match.id(),
          match.metadata().getOrDefault(Entry.SOURCE, "-"));
    }
    return table;
  }

  static String degrees(@Nullable Double pose) {
    return pose == null ? "-" : Text.decimal(pose, 1) + "°";
  }
}
