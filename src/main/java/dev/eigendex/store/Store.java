package dev.eigendex.store;

import dev.eigendex.CheckReport;
import dev.eigendex.Enrolled;
import dev.eigendex.Entry;
import dev.eigendex.Outcome;
import dev.eigendex.Page;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.model.Example;
import dev.eigendex.model.Model;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one gallery's entries, and their projections under the current generation's model. A write
 * is atomic for each entry, and durable and visible when it returns.
 *
 * <p>Any thread may call any method, but {@link #rebuild}, {@link #expunge} and {@link #checkpoint}
 * run one at a time, and the first two inside {@link #exclusively}.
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

  List<String> delete(Collection<String> ids);

  int deleteLabel(String label);

  int relabel(String from, String to);

  Optional<Entry> relabelEntry(String id, @Nullable String label);

  Optional<Entry> get(String id);

  Optional<Pixels> master(String id);

  Page list(@Nullable String label, @Nullable String afterId, int size);

  int labels();

  /** Returns up to {@code size} entries, the same ones in whatever order they were enrolled. */
  List<Example> sample(int size);

  /** Visits every entry as the gallery stood at one moment. */
  void forEach(BiConsumer<Sampling.Candidate, Pixels> visitor);

  /** Runs work while no other process re-learns this gallery, waiting for one that does. */
  default void exclusively(Monitor monitor, Runnable work) {
    work.run();
  }

  /**
   * Learns a model from a sample, projects every entry, catches up with the writes made meanwhile
   * and switches to the new generation. If anything throws, the old one goes on serving.
   */
  Generation rebuild(int sampleSize, Function<List<Example>, Model> learn, Monitor monitor);

  /** Erases the bytes that deleted and replaced entries left, after a rebuild. */
  void expunge();

  /** Saves derived data that would be slow to compute again at the next start. */
  void checkpoint();

  CheckReport check();

  @Override
  void close();
}
