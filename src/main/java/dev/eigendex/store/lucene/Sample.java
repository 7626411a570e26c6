package dev.eigendex.store.lucene;

import static java.util.Objects.requireNonNull;

import dev.eigendex.Reindex.Stage;
import dev.eigendex.model.Example;
import dev.eigendex.store.Monitor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the entries to learn from. The choice and its order depend only on pictures and labels,
 * so the order of enrollment cannot change what is learned.
 */
final class Sample {
  /** A label this small is taken whole or not at all, or a sample would show no variation in it. */
  private static final int SMALL_LABEL = 32;

  private static final long MOST_BYTES = 256 << 20;
  private static final int SIZED = 32;

  private record Ticket(long draw, Stored stored) {}

  private static final Comparator<Ticket> ORDER =
      Comparator.comparingLong(Ticket::draw)
          .thenComparingLong(ticket -> ticket.stored().digest())
          .thenComparing(
              ticket -> ticket.stored().entry().label(),
              Comparator.nullsFirst(Comparator.<String>naturalOrder()));

  private Sample() {}

  static List<Example> read(
      EntryReader reader, Collection<Stored> entries, int size, Monitor monitor)
      throws IOException {
    List<Stored> chosen = fitting(reader, choose(entries, size));
    Map<Long, Integer> places = new HashMap<>();
    for (Stored stored : chosen) {
      places.put(stored.write(), places.size());
    }
    Example[] examples = new Example[chosen.size()];
    reader.forEach(
        row -> {
          Integer place = places.remove(row.write());
          if (place != null) {
            Stored stored = chosen.get(place);
            examples[place] = new Example(row.master(stored), stored.entry().label());
            monitor.report(Stage.READING, (long) chosen.size() - places.size(), chosen.size());
          }
        });
    return Arrays.asList(examples);
  }

  /** Keeps as many as fit in memory, judging their size by an even spread of them. */
  private static List<Stored> fitting(EntryReader reader, List<Stored> chosen) throws IOException {
    long bytes = 1;
    for (int i = 0; i < SIZED && chosen.size() > SIZED; i++) {
      Stored stored = chosen.get(i * (chosen.size() / SIZED));
      bytes += requireNonNull(reader.find(stored.entry().id())).masterBytes(stored).length;
    }
    return chosen.subList(0, (int) Math.min(chosen.size(), MOST_BYTES * SIZED / bytes));
  }

  private static List<Stored> choose(Collection<Stored> entries, int size) {
    Map<@Nullable String, Integer> labelSizes = new HashMap<>();
    entries.forEach(stored -> labelSizes.merge(stored.entry().label(), 1, Integer::sum));
    List<Ticket> tickets = new ArrayList<>(entries.size());
    for (Stored stored : entries) {
      String label = stored.entry().label();
      boolean together = label != null && labelSizes.getOrDefault(label, 0) <= SMALL_LABEL;
      long draw =
          label != null && together
              ? new SplittableRandom(label.hashCode()).nextLong()
              : stored.digest();
      tickets.add(new Ticket(draw, stored));
    }
    // Sorting bare numbers first spares a large gallery the slow sort of all its tickets.
    long[] draws = tickets.stream().mapToLong(Ticket::draw).sorted().toArray();
    long last = size < draws.length ? draws[size] : Long.MAX_VALUE;
    return tickets.stream()
        .filter(ticket -> ticket.draw() <= last)
        .sorted(ORDER)
        .limit(size)
        .map(Ticket::stored)
        .toList();
  }
}
