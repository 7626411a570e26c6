package dev.eigendex.store.lucene;

import static java.util.Objects.requireNonNull;

import dev.eigendex.Reindex.Stage;
import dev.eigendex.model.Example;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.Sampling;
import dev.eigendex.store.StorageErrors;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the entries to learn from. */
final class Sample {
  private Sample() {}

  static List<Example> read(
      EntryReader reader, Collection<Stored> entries, int size, Monitor monitor)
      throws IOException {
    Map<@Nullable String, Integer> labelSizes = new HashMap<>();
    entries.forEach(stored -> labelSizes.merge(stored.entry().label(), 1, Integer::sum));
    List<Stored> chosen =
        Sampling.fitting(
            Sampling.choose(entries, label -> labelSizes.getOrDefault(label, 0), size),
            stored -> masterBytes(reader, stored));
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

  private static int masterBytes(EntryReader reader, Stored stored) {
    return StorageErrors.translating(
        () -> requireNonNull(reader.find(stored.entry().id())).masterBytes(stored).length);
  }
}
