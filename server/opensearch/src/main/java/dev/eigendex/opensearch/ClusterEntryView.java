package dev.eigendex.opensearch;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.eigendex.Entry;
import dev.eigendex.Pixels;
import dev.eigendex.opensearch.EntryDocuments.Detail;
import dev.eigendex.opensearch.rest.Json;
import dev.eigendex.store.EntryView;
import dev.eigendex.store.FormerLabels;
import dev.eigendex.store.Sampling;
import dev.eigendex.store.StoredEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** The entries up to a mark in each shard. It holds nothing open, and so may see later deletes. */
record ClusterEntryView(GalleryIndices indices, List<Long> marks, int size) implements EntryView {
  static ClusterEntryView take(GalleryIndices indices) {
    EntryDocuments entries = indices.entries();
    return indices.requiringEntries(
        () -> new ClusterEntryView(indices, entries.settle(), entries.count()));
  }

  @Override
  public long lastWrite() {
    return EntryDocuments.writes(marks);
  }

  /** Drops poses and metadata, which sampling does not read and which may be large. */
  @Override
  public List<EntryContent> candidates(long highestDraw) {
    Map<String, Long> under = Map.of("lte", highestDraw);
    Map<String, ?> filter =
        Json.any(List.of(Json.range("digest", under), Json.range("draw", under)));
    Multiset<String> seen = HashMultiset.create();
    List<EntryContent> candidates = new ArrayList<>();
    Consumer<EntryRow> consider =
        row -> {
          EntryContent content = requireNonNull(row.content());
          Entry entry = content.entry();
          // Past its first few entries a label is large, and only their own draws count.
          if (seen.add(Objects.toString(entry.label(), ""), 1) < Sampling.SMALL_LABEL
              || content.digest() <= highestDraw) {
            candidates.add(
                content.with(
                    new Entry(entry.id(), entry.label(), null, Map.of()), FormerLabels.NONE));
          }
        };
    indices.runRequiringEntries(
        () ->
            indices
                .entries()
                .scan(null, marks, List.of(filter), Detail.ENTRY, rows -> rows.forEach(consider)));
    return candidates;
  }

  @Override
  public Map<String, Integer> labelSizes(Set<String> labels) {
    return indices.requiringEntries(() -> indices.entries().sizes(labels));
  }

  @Override
  public void readMasters(List<StoredEntry> entries, ObjIntConsumer<Pixels> visitor) {
    List<String> documents =
        entries.stream().map(each -> IndexKeys.document(each.entry().id())).toList();
    int position = 0;
    for (List<String> page : Lists.partition(documents, indices.entries().page())) {
      Map<String, EntryRow> rows =
          indices.requiringEntries(() -> indices.entries().get(page, Detail.MASTER));
      for (String document : page) {
        EntryRow row = rows.get(document);
        if (row != null && row.content() != null) {
          visitor.accept(row.content().pixels(), position);
        }
        position++;
      }
    }
  }

  @Override
  public void close() {}
}
