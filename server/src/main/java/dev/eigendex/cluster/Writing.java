package dev.eigendex.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Outcome;
import dev.eigendex.cluster.Entries.Detail;
import dev.eigendex.cluster.opensearch.Backoff;
import dev.eigendex.cluster.opensearch.IndexMissing;
import dev.eigendex.cluster.opensearch.Revision;
import dev.eigendex.cluster.opensearch.Write;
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
 * One page of changes on its way to being durable and visible: into the entries by compare-and-set,
 * then into each generation, and last into any generation that has appeared meanwhile.
 */
final class Writing {
  /** Says what an entry becomes, from what it is. Null stands for none. */
  record Edit(String id, Function<@Nullable Content, @Nullable Content> change) {}

  /** What an edit found, and what it left. */
  record Step(@Nullable Content before, @Nullable Content after, long generation) {
    boolean changed() {
      return !Content.same(before, after);
    }
  }

  /** The edits of one document, which become one write. */
  private static final class Draft {
    final String document;
    final List<Integer> edits = new ArrayList<>();
    @Nullable Row read;
    @Nullable Content content;

    Draft(String document) {
      this.document = document;
    }
  }

  private final Home home;
  private final List<Edit> edits;
  private final Detail needed;
  private final GalleryRecord gallery;
  private final long stamp = ThreadLocalRandom.current().nextLong();
  private final Step[] steps;
  private final List<Row> written = new ArrayList<>();
  private final Map<String, EigendexException> failures = new HashMap<>();
  private boolean foundDone;

  private Writing(Home home, List<Edit> edits, Detail needed) {
    this.home = home;
    this.edits = edits;
    this.needed = needed;
    gallery = home.read();
    steps = new Step[edits.size()];
  }

  /**
   * Applies edits in order, with an outcome for each.
   *
   * @param needed what the edits must see. Whatever they change must have its master
   */
  static List<Outcome<Step>> apply(Home home, List<Edit> edits, Detail needed) {
    List<Outcome<Step>> outcomes = new ArrayList<>();
    for (List<Edit> page : Lists.partition(edits, home.entries().page())) {
      outcomes.addAll(home.explaining(() -> new Writing(home, page, needed).run()));
    }
    return outcomes;
  }

  private List<Outcome<Step>> run() {
    List<String> documents = edits.stream().map(edit -> Tokens.document(edit.id())).toList();
    Map<String, Draft> drafts = new LinkedHashMap<>();
    for (int i = 0; i < edits.size(); i++) {
      drafts.computeIfAbsent(documents.get(i), Draft::new).edits.add(i);
    }
    store(List.copyOf(drafts.values()));
    inEach(gallery.generations(), this::project);
    // A generation that is entered after this read will find the rows by itself.
    List<GenerationRecord> since =
        home.read().generations().stream().filter(other -> !gallery.has(other)).toList();
    inEach(since, generation -> new CatchUp(home, generation).documents(drafts.keySet()));

    List<Outcome<Step>> outcomes = new ArrayList<>();
    for (int i = 0; i < edits.size(); i++) {
      EigendexException failure = failures.get(documents.get(i));
      outcomes.add(
          failure == null ? new Outcome.Success<>(steps[i]) : new Outcome.Failure<>(failure));
    }
    return outcomes;
  }

  private void store(List<Draft> drafts) {
    Backoff backoff = new Backoff(home.cluster().pace().patience());
    List<Draft> waiting = drafts;
    do {
      waiting = write(plan(waiting));
    } while (!waiting.isEmpty() && backoff.pause());
    for (Draft draft : waiting) {
      failures.put(
          draft.document,
          new EigendexException(Reason.UNAVAILABLE, "too many calls are changing this entry"));
    }
  }

  /** Runs the edits on the latest rows, and returns the drafts that need writing. */
  private List<Draft> plan(List<Draft> drafts) {
    Map<String, Row> rows =
        home.entries().get(drafts.stream().map(draft -> draft.document).toList(), needed);
    List<Draft> changed = new ArrayList<>();
    IdentityHashMap<Row, Draft> unchanged = new IdentityHashMap<>();
    for (Draft draft : drafts) {
      Row row = rows.get(draft.document);
      if (row != null && row.stamp() == stamp) {
        written.add(new Row(draft.document, row.revision(), stamp, draft.content));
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
            home.projections(generation)
                .lacking(unchanged.keySet())
                .forEach(row -> changed.add(requireNonNull(unchanged.remove(row)))));
    foundDone |= !unchanged.isEmpty();
    return changed;
  }

  private boolean edit(Draft draft, @Nullable Row row) {
    Content stored = row == null ? null : row.content();
    draft.read = row;
    draft.content = stored;
    for (int i : draft.edits) {
      Content before = draft.content;
      draft.content = edits.get(i).change().apply(before);
      steps[i] = new Step(before, draft.content, gallery.current().number());
    }
    return !Content.same(stored, draft.content);
  }

  /** Returns the drafts whose rows had changed. */
  private List<Draft> write(List<Draft> drafts) {
    List<Write> writes =
        drafts.stream()
            .map(draft -> Entries.write(draft.document, draft.read, draft.content, stamp))
            .toList();
    Iterator<Write.Result> results = home.entries().index().write(writes, false).iterator();
    List<Draft> again = new ArrayList<>();
    for (Draft draft : drafts) {
      switch (results.next()) {
        case Write.Done(Revision revision) ->
            written.add(new Row(draft.document, revision, stamp, draft.content));
        case Write.Conflict _ -> again.add(draft);
        case Write.Failed(EigendexException error) -> failures.put(draft.document, error);
      }
    }
    return again;
  }

  private void project(GenerationRecord generation) {
    Projections projections = home.projections(generation);
    if (!written.isEmpty()) {
      failures.putAll(projections.write(written, home.model(generation), true));
    }
    if (foundDone) {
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
