package dev.eigendex.opensearch;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.eigendex.opensearch.EntryDocuments.Detail;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Projects the rows that a generation lacks. This gives it the writes made while it was learned,
 * and finishes those whose server died between the entry and its projection.
 */
record CatchUp(GalleryIndices indices, GenerationRecord generation) {
  /** Covers the writes since the generation last caught up, to these marks or to the very end. */
  void through(@Nullable List<Long> marks) {
    indices
        .entries()
        .scan(
            generation.caughtUp(),
            marks,
            List.of(),
            Detail.REVISION,
            rows -> project(rows, marks != null));
    indices.projections(generation).refresh();
  }

  /** Covers the latest rows of these documents. */
  void documents(Collection<String> documents) {
    project(indices.entries().get(documents, Detail.REVISION).values(), false);
    indices.projections(generation).refresh();
  }

  /**
   * With {@code onlyThese}, a row that has changed since is left to the next sweep: it may not be
   * on every copy yet, and so may be lost in a failover.
   */
  private void project(Collection<EntryRow> revisions, boolean onlyThese) {
    Map<String, EntryRow> seen =
        revisions.stream().collect(Collectors.toMap(EntryRow::document, row -> row));
    EntryDocuments entries = indices.entries();
    ProjectionDocuments projections = indices.projections(generation);
    List<String> lacking = projections.lacking(revisions).stream().map(EntryRow::document).toList();
    for (List<String> page : Lists.partition(lacking, entries.page())) {
      // A damaged picture must not hold up the others. A check names it.
      List<EntryRow> rows =
          entries.get(page, Detail.MASTER).values().stream()
              .filter(
                  row ->
                      !onlyThese
                          || row.revision()
                              .equals(requireNonNull(seen.get(row.document())).revision()))
              .filter(row -> row.content() == null || row.content().intact())
              .toList();
      projections.writeAll(rows, indices.model(generation), true);
    }
  }

  /** Catches a serving generation up, and records how far. Returns the marks that it reached. */
  List<Long> sweep() {
    if (indices.entries().latest().equals(generation.caughtUp())) {
      return generation.caughtUp();
    }
    List<Long> marks = indices.entries().settle();
    through(marks);
    var _ =
        indices
            .register()
            .update(
                indices.name(),
                record -> {
                  GalleryRecord now = indices.in(record);
                  return now.current().equals(generation)
                      ? record.with(
                          indices.id(),
                          new GalleryRecord(
                              generation.caughtUpTo(marks), now.next(), now.learner()))
                      : record;
                });
    return marks;
  }
}
