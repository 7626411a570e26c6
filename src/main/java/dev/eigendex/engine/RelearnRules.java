package dev.eigendex.engine;

import dev.eigendex.RelearnPolicy;
import dev.eigendex.store.Backlog;
import dev.eigendex.store.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/** Says whether a gallery should re-learn, and why. */
final class RelearnRules {
  /** Up to this many images, learning is quick enough for a search to wait for it. */
  static final int SMALL = 512;

  /** The residuals of fewer new pictures than this say little about drift. */
  private static final int DRIFT_EVIDENCE = 10;

  record Decision(boolean due, String reason) {}

  private RelearnRules() {}

  /**
   * Whether the next search must learn first. An eigenspace of few images cannot tell new labels
   * apart, so that also holds, once, for a gallery that has just outgrown one.
   */
  static boolean learnsBeforeSearch(Snapshot now) {
    return now.pendingChanges() > 0
        && (Math.min(now.size(), now.generation().learnedFrom()) <= SMALL
            || now.model().components() == 0);
  }

  /** Whether the eigenspace saw enough of the gallery to serve on when learning fails. */
  static boolean serviceable(Snapshot now) {
    return now.model().components() > 0 && now.size() <= 2L * now.generation().learnedFrom();
  }

  static Decision decide(Snapshot now, RelearnPolicy policy, Instant time) {
    long pending = now.pendingChanges();
    if (pending == 0) {
      return new Decision(false, "nothing has changed");
    }
    if (learnsBeforeSearch(now)) {
      return new Decision(true, "the gallery learns before its next search");
    }
    double changed = (double) pending / now.generation().learnedFrom();
    String share = format("%.1f%% of the gallery has changed", 100 * changed);
    if (changed >= policy.changedFraction()) {
      return new Decision(true, share);
    }
    Backlog backlog = now.backlog();
    double expected = backlog.pictures() * now.model().expectedResidual();
    if (backlog.pictures() >= DRIFT_EVIDENCE && backlog.residualSum() > policy.drift() * expected) {
      return new Decision(true, "new images fit the eigenspace markedly worse than the old ones");
    }
    Duration waited =
        backlog.since() == null ? Duration.ZERO : Duration.between(backlog.since(), time);
    if (waited.compareTo(policy.maxWait()) >= 0) {
      return new Decision(true, "a change has waited " + describe(waited));
    }
    return new Decision(
        false,
        format(
            "%s, under %.1f%%; new images fit; and changes may wait %s more",
            share, 100 * policy.changedFraction(), describe(policy.maxWait().minus(waited))));
  }

  private static String describe(Duration duration) {
    return duration.toMinutes() > 1 ? duration.toMinutes() + " min" : duration.toSeconds() + " s";
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String template, Object... values) {
    return String.format(Locale.ROOT, template, values);
  }
}
