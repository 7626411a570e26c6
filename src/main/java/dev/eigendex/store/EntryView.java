package dev.eigendex.store;

import dev.eigendex.Pixels;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;

/** A gallery's entries up to one write, as {@link Sampling} reads them. */
public interface EntryView extends AutoCloseable {
  /** The number of the last write included. */
  long lastWrite();

  int size();

  /** At least the entries whose {@linkplain Sampling#draw draw} may be this low. */
  List<? extends StoredEntry> candidates(long highestDraw);

  /** How many entries each of these labels has. */
  Map<String, Integer> labelSizes(Set<String> labels);

  /**
   * Visits the masters of some candidates in any order, each with its position in the list. A
   * shared store leaves out one that has been deleted since.
   */
  void readMasters(List<StoredEntry> entries, ObjIntConsumer<Pixels> visitor);

  @Override
  void close();
}
