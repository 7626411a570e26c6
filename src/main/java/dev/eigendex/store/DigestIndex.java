package dev.eigendex.store;

import dev.eigendex.Entry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds entries by their master's digest and their label, in logarithmic time however many share a
 * picture. One thread uses it.
 */
public final class DigestIndex {
  /** Sorts just before the entries of a digest and a label, and has no entry of its own. */
  private record Bound(long digest, String label) implements StoredEntry {
    @Override
    public Entry entry() {
      throw new UnsupportedOperationException();
    }
  }

  private final NavigableSet<StoredEntry> entries =
      new TreeSet<>(
          Comparator.comparingLong(StoredEntry::digest)
              .thenComparing(DigestIndex::label)
              .thenComparing(each -> each instanceof Bound ? "" : each.entry().id()));

  public void add(StoredEntry entry) {
    entries.add(entry);
  }

  public void remove(StoredEntry entry) {
    entries.remove(entry);
  }

  /** The first entry by id that has this picture and this label, or this picture and no label. */
  @Nullable StoredEntry first(long digest, @Nullable String label) {
    String wanted = Objects.requireNonNullElse(label, "");
    StoredEntry found = from(digest, wanted);
    return found != null && label(found).equals(wanted) ? found : null;
  }

  /** The first entry under each of a picture's first few labels, of which having none is first. */
  List<StoredEntry> onePerLabel(long digest, int most) {
    List<StoredEntry> found = new ArrayList<>();
    StoredEntry next = from(digest, "");
    while (next != null && found.size() < most) {
      found.add(next);
      next = from(digest, label(next) + '\0');
    }
    return found;
  }

  private @Nullable StoredEntry from(long digest, String label) {
    StoredEntry found = entries.ceiling(new Bound(digest, label));
    return found != null && found.digest() == digest ? found : null;
  }

  private static String label(StoredEntry each) {
    return each instanceof Bound bound
        ? bound.label()
        : Objects.requireNonNullElse(each.entry().label(), "");
  }
}
