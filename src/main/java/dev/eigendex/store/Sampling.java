package dev.eigendex.store;

import dev.eigendex.Reindex.Stage;
import dev.eigendex.model.Example;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Bottom-k sampling of the entries to learn from: each has a pseudo-random draw, and the lowest are
 * taken. The choice and its order depend only on pictures and labels, so neither the order of
 * enrollment nor the store changes what is learned.
 */
public final class Sampling {
  /** A label this small is taken whole or not at all, or a sample would show no variation in it. */
  public static final int SMALL_LABEL = 32;

  private static final long MOST_BYTES = 256 << 20;
  private static final int SIZE_PROBES = 32;

  private record Drawn(long draw, StoredEntry stored) {}

  private static final Comparator<Drawn> ORDER =
      Comparator.comparingLong(Drawn::draw)
          .thenComparingLong(drawn -> drawn.stored().digest())
          .thenComparing(
              drawn -> drawn.stored().entry().label(),
              Comparator.nullsFirst(Comparator.<String>naturalOrder()));

  private Sampling() {}

  /** The draw that the entries of a small label share. Any other entry's draw is its digest. */
  public static long draw(String label) {
    return new SplittableRandom(label.hashCode()).nextLong();
  }

  /** Reads up to {@code size} examples, or fewer if their pictures would not fit in memory. */
  public static List<Example> sample(EntryView entries, int size, Monitor monitor) {
    List<StoredEntry> chosen = fitting(entries, lowest(entries, size));
    Example[] examples = new Example[chosen.size()];
    AtomicInteger read = new AtomicInteger();
    entries.readMasters(
        chosen,
        (master, position) -> {
          examples[position] = new Example(master, chosen.get(position).entry().label());
          monitor.report(Stage.READING, read.incrementAndGet(), chosen.size());
        });
    return Arrays.stream(examples).filter(Objects::nonNull).toList();
  }

  /**
   * Draws are uniform, so the lowest lie under a bound that the gallery's size predicts, and the
   * rest need no listing or sorting. The share under the bound doubles until it holds enough.
   */
  private static List<StoredEntry> lowest(EntryView entries, int size) {
    for (double share = 1.25 * (size + 1) / Math.max(1, entries.size()); ; share *= 2) {
      long bound = (long) ((2 * share - 1) * 0x1p63); // The cast stops at the greatest long.
      List<Drawn> under = drawnUnder(entries, bound);
      if (under.size() >= size || bound == Long.MAX_VALUE) {
        return under.stream().sorted(ORDER).limit(size).map(Drawn::stored).toList();
      }
    }
  }

  private static List<Drawn> drawnUnder(EntryView entries, long bound) {
    List<? extends StoredEntry> candidates = entries.candidates(bound);
    Map<String, Integer> sizes =
        entries.labelSizes(
            candidates.stream()
                .flatMap(candidate -> Stream.ofNullable(candidate.entry().label()))
                .collect(Collectors.toSet()));
    List<Drawn> under = new ArrayList<>();
    for (StoredEntry candidate : candidates) {
      String label = candidate.entry().label();
      long draw =
          label != null && sizes.getOrDefault(label, 0) <= SMALL_LABEL
              ? draw(label)
              : candidate.digest();
      if (draw <= bound) {
        under.add(new Drawn(draw, candidate));
      }
    }
    return under;
  }

  /** Keeps as many as fit in memory, judging their size by an even spread of them. */
  private static List<StoredEntry> fitting(EntryView entries, List<StoredEntry> chosen) {
    if (chosen.size() <= SIZE_PROBES) {
      return chosen;
    }
    int stride = chosen.size() / SIZE_PROBES;
    AtomicInteger bytes = new AtomicInteger(1);
    entries.readMasters(
        IntStream.range(0, SIZE_PROBES).mapToObj(i -> chosen.get(i * stride)).toList(),
        (master, _) -> bytes.addAndGet(master.samples().length));
    return chosen.subList(0, (int) Math.min(chosen.size(), MOST_BYTES * SIZE_PROBES / bytes.get()));
  }
}
