package dev.eigendex.store;

import dev.eigendex.Enrolled.Change;
import dev.eigendex.Entry;
import org.jspecify.annotations.Nullable;

/** An entry as a store keeps it, apart from its picture. */
public interface StoredEntry {
  Entry entry();

  /** The {@linkplain Records#digest digest} of its master. */
  long digest();

  default FormerLabels formerLabels() {
    return FormerLabels.NONE;
  }

  /** What writing this entry and picture in place of {@code old} amounts to. */
  static Change change(@Nullable StoredEntry old, Entry entry, long digest) {
    if (old == null) {
      return Change.ADDED;
    }
    return old.digest() == digest && old.entry().equals(entry) ? Change.UNCHANGED : Change.REPLACED;
  }
}
