package dev.eigendex.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.eigendex.cluster.Entries.Detail;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Projects what a generation lacks. This one step gives it the writes made while it was learned,
 * and finishes those whose server died between the entry and its projection.
 */
record CatchUp(Home home, GenerationRecord generation) {
  /** Covers the writes since the generation last caught up, to these marks or to the very end. */
  void through(@Nullable List<Long> marks) {
    home.entries()
        .scan(
            generation.caughtUp(),
            marks,
            List.of(),
            Detail.REVISION,
            rows -> project(rows, marks != null));
    home.projections(generation).refresh();
  }

  /** Covers the latest rows of these documents. */
  void documents(Collection<String> documents) {
    project(home.entries().get(documents, Detail.REVISION).values(), false);
    home.projections(generation).refresh();
  }

  /** A later row than a settled one may yet be lost in a failover, and is the next sweep's. */
  private void project(Collection<Row> revisions, boolean onlyThese) {
    Map<String, Row> seen = revisions.stream().collect(Collectors.toMap(Row::document, row -> row));
    Entries entries = home.entries();
    Projections projections = home.projections(generation);
    List<String> lacking = projections.lacking(revisions).stream().map(Row::document).toList();
    for (List<String> page : Lists.partition(lacking, entries.page())) {
      // A damaged picture must not hold up the others. A check names it.
      List<Row> rows =
          entries.get(page, Detail.MASTER).values().stream()
              .filter(
                  row ->
                      !onlyThese
                          || row.revision()
                              .equals(requireNonNull(seen.get(row.document())).revision()))
              .filter(row -> row.content() == null || row.content().intact())
              .toList();
      projections.writeAll(rows, home.model(generation), true);
    }
  }

  /** Catches a serving generation up, and records how far. Returns the marks that it reached. */
  List<Long> sweep() {
    if (home.entries().latest().equals(generation.caughtUp())) {
      return generation.caughtUp();
    }
    List<Long> marks = home.entries().settle();
    through(marks);
    var _ =
        home.register()
            .update(
                home.name(),
                record -> {
                  GalleryRecord now = home.in(record);
                  return now.current().equals(generation)
                      ? record.with(
                          home.id(),
                          new GalleryRecord(
                              generation.caughtUpTo(marks), now.next(), now.learner()))
                      : record;
                });
    return marks;
  }
}
