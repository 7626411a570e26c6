package dev.eigendex;

import java.time.Duration;

/**
 * When large galleries re-learn by themselves. An unchanged gallery never does, and a small one
 * always does before its next search.
 *
 * @param interval how often the rules are checked; zero turns periodic re-learning off
 * @param changedFraction re-learn once this share of the gallery has changed
 * @param drift re-learn once new entries' mean residual is this many times the expected one
 * @param maxWait re-learn once any change has waited this long
 * @param cpuShare the share of the cores, at least one, that a background re-learn may use
 */
public record RelearnPolicy(
    Duration interval, double changedFraction, double drift, Duration maxWait, double cpuShare) {
  public static final RelearnPolicy DEFAULTS =
      new RelearnPolicy(Duration.ofMinutes(1), 0.1, 1.5, Duration.ofHours(1), 0.5);

  /** For short-lived programs: re-learn only when asked, and then on every core. */
  public static final RelearnPolicy MANUAL =
      new RelearnPolicy(
          Duration.ZERO, DEFAULTS.changedFraction, DEFAULTS.drift, DEFAULTS.maxWait, 1);

  public RelearnPolicy {
    Arguments.require(!interval.isNegative(), "the interval must not be negative", interval);
    Arguments.require(changedFraction > 0, "the changed fraction must be above 0", changedFraction);
    Arguments.require(drift > 1, "drift must be above 1", drift);
    Arguments.require(!maxWait.isNegative(), "the longest wait must not be negative", maxWait);
    Arguments.require(
        cpuShare > 0 && cpuShare <= 1, "the CPU share must be above 0 and at most 1", cpuShare);
  }

  public RelearnPolicy withInterval(Duration interval) {
    return new RelearnPolicy(interval, changedFraction, drift, maxWait, cpuShare);
  }
}
