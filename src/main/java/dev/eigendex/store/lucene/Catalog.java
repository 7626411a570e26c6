package dev.eigendex.store.lucene;

import dev.eigendex.Entry;
import dev.eigendex.Page;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * The live entries without their pictures, in memory so that a search reads no file. One thread
 * changes it while any read it.
 */
final class Catalog {
  private final Map<String, Stored> byId = new ConcurrentHashMap<>();
  private final NavigableMap<String, Stored> inOrder = new ConcurrentSkipListMap<>();
  private final Map<String, NavigableMap<String, Stored>> byLabel = new ConcurrentHashMap<>();
  private final Map<Long, Stored> byWrite = new ConcurrentHashMap<>();

  /** For each bucket of labels, a write number that no change to any of them is later than. */
  private final AtomicLongArray changed = new AtomicLongArray(4096);

  private long applying;

  /** Announces that the changes which follow belong to the writes up to this one. */
  void advanceTo(long lastWrite) {
    applying = lastWrite;
  }

  /** Whether a label's entries may differ from those it had at a write. */
  boolean changedAfter(String label, long write) {
    return changed.get(bucket(label)) > write;
  }

  private int bucket(String label) {
    return Math.floorMod(label.hashCode(), changed.length());
  }

  private void touch(@Nullable Stored stored) {
    if (stored != null && stored.entry().label() != null) {
      changed.set(bucket(stored.entry().label()), applying);
    }
  }

  @Nullable Stored get(String id) {
    return byId.get(id);
  }

  /** Returns what a write stored, unless it has since been replaced or deleted. */
  @Nullable Stored written(long write) {
    return byWrite.get(write);
  }

  Collection<Stored> all() {
    return byWrite.values();
  }

  NavigableMap<String, Stored> labelled(String label) {
    return byLabel.getOrDefault(label, Collections.emptyNavigableMap());
  }

  int labels() {
    return byLabel.size();
  }

  Page list(@Nullable String label, @Nullable String afterId, int size) {
    NavigableMap<String, Stored> entries = label == null ? inOrder : labelled(label);
    List<Entry> found =
        (afterId == null ? entries : entries.tailMap(afterId, false))
            .values().stream().limit(size + 1L).map(Stored::entry).toList();
    return new Page(found.subList(0, Math.min(size, found.size())), found.size() > size);
  }

  /** Adds before it removes, so that a replaced entry is never seen to be missing. */
  void put(Stored stored) {
    Entry entry = stored.entry();
    touch(stored);
    byWrite.put(stored.write(), stored);
    if (entry.label() != null) {
      byLabel
          .computeIfAbsent(entry.label(), _ -> new ConcurrentSkipListMap<>())
          .put(entry.id(), stored);
    }
    inOrder.put(entry.id(), stored);
    forget(byId.put(entry.id(), stored));
  }

  void remove(String id) {
    inOrder.remove(id);
    forget(byId.remove(id));
  }

  private void forget(@Nullable Stored old) {
    if (old == null) {
      return;
    }
    touch(old);
    byWrite.remove(old.write());
    if (old.entry().label() != null) {
      byLabel.computeIfPresent(
          old.entry().label(),
          (_, entries) -> {
            entries.remove(old.entry().id(), old);
            return entries.isEmpty() ? null : entries;
          });
    }
  }
}
