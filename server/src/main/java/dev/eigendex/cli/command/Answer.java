package dev.eigendex.cli.command;

import dev.eigendex.Entry;
import dev.eigendex.Match;
import dev.eigendex.cli.output.Output;
import dev.eigendex.cli.output.Table;
import dev.eigendex.cli.output.Text;
import dev.eigendex.v1.SearchResult;
import dev.eigendex.v1.Verdict;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The answer to one query. Its components are the fields of the JSON. */
record Answer(
    String query,
    Verdict verdict,
    long generation,
    double residual,
    List<Match> matches,
    List<String> notes) {
  static Answer of(String query, SearchResult result) {
    List<Match> matches =
        result.getMatchesList().stream()
            .map(
                match ->
                    new Match(
                        match.getId(),
                        match.hasLabel() ? match.getLabel() : null,
                        match.getDistance(),
                        match.hasPose() ? match.getPose() : null,
                        match.getMetadataMap()))
            .toList();
    return new Answer(
        query,
        result.getVerdict(),
        result.getGeneration(),
        result.getResidual(),
        matches,
        result.getNotesList());
  }

  /** Only a match has a name in its headline, and a stranger's neighbours are listed on request. */
  void print(Output output, boolean evenForStrangers) {
    notes.forEach(note -> output.note(query + ": " + note));
    boolean stranger = verdict == Verdict.VERDICT_UNKNOWN || verdict == Verdict.VERDICT_FOREIGN;
    if (matches.isEmpty()) {
      output.line(query + ": no matches");
    } else if (stranger && !evenForStrangers) {
      output.line(query + ": " + headline() + " (--top N lists the nearest entries)");
    } else {
      output.line(query + ": " + headline() + (isMatch() ? "" : "; the nearest entries are"));
      output.table(table());
    }
  }

  boolean isMatch() {
    return verdict == Verdict.VERDICT_MATCH;
  }

  private String headline() {
    return switch (verdict) {
      case VERDICT_MATCH -> "match, " + subject(matches.getFirst());
      case VERDICT_UNKNOWN -> "unknown, not recognised as anything in this gallery";
      case VERDICT_FOREIGN -> "foreign, not this gallery's kind of picture";
      default -> "undecided, as the gallery has too few labels to tell strangers apart";
    };
  }

  private static String subject(Match match) {
    return Objects.requireNonNullElse(match.label(), match.id())
        + (match.pose() == null ? "" : " at " + degrees(match.pose()));
  }

  private Table table() {
    Table table = new Table().row("", "DISTANCE", "LABEL", "POSE", "ID", "SOURCE");
    for (Match match : matches) {
      table.row(
          "",
          Text.decimal(match.distance(), 4),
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
