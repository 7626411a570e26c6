package dev.eigendex.eval;

import dev.eigendex.eval.Evaluation.RocPoint;
import java.util.ArrayList;
import java.util.List;

/**
 * The errors of 1:1 verification at every threshold on the distance. A claim with no distance, as
 * when no face was found, is never accepted.
 *
 * @param own the sorted distances of the true claims, which are {@code trueClaims} in all
 * @param other likewise, of the false claims
 */
record Roc(double[] own, long trueClaims, double[] other, long falseClaims) {
  private static final double SPACING = 1.1;

  /** The rate at which false accepts and false rejects meet. */
  double equalErrorRate() {
    double best = 1;
    for (double threshold : own) {
      RocPoint point = at(threshold);
      best = Math.min(best, Math.max(point.falseAccept(), 1 - point.trueAccept()));
    }
    return best;
  }

  /** Points about evenly spaced on a logarithmic scale of false accepts. */
  List<RocPoint> curve() {
    List<RocPoint> points = new ArrayList<>();
    for (int count = 1; count < other.length; count = (int) Math.ceil(count * SPACING)) {
      points.add(at(other[count - 1]));
    }
    if (other.length > 0) {
      points.add(at(other[other.length - 1]));
    }
    return points.stream().distinct().toList();
  }

  private RocPoint at(double threshold) {
    return new RocPoint(
        threshold,
        (double) within(other, threshold) / falseClaims,
        (double) within(own, threshold) / trueClaims);
  }

  private static int within(double[] sorted, double threshold) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] <= threshold) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
