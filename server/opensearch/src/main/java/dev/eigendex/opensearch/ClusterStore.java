package dev.eigendex.opensearch;

import com.google.common.collect.Lists;
import dev.eigendex.CheckReport;
import dev.eigendex.Enrolled;
import dev.eigendex.Entry;
import dev.eigendex.Outcome;
import dev.eigendex.Page;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.opensearch.EntryDocuments.Detail;
import dev.eigendex.opensearch.WriteBatch.Update;
import dev.eigendex.store.Edit;
import dev.eigendex.store.EntryView;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.Put;
import dev.eigendex.store.RebuildSession;
import dev.eigendex.store.Snapshot;
import dev.eigendex.store.Store;
import dev.eigendex.store.StoredEntry;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A gallery in a cluster. It keeps only models in memory, and reads its record for every call. */
final class ClusterStore implements Store {
  private final GalleryIndices indices;
  private final BeamChooser beams = new BeamChooser();

  ClusterStore(GalleryIndices indices) {
    this.indices = indices;
  }

  @Override
  public int masterSide() {
    return indices.masterSide();
  }

  @Override
  public Settings.Crop crop() {
    return indices.crop();
  }

  @Override
  public boolean withdrawn() {
    return !indices.id().equals(indices.register().read(indices.name()).serving());
  }

  @Override
  public Snapshot snapshot() {
    return ClusterSnapshot.take(indices, beams);
  }

  @Override
  public Generation generation() {
    return indices.read().current().generation();
  }

  @Override
  public List<Outcome<Enrolled>> put(List<Put> puts) {
    return Lists.partition(puts, indices.entries().page()).stream()
        .flatMap(page -> new EnrollBatch(indices, page).run().stream())
        .toList();
  }

  @Override
  public List<Entry> edit(Collection<String> ids, Edit edit) {
    return edit(ids, _ -> true, edit);
  }

  /** Goes a page at a time, and leaves alone an entry that has lost the label meanwhile. */
  @Override
  public int editLabel(String label, Edit edit) {
    int count = 0;
    String after = null;
    for (boolean more = true; more; ) {
      Page page = list(label, after, indices.entries().page());
      List<String> ids = page.entries().stream().map(Entry::id).toList();
      count += edit(ids, entry -> label.equals(entry.label()), edit).size();
      more = page.more();
      after = more ? ids.getLast() : null;
    }
    return count;
  }

  /** Returns the entries that matched, as they were, or throws the first failure. */
  private List<Entry> edit(Collection<String> ids, Predicate<Entry> matches, Edit edit) {
    List<Update> updates =
        ids.stream()
            .map(
                id ->
                    new Update(
                        id,
                        old -> old != null && matches.test(old.entry()) ? old.after(edit) : old))
            .toList();
    Detail needed = edit instanceof Edit.Delete ? Detail.ENTRY : Detail.MASTER;
    return WriteBatch.apply(indices, updates, needed).stream()
        .flatMap(step -> Stream.ofNullable(step.get().before()))
        .map(EntryContent::entry)
        .filter(matches)
        .toList();
  }

  @Override
  public Optional<Entry> get(String id) {
    return indices
        .requiringEntries(() -> indices.entries().get(id, Detail.ENTRY))
        .map(EntryContent::entry);
  }

  @Override
  public Optional<Pixels> master(String id) {
    return indices
        .requiringEntries(() -> indices.entries().get(id, Detail.MASTER))
        .map(EntryContent::pixels);
  }

  @Override
  public Page list(@Nullable String label, @Nullable String afterId, int size) {
    return indices.serving(
        generation -> indices.projections(generation).list(label, afterId, size));
  }

  @Override
  public int labels() {
    return indices.serving(generation -> indices.projections(generation).labels());
  }

  @Override
  public EntryView entries() {
    return ClusterEntryView.take(indices);
  }

  @Override
  public void forEach(BiConsumer<StoredEntry, Pixels> visitor) {
    indices.runRequiringEntries(
        () -> indices.entries().scanPointInTime(each -> visitor.accept(each, each.pixels())));
  }

  @Override
  public RebuildSession beginRebuild(Monitor monitor) {
    return ClusterRebuild.begin(indices, monitor);
  }

  @Override
  public void checkpoint() {}

  @Override
  public CheckReport check() {
    return indices.serving(generation -> new ClusterChecker(indices, generation).run());
  }

  @Override
  public void close() {}
}
