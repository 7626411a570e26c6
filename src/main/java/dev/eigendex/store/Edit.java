package dev.eigendex.store;

import dev.eigendex.Entry;
import org.jspecify.annotations.Nullable;

/** A change to existing entries that brings no new picture. */
public sealed interface Edit {
  Edit DELETE = new Delete();

  /** Removes the entry. */
  record Delete() implements Edit {}

  /** Gives the entry another label, or none. It remembers the one that it had. */
  record Relabel(@Nullable String label) implements Edit {
    public Entry entry(Entry old) {
      return new Entry(old.id(), label, old.pose(), old.metadata());
    }

    public FormerLabels formerLabels(StoredEntry old) {
      return old.formerLabels().plus(old.entry().label());
    }
  }
}
