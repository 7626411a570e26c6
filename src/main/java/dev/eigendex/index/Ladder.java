package dev.eigendex.index;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Chooses among approximate searches, each rung faster and less sure than the one before, the
 * highest that has proved a recall on the caller's own queries. Until one has, answers are exact.
 *
 * <p>The proof comes from audits, which answer a query exactly and count what each rung would have
 * missed. At first every search is one, and in the end one in {@link #RAREST}. Old audits fade.
 *
 * <p>An audit that finds the chosen rung wanting runs up a debt, and every search is an audit until
 * good ones have paid it off. A debt too large for chance means that the queries have changed, and
 * then the proof starts over.
 */
public final class Ladder {
  public static final int RUNGS = 10;

  /** Searches that are only exact, so that a kind of search that is seldom made costs no extra. */
  private static final int UNAUDITED = 16;

  private static final int RAREST = 200;

  /** What an audit takes off the debt, in allowed misses. */
  private static final double REPAYMENT = 1.25;

  /** Scales the debt that chance hardly ever runs up, which grows with the misses' variance. */
  private static final double RUIN = 5;

  /** The weight of the latest search in the pace. */
  private static final double RECENCY = 1 / 256.0;

  /** The standard errors by which a rung must clear the recall. */
  private static final double CONFIDENCE = 2;

  /** A rung is charged this many wholly missed answers, so that a lucky start proves nothing. */
  private static final double DOUBT = 2;

  private final LongSupplier clock;
  private final double allowedMisses;
  private final double allAudited;
  private final double fading;
  private final Misses[] rungs = new Misses[RUNGS];
  private final SplittableRandom random = new SplittableRandom(1);
  private long searches;
  private double debt;
  private long timed;
  private double pace;

  public Ladder(double recall) {
    this(recall, System::nanoTime);
  }

  Ladder(double recall, LongSupplier clock) {
    this.clock = clock;
    allowedMisses = 1 - recall;
    allAudited = Math.clamp(DOUBT / allowedMisses, 200, 2000);
    fading = 1 - Math.min(0.004, allowedMisses / 20);
    Arrays.setAll(rungs, _ -> new Misses());
  }

  /** Answers one query, given the ways to search for it exactly and on each rung. */
  public <T> List<Neighbour<T>> search(
      Supplier<List<Neighbour<T>>> exact, IntFunction<List<Neighbour<T>>> onRung) {
    if (auditIsDue()) {
      List<Neighbour<T>> truth = exact.get();
      if (truth.isEmpty()) {
        repay(0);
      } else {
        audit(truth, onRung);
      }
      return truth;
    }
    int rung = highestProven();
    long start = clock.getAsLong();
    List<Neighbour<T>> found = rung < 0 ? exact.get() : onRung.apply(rung);
    took(clock.getAsLong() - start);
    return found;
  }

  /** Whether it has been used enough to stand near its final rung. */
  synchronized boolean isSettled() {
    return searches > 10 * allAudited;
  }

  /** The mean logarithm of the latest searches' times, audits aside. A pause hardly moves it. */
  synchronized double pace() {
    return pace;
  }

  private synchronized void took(long nanos) {
    pace += (Math.log1p((double) nanos) - pace) * Math.max(RECENCY, 1.0 / ++timed);
  }

  private <T> void audit(List<Neighbour<T>> truth, IntFunction<List<Neighbour<T>>> onRung) {
    double reach = truth.getLast().distance();
    double[] missed = new double[highestPlausible() + 1];
    for (int rung = missed.length - 1; rung >= 0; rung--) {
      long hits = onRung.apply(rung).stream().filter(hit -> hit.distance() <= reach).count();
      if (hits >= truth.size()) {
        break; // The surer rungs would miss nothing either.
      }
      missed[rung] = 1 - (double) hits / truth.size();
    }
    // Finding a query's own copies is so easy that only a failure says anything of other queries.
    if (reach == 0 && Arrays.stream(missed).sum() == 0) {
      repay(0);
    } else {
      record(missed);
    }
  }

  private synchronized boolean auditIsDue() {
    // An answer that must be exact anyway had better help to prove a rung.
    return ++searches > UNAUDITED
        && (debt > 0
            || (!isSettled() && highestProven() < 0)
            || random.nextDouble() < Math.max(1.0 / RAREST, allAudited / searches));
  }

  private synchronized void record(double[] missed) {
    int chosen = highestProven();
    repay(chosen >= 0 && chosen < missed.length ? missed[chosen] : 0);
    if (chosen >= 0 && debt > 1 + RUIN * rungs[chosen].meanSquare() / allowedMisses) {
      startOver();
    }
    for (int rung = 0; rung < RUNGS; rung++) {
      rungs[rung].fade(fading);
      if (rung < missed.length) {
        rungs[rung].add(missed[rung]);
      }
    }
  }

  private synchronized void repay(double missed) {
    debt = Math.max(0, debt + missed - REPAYMENT * allowedMisses);
  }

  private synchronized void startOver() {
    Arrays.setAll(rungs, _ -> new Misses());
    searches = UNAUDITED;
    debt = 0;
  }

  private synchronized int highestProven() {
    int rung = -1;
    while (rung + 1 < RUNGS && rungs[rung + 1].atMost() <= allowedMisses) {
      rung++;
    }
    return rung;
  }

  private synchronized int highestPlausible() {
    int rung = -1;
    while (rung + 1 < RUNGS && rungs[rung + 1].atLeast() <= allowedMisses) {
      rung++;
    }
    return rung;
  }

  /** The share of the true nearest that a rung misses, as far as its audits can tell. */
  private static final class Misses {
    private double audits;
    private double sum;
    private double squares;

    void add(double missed) {
      audits++;
      sum += missed;
      squares += missed * missed;
    }

    void fade(double factor) {
      audits *= factor;
      sum *= factor;
      squares *= factor;
    }

    double meanSquare() {
      return squares / audits;
    }

    double atMost() {
      return (sum + CONFIDENCE * Math.sqrt(squares) + DOUBT) / audits;
    }

    double atLeast() {
      return audits == 0 ? 0 : (sum - CONFIDENCE * Math.sqrt(squares)) / audits;
    }
  }
}
