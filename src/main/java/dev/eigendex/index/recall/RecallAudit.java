package dev.eigendex.index.recall;

import static dev.eigendex.index.recall.RecallCurve.LEVELS;

import dev.eigendex.index.Neighbour;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * Searches at the level that a measured {@link RecallCurve} gives, and checks it on a sample of the
 * real queries. An audited query is answered exactly, and adds to a second curve, which may widen
 * the beam but never takes it below the first's.
 *
 * <p>A one-sided CUSUM of the audits' misses detects a shortfall. While it is above zero every
 * query is audited, so answers are exact until the second curve has caught up.
 */
public final class RecallAudit {
  private static final int SAMPLING_INTERVAL = 200;

  /** A curve with fewer samples than this takes one from every query. */
  private static final int MIN_SAMPLES = 200;

  // The CUSUM's unit is the share of an answer that the recall allows to be missed.
  private static final double ALLOWANCE = 1.25;
  private static final double HEAD_START = 10;
  private static final double CEILING = 200;

  private final RecallCurve measured;
  private final RecallCurve observed;
  private final SplittableRandom random = new SplittableRandom(1);
  private double cusum = HEAD_START;

  /** With an empty curve, the audits alone choose the level. */
  RecallAudit(RecallCurve measured) {
    this.measured = measured;
    observed = measured.copy();
  }

  /** Answers one query, given the ways to search for it exactly and at each level. */
  public <T> List<Neighbour<T>> search(
      double recall, Supplier<List<Neighbour<T>>> exact, IntFunction<List<Neighbour<T>>> atLevel) {
    int level = level(recall);
    if (!isDue(level)) {
      return level == LEVELS ? exact.get() : atLevel.apply(level);
    }
    List<Neighbour<T>> truth = exact.get();
    // A query's own copies are always found, which says nothing of other queries.
    if (truth.isEmpty() || truth.getLast().distance() == 0) {
      accumulate(0);
    } else {
      record(RecallCurve.misses(truth, atLevel), level, recall);
    }
    return truth;
  }

  /** {@link RecallCurve#LEVELS} if no level is known to deliver the recall. */
  synchronized int level(double recall) {
    int floor = measured.samples() == 0 ? 0 : Math.min(measured.narrowest(recall), LEVELS - 1);
    return Math.max(floor, observed.narrowest(recall));
  }

  private synchronized boolean isDue(int level) {
    return cusum > 0
        || observed.samples() < (level == LEVELS ? RecallCurve.WINDOW : MIN_SAMPLES)
        || random.nextInt(SAMPLING_INTERVAL) == 0;
  }

  private synchronized void record(double[] misses, int level, double recall) {
    observed.add(misses);
    accumulate(level == LEVELS ? 0 : misses[level] / (1 - recall));
  }

  private synchronized void accumulate(double missed) {
    cusum = Math.clamp(cusum + missed - ALLOWANCE, 0, CEILING);
  }
}
