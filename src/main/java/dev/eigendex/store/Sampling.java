package dev.eigendex.store;

import dev.eigendex.Entry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToIntFunction;

/**
 * Chooses the entries to learn from: those with the lowest draws. The choice and its order depend
 * only on pictures and labels, so neither the order of enrollment nor the store changes what is
 * learned.
 */
public final class Sampling {
  /** A label this small is taken whole or not at all, or a sample would show no variation in it. */
  public static final int SMALL_LABEL = 32;

  private static final long MOST_BYTES = 256 << 20;
  private static final int SIZED = 32;

  /** An entry, with the {@linkplain Records#digest digest} of its master. */
  public interface Candidate {
    Entry entry();

    long digest();

    default FormerLabels formerLabels() {
      return FormerLabels.NONE;
    }
  }

  private record Ticket<T extends Candidate>(long draw, T candidate) {}

  private static final Comparator<Ticket<?>> ORDER =
      Comparator.<Ticket<?>>comparingLong(Ticket::draw)
          .thenComparingLong(ticket -> ticket.candidate().digest())
          .thenComparing(
              ticket -> ticket.candidate().entry().label(),
              Comparator.nullsFirst(Comparator.<String>naturalOrder()));

  private Sampling() {}

  /** The draw that the entries of a small label share. */
  public static long draw(String label) {
    return new SplittableRandom(label.hashCode()).nextLong();
  }

  public static long draw(Candidate candidate, ToIntFunction<String> labelSize) {
    String label = candidate.entry().label();
    return label != null && labelSize.applyAsInt(label) <= SMALL_LABEL
        ? draw(label)
        : candidate.digest();
  }

  public static <T extends Candidate> List<T> choose(
      Collection<T> candidates, ToIntFunction<String> labelSize, int size) {
    List<Ticket<T>> tickets = new ArrayList<>(candidates.size());
    candidates.forEach(each -> tickets.add(new Ticket<>(draw(each, labelSize), each)));
    // Sorting bare numbers first spares a large gallery the slow sort of all its tickets.
    long[] draws = tickets.stream().mapToLong(Ticket::draw).sorted().toArray();
    long last = size < draws.length ? draws[size] : Long.MAX_VALUE;
    return tickets.stream()
        .filter(ticket -> ticket.draw() <= last)
        .sorted(ORDER)
        .limit(size)
        .map(Ticket::candidate)
        .toList();
  }

  /** Keeps as many as fit in memory, judging their size by an even spread of them. */
  public static <T> List<T> fitting(List<T> chosen, ToIntFunction<T> masterBytes) {
    long bytes = 1;
    for (int i = 0; i < SIZED && chosen.size() > SIZED; i++) {
      bytes += masterBytes.applyAsInt(chosen.get(i * (chosen.size() / SIZED)));
    }
    return chosen.subList(0, (int) Math.min(chosen.size(), MOST_BYTES * SIZED / bytes));
  }
}
