package dev.eigendex.opensearch;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Outcome;
import dev.eigendex.opensearch.EntryDocuments.Detail;
import dev.eigendex.opensearch.rest.IndexMissing;
import dev.eigendex.opensearch.rest.Retry;
import dev.eigendex.opensearch.rest.Revision;
import dev.eigendex.opensearch.rest.Write;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes one page of changes durable and visible. They go into the entries by compare-and-set, then
 * into each generation, and last into any generation that has appeared meanwhile.
 */
final class WriteBatch {
  /** Says what an entry becomes, from what it is. Null stands for none. */
  record Update(String id, Function<@Nullable EntryContent, @Nullable EntryContent> change) {}

  /** What an update found, and what it left. */
  record Step(@Nullable EntryContent before, @Nullable EntryContent after, long generation) {}

  /** The updates of one document, which become one write. */
  private static final class Draft {
    final String document;
    final List<Integer> updates = new ArrayList<>();
    @Nullable EntryRow read;
    @Nullable EntryContent content;
    Map<String, Long> changes = Map.of();

    Draft(String document) {
      this.document = document;
    }
  }

  private final GalleryIndices indices;
  private final List<Update> updates;
  private final Detail needed;
  private final GalleryRecord gallery;
  private final long stamp = ThreadLocalRandom.current().nextLong();
  private final Step[] steps;
  private final List<EntryRow> written = new ArrayList<>();
  private final Map<String, EigendexException> failures = new HashMap<>();
  private boolean foundUnchanged;

  private WriteBatch(GalleryIndices indices, List<Update> updates, Detail needed) {
    this.indices = indices;
    this.updates = updates;
    this.needed = needed;
    gallery = indices.read();
    steps = new Step[updates.size()];
  }

  /**
   * Applies updates in order, with an outcome for each.
   *
   * @param needed what the updates must see. Whatever they change must have its master
   */
  static List<Outcome<Step>> apply(GalleryIndices indices, List<Update> updates, Detail needed) {
    List<Outcome<Step>> outcomes = new ArrayList<>();
    for (List<Update> page : Lists.partition(updates, indices.entries().page())) {
      outcomes.addAll(indices.requiringEntries(() -> new WriteBatch(indices, page, needed).run()));
    }
    return outcomes;
  }

  private List<Outcome<Step>> run() {
    List<String> documents = updates.stream().map(edit -> IndexKeys.document(edit.id())).toList();
    Map<String, Draft> drafts = new LinkedHashMap<>();
    for (int i = 0; i < updates.size(); i++) {
      drafts.computeIfAbsent(documents.get(i), Draft::new).updates.add(i);
    }
    store(List.copyOf(drafts.values()));
    inEach(gallery.generations(), this::project);
    // A generation that is entered after this read will find the rows by itself.
    List<GenerationRecord> since =
        indices.read().generations().stream().filter(other -> !gallery.has(other)).toList();
    inEach(since, generation -> new CatchUp(indices, generation).documents(drafts.keySet()));

    List<Outcome<Step>> outcomes = new ArrayList<>();
    for (int i = 0; i < updates.size(); i++) {
      EigendexException failure = failures.get(documents.get(i));
      outcomes.add(
          failure == null ? new Outcome.Success<>(steps[i]) : new Outcome.Failure<>(failure));
    }
    return outcomes;
  }

  private void store(List<Draft> drafts) {
    Duration limit = indices.cluster().timeouts().retryFor();
    for (Draft draft : Retry.untilNoneLeft(limit, drafts, waiting -> write(plan(waiting)))) {
      failures.put(
          draft.document,
          new EigendexException(Reason.UNAVAILABLE, "too many calls are changing this entry"));
    }
  }

  /** Runs the updates on the latest rows, and returns the drafts that need writing. */
  private List<Draft> plan(List<Draft> drafts) {
    Map<String, EntryRow> rows =
        indices.entries().get(drafts.stream().map(draft -> draft.document).toList(), needed);
    List<Draft> changed = new ArrayList<>();
    IdentityHashMap<EntryRow, Draft> unchanged = new IdentityHashMap<>();
    for (Draft draft : drafts) {
      EntryRow row = rows.get(draft.document);
      if (row != null && row.stamp() == stamp) {
        written.add(
            new EntryRow(draft.document, row.revision(), stamp, draft.changes, draft.content));
      } else if (edit(draft, row)) {
        changed.add(draft);
      } else if (row != null && (draft.content == null || draft.content.hasMaster())) {
        unchanged.put(row, draft);
      }
    }
    // A row without its projection was never acknowledged, and may not be on every copy.
    inEach(
        gallery.generations(),
        generation ->
            indices
                .projections(generation)
                .lacking(unchanged.keySet())
                .forEach(row -> changed.add(requireNonNull(unchanged.remove(row)))));
    foundUnchanged |= !unchanged.isEmpty();
    return changed;
  }

  private boolean edit(Draft draft, @Nullable EntryRow row) {
    EntryContent stored = row == null ? null : row.content();
    draft.read = row;
    draft.content = stored;
    long changed = 0;
    for (int i : draft.updates) {
      EntryContent before = draft.content;
      draft.content = updates.get(i).change().apply(before);
      steps[i] = new Step(before, draft.content, gallery.current().number());
      changed += EntryContent.same(before, draft.content) ? 0 : 1;
    }
    draft.changes = new HashMap<>();
    for (String token : gallery.tokens()) {
      draft.changes.put(token, changed + (row == null ? 0 : row.changes().getOrDefault(token, 0L)));
    }
    return changed > 0;
  }

  /** Returns the drafts whose rows had changed. */
  private List<Draft> write(List<Draft> drafts) {
    List<Write> writes =
        drafts.stream()
            .map(
                draft ->
                    EntryDocuments.write(
                        draft.document, draft.read, draft.content, stamp, draft.changes))
            .toList();
    Iterator<Write.Result> results = indices.entries().index().write(writes, false).iterator();
    List<Draft> again = new ArrayList<>();
    for (Draft draft : drafts) {
      switch (results.next()) {
        case Write.Done(Revision revision) ->
            written.add(
                new EntryRow(draft.document, revision, stamp, draft.changes, draft.content));
        case Write.Conflict _ -> again.add(draft);
        case Write.Failed(EigendexException error) -> failures.put(draft.document, error);
      }
    }
    return again;
  }

  private void project(GenerationRecord generation) {
    ProjectionDocuments projections = indices.projections(generation);
    if (!written.isEmpty()) {
      failures.putAll(projections.write(written, indices.model(generation), true));
    }
    if (foundUnchanged) {
      projections.refresh(); // Whoever wrote those rows may not have got that far.
    }
  }

  private static void inEach(List<GenerationRecord> generations, Consumer<GenerationRecord> work) {
    for (GenerationRecord generation : generations) {
      try {
        work.accept(generation);
      } catch (IndexMissing _) {
        // It is retired, abandoned or lost. Whichever generation answers next has the rows.
      }
    }
  }
}
