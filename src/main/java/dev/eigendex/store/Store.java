package dev.eigendex.store;

import dev.eigendex.CheckReport;
import dev.eigendex.Enrolled;
import dev.eigendex.Entry;
import dev.eigendex.Outcome;
import dev.eigendex.Page;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one gallery's records and finds neighbours. What they mean is decided above it, once for
 * every store: see {@link EnrollmentRules}, {@link Sampling}, {@link Rebuild} and {@link
 * ConsistencyCheck}. A write is atomic for each entry, and durable and visible when it returns.
 *
 * <p>Any thread may call any method. Within a process, the caller has one {@link RebuildSession} or
 * {@link #checkpoint} under way at a time.
 */
public interface Store extends AutoCloseable {
  /** The longest side of this gallery's masters, fixed when it was created. */
  int masterSide();

  /** Likewise fixed. */
  Settings.Crop crop();

  /** Whether another process has dropped or replaced this gallery. */
  default boolean withdrawn() {
    return false;
  }

  Snapshot snapshot();

  /** The generation that serves. Unlike a snapshot, this counts nothing and loads no model. */
  default Generation generation() {
    return snapshot().generation();
  }

  /** Applies the {@link EnrollmentRules} in order, so that each put sees those before it. */
  List<Outcome<Enrolled>> put(List<Put> puts);

  /** Edits those of these entries that exist, and returns them as they were. */
  List<Entry> edit(Collection<String> ids, Edit edit);

  /** Edits the entries of a label, and returns how many there were. */
  int editLabel(String label, Edit edit);

  Optional<Entry> get(String id);

  Optional<Pixels> master(String id);

  Page list(@Nullable String label, @Nullable String afterId, int size);

  int labels();

  EntryView entries();

  /** Visits every entry as the gallery stood at one moment. */
  void forEach(BiConsumer<StoredEntry, Pixels> visitor);

  /** Waits until no other process is rebuilding this gallery. */
  RebuildSession beginRebuild(Monitor monitor);

  /** Saves derived data that would be slow to compute again at the next start. */
  void checkpoint();

  CheckReport check();

  @Override
  void close();
}
