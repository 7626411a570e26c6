package dev.eigendex.store;

import dev.eigendex.Entry;
import dev.eigendex.Pixels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * An entry to add or replace.
 *
 * @param derivedId whether the id derives from the picture. The same picture from another path is
 *     then no change, or two copies in one folder would replace each other at every import
 * @param notes for the reply, and not stored
 */
public record Put(Entry entry, Pixels master, boolean derivedId, List<String> notes) {

  /** Whether this says nothing new about a stored entry that has the same master. */
  public boolean repeats(Entry stored) {
    return Objects.equals(entry.label(), stored.label())
        && Objects.equals(entry.pose(), stored.pose())
        && compared(entry).equals(compared(stored));
  }

  private Map<String, String> compared(Entry entry) {
    Map<String, String> metadata = new HashMap<>(entry.metadata());
    if (derivedId) {
      metadata.remove(Entry.SOURCE);
    }
    return metadata;
  }
}
