package dev.eigendex.store.lucene;

import static java.util.Objects.requireNonNull;

import dev.eigendex.Enrolled;
import dev.eigendex.Enrolled.Change;
import dev.eigendex.Entry;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.index.VectorIndex;
import dev.eigendex.model.Model;
import dev.eigendex.store.Backlog;
import dev.eigendex.store.DigestIndex;
import dev.eigendex.store.Edit;
import dev.eigendex.store.EnrollmentRules;
import dev.eigendex.store.EnrollmentRules.Decision;
import dev.eigendex.store.FormerLabels;
import dev.eigendex.store.Put;
import dev.eigendex.store.StoredEntry;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Writes that will share one commit. Each sees those before it, and no reader sees any yet. */
final class Transaction {
  /** A relabelled entry's master is read only as it is written, so a large label fits in memory. */
  private record Draft(Stored stored, float[] coordinates, IOSupplier<byte[]> master) {}

  private final Catalog catalog;
  private final EntryReader reader;
  private final Projected before;

  /** In the order of their write numbers. */
  private final Map<String, Draft> drafts = new LinkedHashMap<>();

  /** Ids whose committed version goes. */
  private final Set<String> retired = new HashSet<>();

  private long lastWrite;
  private long pictures;
  private double residualSum;

  /** Made by the first put, since a process that only searches has no use for it. */
  private @Nullable DigestIndex byDigest;

  /** Takes over the index that the last transaction left, and changes it as it goes. */
  Transaction(
      Catalog catalog, EntryReader reader, Projected before, @Nullable DigestIndex byDigest) {
    this.byDigest = byDigest;
    this.catalog = catalog;
    this.reader = reader;
    this.before = before;
    lastWrite = before.manifest().lastWrite();
  }

  Model model() {
    return before.model();
  }

  /** Describes the catalog once this has committed, and nothing if that fails. */
  @Nullable DigestIndex byDigest() {
    return byDigest;
  }

  Enrolled put(Put put, byte[] master, long digest, Projection projection) {
    long generation = before.manifest().generation().number();
    if (byDigest == null) {
      byDigest = indexDigests();
    }
    Decision decision = new EnrollmentRules(this::get, byDigest).decide(put, digest);
    StoredEntry old = decision.old();
    Change change = StoredEntry.change(old, decision.entry(), digest);
    if (change == Change.UNCHANGED) {
      return decision.enrolled(change, generation);
    }
    add(
        decision.entry(),
        decision.formerLabels(),
        old,
        digest,
        projection.coordinates(),
        () -> master);
    pictures++;
    residualSum += projection.residual();
    return decision.enrolled(change, generation);
  }

  private DigestIndex indexDigests() {
    DigestIndex index = new DigestIndex();
    catalog.all().stream().filter(old -> !retired.contains(old.entry().id())).forEach(index::add);
    drafts.values().forEach(draft -> index.add(draft.stored()));
    return index;
  }

  /** Returns the entries that existed, as they were. */
  List<Entry> edit(Collection<String> ids, Edit edit) {
    List<Entry> found = new ArrayList<>();
    for (String id : ids) {
      Stored old = get(id);
      if (old != null) {
        found.add(old.entry());
        switch (edit) {
          case Edit.Delete _ -> retire(old);
          case Edit.Relabel relabel -> relabel(old, relabel);
        }
      }
    }
    return found;
  }

  private void relabel(Stored old, Edit.Relabel relabel) {
    Entry entry = relabel.entry(old.entry());
    if (entry.equals(old.entry())) {
      return;
    }
    Draft draft = drafts.get(entry.id());
    if (draft == null) {
      draft =
          new Draft(
              old,
              requireNonNull(before.index().get(old.write())).vector(),
              () -> requireNonNull(reader.find(entry.id())).masterBytes(old));
    }
    add(entry, relabel.formerLabels(old), old, old.digest(), draft.coordinates(), draft.master());
  }

  List<String> idsLabelled(String label) {
    return Stream.concat(
            catalog.labelled(label).keySet().stream().filter(id -> !retired.contains(id)),
            drafts.values().stream()
                .map(draft -> draft.stored().entry())
                .filter(entry -> label.equals(entry.label()))
                .map(Entry::id))
        .toList();
  }

  /** Makes the writes durable, applies them to the catalog, and returns what to publish. */
  Projected commit(EntryIndex index) throws IOException {
    Manifest old = before.manifest();
    if (lastWrite == old.lastWrite()) {
      return before;
    }
    Manifest manifest =
        old.with(lastWrite, old.backlog().plus(new Backlog(Instant.now(), pictures, residualSum)));
    // Built first, since nothing may fail once the commit has succeeded.
    VectorIndex<Entry> vectors = indexAfter();
    List<String> deleted = retired.stream().filter(id -> !drafts.containsKey(id)).toList();
    index.commit(
        manifest,
        () -> {
          for (String id : deleted) {
            index.delete(id);
          }
          for (Map.Entry<String, Draft> draft : drafts.entrySet()) {
            index.put(
                draft.getValue().stored(),
                draft.getValue().master().get(),
                retired.contains(draft.getKey()));
          }
        });
    catalog.advanceTo(lastWrite);
    // In the order of ids, each finds its way through the catalog's lists in the cache.
    drafts.keySet().stream().sorted().forEach(id -> catalog.put(requireNonNull(get(id))));
    deleted.forEach(catalog::remove);
    return new Projected(manifest, before.model(), vectors);
  }

  private VectorIndex<Entry> indexAfter() {
    List<IndexedVector<Entry>> added = new ArrayList<>();
    for (Draft draft : drafts.values()) {
      added.add(
          new IndexedVector<>(draft.stored().write(), draft.stored().entry(), draft.coordinates()));
    }
    long[] removed =
        retired.stream().mapToLong(id -> requireNonNull(catalog.get(id)).write()).toArray();
    Arrays.sort(removed);
    return before.index().with(added, removed);
  }

  private @Nullable Stored get(String id) {
    Draft draft = drafts.get(id);
    if (draft != null) {
      return draft.stored();
    }
    return retired.contains(id) ? null : catalog.get(id);
  }

  private void add(
      Entry entry,
      FormerLabels former,
      @Nullable StoredEntry old,
      long digest,
      float[] coordinates,
      IOSupplier<byte[]> master) {
    retire(old);
    Stored stored = new Stored(entry, lastWrite, digest, former);
    drafts.put(entry.id(), new Draft(stored, coordinates, master));
    if (byDigest != null) {
      byDigest.add(stored);
    }
  }

  /** Every write starts here, and takes the next number. */
  private void retire(@Nullable StoredEntry old) {
    lastWrite++;
    if (old == null) {
      return;
    }
    if (drafts.remove(old.entry().id()) == null) {
      retired.add(old.entry().id());
    }
    if (byDigest != null) {
      byDigest.remove(old);
    }
  }
}
