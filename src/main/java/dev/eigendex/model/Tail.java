package dev.eigendex.model;

import java.util.Arrays;

/**
 * The low end of a sample of distances. A rate of 1% rests on too few values to be read off, so it
 * comes from a log-logistic curve, whose tail is the power law that nearest distances follow.
 *
 * @param cap a value read off the sample, in case the curve fits it badly
 */
record Tail(float median, float exponent, float cap) {
  /** One picture under two labels gives a value near 0, which must not decide the fit. */
  private static final double LEAST_RATIO = 0.5;

  /** Fits for rates of about {@code rate} and less. */
  static Tail fit(double[] values, double rate) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    double least = Math.max(Float.MIN_NORMAL, LEAST_RATIO * sorted[sorted.length / 2]);
    double[] logs = Arrays.stream(sorted).map(value -> Math.log(Math.max(least, value))).toArray();
    double mean = Arrays.stream(logs).average().orElseThrow();
    double variance =
        Arrays.stream(logs).map(log -> (log - mean) * (log - mean)).sum() / (logs.length - 1);
    int capRank = Math.min(sorted.length - 1, 2 + (int) (4 * rate * sorted.length));
    return new Tail(
        (float) Math.exp(mean),
        (float) (Math.sqrt(3 * variance) / Math.PI),
        (float) sorted[capRank]);
  }

  /** The share of such distances that fall under a value: the inverse of {@link #quantile}. */
  double share(double value) {
    double steepness = 1.0 / Math.max(exponent, Float.MIN_NORMAL);
    return value > cap ? 1 : 1 / (1 + Math.pow(median / value, steepness));
  }

  /** The value that this share of such distances falls under. */
  double quantile(double share) {
    return share >= 1 ? cap : Math.min(cap, median * Math.pow(share / (1 - share), exponent));
  }
}
