package dev.eigendex.model;

import dev.eigendex.eigenspace.Vectors;
import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/**
 * How strangers' scores are distributed. A rate of 1% rests on too few of them to be read off, so
 * it comes from a log-logistic curve, whose tail is the power law that nearest distances follow.
 *
 * @param width the curve's, in the logarithm of the score
 * @param sample the scores in order, which overrule the curve where it fits them badly
 */
record Tail(float median, float width, float[] sample) {
  /** One picture under two labels gives a score near 0, which must not decide the fit. */
  private static final double LEAST_RATIO = 0.5;

  private static final double USUAL_WIDTH = 0.05;

  /** The usual width counts for as much as so many labels do. */
  private static final double PRIOR_LABELS = 20;

  /**
   * Few scores place the curve only roughly, so it is widened by this over their number, up to a
   * quarter.
   */
  private static final double CAUTION = 9;

  /** Fits the scores of pictures of so many labels. */
  static Tail fit(double[] scores, int labels) {
    double[] sorted = Arrays.stream(scores).sorted().toArray();
    double least = Math.max(Float.MIN_NORMAL, LEAST_RATIO * sorted[sorted.length / 2]);
    double[] logs = Arrays.stream(sorted).map(score -> Math.log(Math.max(least, score))).toArray();
    double mean = Arrays.stream(logs).average().orElseThrow();
    double variance =
        Arrays.stream(logs).map(log -> (log - mean) * (log - mean)).sum() / (logs.length - 1);
    double seen = Math.max(1e-3, Math.sqrt(3 * variance) / Math.PI);
    // A few labels may hold two look-alikes or none, so their width is drawn towards the usual one.
    double trust = labels / (labels + PRIOR_LABELS);
    double width = Math.pow(seen, trust) * Math.pow(USUAL_WIDTH, 1 - trust);
    float[] sample = new float[sorted.length];
    for (int i = 0; i < sample.length; i++) {
      sample[i] = (float) sorted[i];
    }
    return new Tail(
        (float) Math.exp(mean),
        (float) (width * (1 + Math.min(0.25, CAUTION / sorted.length))),
        sample);
  }

  /** The share of strangers whose score is at most this. */
  double share(double score) {
    int found = Arrays.binarySearch(sample, (float) score);
    int below = found < 0 ? -found - 1 : found;
    // Two strays are no evidence, and the curve may be out by a factor of four before it gives way.
    double counted = (below - 2) / (4.0 * Math.max(1, sample.length));
    return Math.max(counted, 1 / (1 + Math.pow(median / score, 1 / width)));
  }

  void write(DataOutput out) throws IOException {
    Vectors.write(out, new float[] {median, width}, sample);
  }

  static Tail read(DataInput in) throws IOException {
    float[][] rows = Vectors.read(in);
    return new Tail(rows[0][0], rows[0][1], rows[1]);
  }
}
