package dev.eigendex.index.recall;

import dev.eigendex.index.Neighbour;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/**
 * The measured recall of an approximate search at each beam level, from the narrowest, 0, to the
 * widest. It is a moving average over about {@link #WINDOW} queries. Not thread-safe.
 */
public final class RecallCurve {
  public static final int LEVELS = 12;
  public static final int WINDOW = 2000;

  /** The standard errors by which a level must clear a recall. */
  private static final double CONFIDENCE = 2;

  /** Each level is charged this many wholly missed answers, so that few samples prove nothing. */
  private static final double PRIOR_MISSES = 1;

  private int samples;

  /** Of the share of a query's true neighbours that each level missed. */
  private final double[] sums = new double[LEVELS];

  private final double[] squares = new double[LEVELS];

  /**
   * The share of an exact answer, which must not be empty, that each level misses. Levels wider
   * than one that misses nothing are taken to miss nothing.
   */
  public static <T> double[] misses(
      List<Neighbour<T>> exact, IntFunction<List<Neighbour<T>>> atLevel) {
    double radius = exact.getLast().distance();
    double[] misses = new double[LEVELS];
    for (int level = 0; level < LEVELS && (level == 0 || misses[level - 1] > 0); level++) {
      long hits = atLevel.apply(level).stream().filter(hit -> hit.distance() <= radius).count();
      misses[level] = Math.max(0, 1 - (double) hits / exact.size());
    }
    return misses;
  }

  /** Adds one query's {@link #misses}. */
  public void add(double[] misses) {
    double kept = samples < WINDOW ? 1 : 1 - 1.0 / WINDOW;
    samples = Math.min(WINDOW, samples + 1);
    for (int level = 0; level < LEVELS; level++) {
      sums[level] = kept * sums[level] + misses[level];
      squares[level] = kept * squares[level] + misses[level] * misses[level];
    }
  }

  int samples() {
    return samples;
  }

  /** The narrowest level whose lower confidence bound reaches a recall, or else {@link #LEVELS}. */
  int narrowest(double recall) {
    int level = 0;
    while (level < LEVELS
        && sums[level] + CONFIDENCE * Math.sqrt(squares[level]) + PRIOR_MISSES
            > (1 - recall) * samples) {
      level++;
    }
    return level;
  }

  RecallCurve copy() {
    RecallCurve copy = new RecallCurve();
    copy.samples = samples;
    System.arraycopy(sums, 0, copy.sums, 0, LEVELS);
    System.arraycopy(squares, 0, copy.squares, 0, LEVELS);
    return copy;
  }

  void write(DataOutput out) throws IOException {
    out.writeInt(samples);
    for (int level = 0; level < LEVELS; level++) {
      out.writeLong(Double.doubleToLongBits(sums[level]));
      out.writeLong(Double.doubleToLongBits(squares[level]));
    }
  }

  static RecallCurve read(DataInput in) throws IOException {
    RecallCurve curve = new RecallCurve();
    curve.samples = in.readInt();
    for (int level = 0; level < LEVELS; level++) {
      curve.sums[level] = Double.longBitsToDouble(in.readLong());
      curve.squares[level] = Double.longBitsToDouble(in.readLong());
    }
    return curve;
  }
}
