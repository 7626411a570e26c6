package dev.eigendex.store.lucene;

import dev.eigendex.Pixels;
import dev.eigendex.store.EntryView;
import dev.eigendex.store.StorageErrors;
import dev.eigendex.store.StoredEntry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;

/** One commit of the entries, whose descriptions are all in memory. */
record LuceneEntryView(Ledger.Moment moment) implements EntryView {
  @Override
  public long lastWrite() {
    return moment.projected().manifest().lastWrite();
  }

  @Override
  public int size() {
    return moment.entries().size();
  }

  @Override
  public List<Stored> candidates(long highestDraw) {
    return moment.entries();
  }

  @Override
  public Map<String, Integer> labelSizes(Set<String> labels) {
    Map<String, Integer> sizes = new HashMap<>();
    for (Stored stored : moment.entries()) {
      if (stored.entry().label() != null) {
        sizes.merge(stored.entry().label(), 1, Integer::sum);
      }
    }
    return sizes;
  }

  /** Reads in the order of the files, which is quicker than looking up each id. */
  @Override
  public void readMasters(List<StoredEntry> entries, ObjIntConsumer<Pixels> visitor) {
    Map<Long, Integer> positions = new HashMap<>();
    entries.forEach(entry -> positions.put(((Stored) entry).write(), positions.size()));
    StorageErrors.run(
        () ->
            moment
                .reader()
                .forEach(
                    row -> {
                      Integer position = positions.get(row.write());
                      if (position != null) {
                        visitor.accept(row.master((Stored) entries.get(position)), position);
                      }
                    }));
  }

  @Override
  public void close() {
    StorageErrors.run(moment::close);
  }
}
