package dev.eigendex.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.eigendex.Entry;
import dev.eigendex.Reindex.Stage;
import dev.eigendex.cluster.Entries.Detail;
import dev.eigendex.cluster.opensearch.Json;
import dev.eigendex.model.Example;
import dev.eigendex.store.FormerLabels;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.Sampling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads the sample that the embedded store would take, without listing the gallery. Draws are
 * spread evenly, so the lowest of them all lie under a bound that the gallery's size suggests.
 */
final class Sample {
  private final Entries entries;
  private final List<Long> marks;

  Sample(Entries entries, List<Long> marks) {
    this.entries = entries;
    this.marks = marks;
  }

  List<Example> read(int size, int gallerySize, Monitor monitor) {
    List<Content> chosen = choose(size, gallerySize);
    if (gallerySize > entries.page()) { // One page is far less than a sample may weigh.
      chosen = Sampling.fitting(chosen, this::masterBytes);
    }
    List<Example> examples = new ArrayList<>();
    for (List<Content> page : Lists.partition(chosen, entries.page())) {
      monitor.report(Stage.READING, examples.size(), chosen.size());
      List<String> documents = page.stream().map(one -> Tokens.document(one.entry().id())).toList();
      Map<String, Row> rows = entries.get(documents, Detail.MASTER);
      for (String document : documents) {
        Row row = rows.get(document);
        if (row != null && row.content() != null) { // Unless it was deleted a moment ago.
          examples.add(new Example(row.content().pixels(), row.content().entry().label()));
        }
      }
    }
    return examples;
  }

  private int masterBytes(Content chosen) {
    return entries
        .get(chosen.entry().id(), Detail.MASTER)
        .map(all -> all.master().length)
        .orElse(0);
  }

  private List<Content> choose(int size, int gallerySize) {
    for (double share = 1.25 * (size + 1) / Math.max(1, gallerySize); ; share *= 2) {
      long bound = (long) ((2 * share - 1) * 0x1p63); // The cast stops at the greatest long.
      List<Content> candidates = candidates(bound);
      Map<String, Integer> sizes =
          entries.sizes(
              candidates.stream()
                  .flatMap(candidate -> Stream.ofNullable(candidate.entry().label()))
                  .collect(Collectors.toSet()));
      ToIntFunction<String> labelSize = label -> sizes.getOrDefault(label, 0);
      candidates.removeIf(candidate -> Sampling.draw(candidate, labelSize) > bound);
      if (candidates.size() >= size || bound == Long.MAX_VALUE) {
        return Sampling.choose(candidates, labelSize, size);
      }
    }
  }

  /** Every entry whose draw may be under the bound, whatever the size of its label. */
  private List<Content> candidates(long bound) {
    Map<String, Long> under = Map.of("lte", bound);
    Map<String, ?> filter =
        Json.any(List.of(Json.range("digest", under), Json.range("draw", under)));
    Multiset<String> seen = HashMultiset.create();
    List<Content> candidates = new ArrayList<>();
    entries.scan(
        null,
        marks,
        List.of(filter),
        Detail.ENTRY,
        rows -> {
          for (Row row : rows) {
            Content content = requireNonNull(row.content());
            Entry entry = content.entry();
            // Past its first few entries a label is large, and only their own draws count.
            if (seen.add(Objects.toString(entry.label(), ""), 1) < Sampling.SMALL_LABEL
                || content.digest() <= bound) {
              candidates.add(
                  content.with(
                      new Entry(entry.id(), entry.label(), null, Map.of()), FormerLabels.NONE));
            }
          }
        });
    return candidates;
  }
}
