package dev.eigendex.eval;

import dev.eigendex.Settings;
import dev.eigendex.Status;
import dev.eigendex.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How well a gallery of a split's enrolled pictures recognises its probes. Rates are fractions, and
 * null where the split has nothing to measure them on. A missed probe counts as not recognised.
 *
 * @param acceptedKnown the named: known probes that get the verdict match with their own label
 * @param acceptedStrangers probes of no enrolled label that get the verdict match
 * @param repeats probes that are copies of an enrolled picture
 * @param rank1 known probes whose nearest label is their own
 * @param pixelRank1 the same for plain correlation of the frames
 * @param eer the equal error rate of verifying every probe against every label
 * @param reconstructionError the mean squared residual of the enrolled pictures
 * @param poseError the mean, in degrees, over the probes with a pose whose nearest label is their
 *     own
 * @param cmc known probes whose own label is among the nearest 1, 2, 3 and so on
 */
public record Evaluation(
    @Nullable Double acceptedKnown,
    @Nullable Double acceptedStrangers,
    int enrolled,
    int labels,
    int strangerLabels,
    int probes,
    int repeats,
    String features,
    int components,
    @Nullable Double rank1,
    @Nullable Double pixelRank1,
    @Nullable Double eer,
    double reconstructionError,
    @Nullable Double poseError,
    Verdicts known,
    Verdicts strangers,
    List<Confusion> confused,
    List<Double> cmc,
    List<RocPoint> roc) {

  /** How many probes got each verdict, and how many had no subject to search with. */
  public record Verdicts(int match, int unknown, int foreign, int undecided, int missed) {
    static final Verdicts NONE = new Verdicts(0, 0, 0, 0, 0);

    public int total() {
      return match + unknown + foreign + undecided + missed;
    }

    Verdicts plus(@Nullable Verdict verdict) {
      return new Verdicts(
          match + (verdict == Verdict.MATCH ? 1 : 0),
          unknown + (verdict == Verdict.UNKNOWN ? 1 : 0),
          foreign + (verdict == Verdict.FOREIGN ? 1 : 0),
          undecided + (verdict == Verdict.UNDECIDED ? 1 : 0),
          missed + (verdict == null ? 1 : 0));
    }
  }

  /** How many probes of one label had another, or an unlabelled picture, as their nearest. */
  public record Confusion(String label, @Nullable String takenFor, int probes) {}

  /** The shares of false and of true claims that lie within a distance. */
  public record RocPoint(double distance, double falseAccept, double trueAccept) {}

  public static Evaluation of(Split split, Settings settings, Watcher watcher) {
    return Trial.run(
        split,
        settings,
        watcher,
        trial -> {
          Status status = trial.learn(settings);
          Tally tally = trial.search();
          Roc roc = tally.roc();
          return new Evaluation(
              tally.acceptedKnown(),
              tally.acceptedStrangers(),
              status.images(),
              status.labels(),
              split.strangerLabels(),
              split.probes().size(),
              split.repeats(),
              status.featuresInUse(),
              status.components(),
              tally.rank1(),
              tally.ofKnown(PixelBaseline.rightlyRanked(split, settings.frame(), watcher)),
              roc == null ? null : roc.equalErrorRate(),
              trial.reconstructionError(),
              tally.poseError(),
              tally.known(),
              tally.strangers(),
              tally.mostConfused(),
              tally.cmc(),
              roc == null ? List.of() : roc.curve());
        });
  }
}
