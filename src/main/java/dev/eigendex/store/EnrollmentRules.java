package dev.eigendex.store;

import dev.eigendex.Enrolled;
import dev.eigendex.Enrolled.Change;
import dev.eigendex.Enrolled.Labelling;
import dev.eigendex.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What enrolling a picture does to a gallery, on any store (see docs/concepts.md). Without an id
 * from the caller, enrolling again adds nothing and undoes nothing.
 *
 * @param byId the gallery's entries, or at least those with an id that a put names
 * @param byDigest likewise, or at least those that share a put's master
 */
public record EnrollmentRules(Function<String, @Nullable StoredEntry> byId, DigestIndex byDigest) {
  /** How many of a picture's labels are looked at, and so the most that a note names. */
  public static final int LABELS_SEEN = 5;

  /**
   * The entry that a put leaves.
   *
   * @param old what it takes the place of
   */
  public record Decision(
      @Nullable StoredEntry old,
      Entry entry,
      FormerLabels formerLabels,
      Labelling labelling,
      List<String> notes) {
    public Enrolled enrolled(Change change, long generation) {
      return new Enrolled(entry, change, generation, notes, labelling);
    }
  }

  /** Changes nothing. Throws if old and new metadata together are past a limit. */
  public Decision decide(Put put, long digest) {
    Entry given = put.entry();
    List<StoredEntry> copies = byDigest.onePerLabel(digest, LABELS_SEEN);
    Put.DerivedIds ids = put.derived();
    StoredEntry old =
        ids == null ? byId.apply(given.id()) : samePicture(ids, given, digest, copies);
    List<String> notes = new ArrayList<>(put.notes());
    Entry entry = given;
    Labelling labelling = Labelling.PLAIN;
    if (ids != null && old != null) {
      labelling = labelling(given.label(), old, ids);
      entry = merge(old.entry(), given, labelling);
      if (labelling == Labelling.KEPT) {
        notes.add(keptNote(entry.label(), given.label()));
      }
    }
    if (old == null || old.digest() != digest || !sameLabel(old.entry(), entry)) {
      noteOtherLabels(entry, copies, notes);
    }
    FormerLabels former =
        old != null && (ids != null || old.digest() == digest)
            ? old.formerLabels()
            : put.formerLabels();
    return new Decision(old, entry, former, labelling, List.copyOf(notes));
  }

  /** An id finds a file whose master has since been cropped otherwise; a digest finds the rest. */
  private @Nullable StoredEntry samePicture(
      Put.DerivedIds ids, Entry given, long digest, List<StoredEntry> copies) {
    StoredEntry bare = byId.apply(ids.unlabelled());
    String label = given.label();
    if (label == null) {
      return bare != null || copies.isEmpty() ? bare : copies.getFirst();
    }
    StoredEntry own = null;
    for (String id : ids.labelled()) {
      own = own != null ? own : byId.apply(id);
    }
    if (own != null && !sameLabel(own.entry(), given)) {
      return own;
    }
    // Even beside a labelled copy, since searches would otherwise go on finding no label.
    if (bare != null && bare.entry().label() == null) {
      return bare;
    }
    if (own != null) {
      return own;
    }
    if (bare != null && sameLabel(bare.entry(), given)) {
      return bare;
    }
    if (bare == null && copies.isEmpty()) {
      return null;
    }
    StoredEntry alike = byDigest.first(digest, label);
    return alike != null
        ? alike
        : Stream.concat(Stream.ofNullable(bare), copies.stream())
            .filter(copy -> copy.formerLabels().contains(label))
            .findFirst()
            .orElse(byDigest.first(digest, null));
  }

  /** An id that derives from the given label shows a relabelling too, however long ago it was. */
  private static Labelling labelling(@Nullable String given, StoredEntry old, Put.DerivedIds ids) {
    if (given == null || given.equals(old.entry().label())) {
      return Labelling.PLAIN;
    }
    return ids.labelled().contains(old.entry().id()) || old.formerLabels().contains(given)
        ? Labelling.KEPT
        : Labelling.TAKEN;
  }

  private static Entry merge(Entry old, Entry given, Labelling labelling) {
    Map<String, String> metadata = new HashMap<>(old.metadata());
    metadata.putAll(given.metadata());
    String label = labelling == Labelling.TAKEN ? given.label() : old.label();
    Double pose = given.pose() != null ? given.pose() : old.pose();
    // Another path alone is no change, or two copies in a folder would swap at every import.
    boolean repeats =
        labelling != Labelling.TAKEN
            && Objects.equals(pose, old.pose())
            && given.metadata().entrySet().stream()
                .allMatch(
                    pair ->
                        pair.getKey().equals(Entry.SOURCE)
                            || pair.getValue().equals(old.metadata().get(pair.getKey())));
    return repeats ? old : new Entry(old.id(), label, pose, metadata);
  }

  private static String keptNote(@Nullable String kept, @Nullable String given) {
    return kept == null
        ? "its label \"%s\" was removed, and that stands".formatted(given)
        : "it was relabelled from \"%s\" to \"%s\", and that stands".formatted(given, kept);
  }

  private static void noteOtherLabels(Entry entry, List<StoredEntry> copies, List<String> notes) {
    if (copies.isEmpty()) {
      return;
    }
    String others =
        copies.stream()
            .map(StoredEntry::entry)
            .filter(copy -> copy.label() != null && !sameLabel(copy, entry))
            .filter(copy -> !copy.id().equals(entry.id()))
            .map(copy -> "\"" + copy.label() + "\"")
            .collect(Collectors.joining(", "));
    if (!others.isEmpty()) {
      notes.add("the same picture is also enrolled as " + others);
    }
  }

  private static boolean sameLabel(Entry a, Entry b) {
    return Objects.equals(a.label(), b.label());
  }
}
