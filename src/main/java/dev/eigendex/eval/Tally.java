package dev.eigendex.eval;

import dev.eigendex.Match;
import dev.eigendex.SearchResult;
import dev.eigendex.Verdict;
import dev.eigendex.eval.Evaluation.Confusion;
import dev.eigendex.eval.Evaluation.Verdicts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Counts what searches by label answered, against the truth. */
final class Tally {
  private static final int MOST_RANKS = 20;
  private static final int MOST_CONFUSIONS = 10;

  private record Pair(String label, @Nullable String takenFor) {}

  private final Set<String> labels;
  private final int[] foundAtRank;
  private final Map<Pair, Integer> confusions = new HashMap<>();
  private final DoubleStream.Builder ownDistances = DoubleStream.builder();
  private final DoubleStream.Builder otherDistances = DoubleStream.builder();
  private final DoubleStream.Builder poseErrors = DoubleStream.builder();
  private Verdicts known = Verdicts.NONE;
  private Verdicts strangers = Verdicts.NONE;
  private int acceptedRightly;

  Tally(Set<String> labels) {
    this.labels = labels;
    foundAtRank = new int[Math.min(MOST_RANKS, labels.size())];
  }

  void miss(Sample probe) {
    count(probe, null);
  }

  void add(Sample probe, SearchResult result) {
    count(probe, result.verdict());
    String label = probe.label();
    List<Match> matches = result.matches();
    for (int rank = 0; rank < matches.size(); rank++) {
      Match match = matches.get(rank);
      if (label != null && label.equals(match.label())) {
        ownDistances.add(match.distance());
        if (rank < foundAtRank.length) {
          foundAtRank[rank]++;
        }
      } else if (match.label() != null) {
        otherDistances.add(match.distance());
      }
    }
    if (label != null && labels.contains(label)) {
      judgeFirst(label, probe.pose(), result);
    }
  }

  private void judgeFirst(String label, @Nullable Double pose, SearchResult result) {
    Match first = result.matches().getFirst();
    if (!label.equals(first.label())) {
      confusions.merge(new Pair(label, first.label()), 1, Integer::sum);
      return;
    }
    acceptedRightly += result.verdict() == Verdict.MATCH ? 1 : 0;
    if (pose != null && first.pose() != null) {
      poseErrors.add(Math.abs(Math.IEEEremainder(first.pose() - pose, 360)));
    }
  }

  private void count(Sample probe, @Nullable Verdict verdict) {
    if (probe.label() != null && labels.contains(probe.label())) {
      known = known.plus(verdict);
    } else {
      strangers = strangers.plus(verdict);
    }
  }

  Verdicts known() {
    return known;
  }

  Verdicts strangers() {
    return strangers;
  }

  /** A count as a share of the known probes, if there are any. */
  @Nullable Double ofKnown(int count) {
    return known.total() == 0 ? null : (double) count / known.total();
  }

  @Nullable Double rank1() {
    return ofKnown(foundAtRank[0]);
  }

  @Nullable Double acceptedKnown() {
    return ofKnown(acceptedRightly);
  }

  @Nullable Double acceptedStrangers() {
    return strangers.total() == 0 ? null : (double) strangers.match() / strangers.total();
  }

  List<Double> cmc() {
    List<Double> shares = new ArrayList<>();
    for (int rank = 0, found = 0; rank < foundAtRank.length && known.total() > 0; rank++) {
      found += foundAtRank[rank];
      shares.add((double) found / known.total());
    }
    return shares;
  }

  /** May be called once. */
  @Nullable Double poseError() {
    return poseErrors.build().average().stream().boxed().findAny().orElse(null);
  }

  /** May be called once. Null unless there are claims of both kinds. */
  @Nullable Roc roc() {
    long others = (long) (known.total() + strangers.total()) * labels.size() - known.total();
    return known.total() == 0 || others == 0
        ? null
        : new Roc(
            ownDistances.build().sorted().toArray(),
            known.total(),
            otherDistances.build().sorted().toArray(),
            others);
  }

  List<Confusion> mostConfused() {
    return confusions.entrySet().stream()
        .map(pair -> new Confusion(pair.getKey().label, pair.getKey().takenFor, pair.getValue()))
        .sorted(
            Comparator.comparingInt(Confusion::probes)
                .reversed()
                .thenComparing(Confusion::label)
                .thenComparing(confusion -> String.valueOf(confusion.takenFor())))
        .limit(MOST_CONFUSIONS)
        .toList();
  }
}
