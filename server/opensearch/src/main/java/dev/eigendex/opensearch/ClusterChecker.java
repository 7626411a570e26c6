package dev.eigendex.opensearch;

import static java.util.Objects.requireNonNull;

import dev.eigendex.CheckReport;
import dev.eigendex.Entry;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.opensearch.EntryDocuments.Detail;
import dev.eigendex.opensearch.rest.Document;
import dev.eigendex.store.ConsistencyCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Gives a {@link ConsistencyCheck} both indices, leaving out entries that change meanwhile. */
final class ClusterChecker {
  private final GalleryIndices indices;
  private final GenerationRecord generation;
  private final ProjectionDocuments projections;
  private final ConsistencyCheck check;

  ClusterChecker(GalleryIndices indices, GenerationRecord generation) {
    this.indices = indices;
    this.generation = generation;
    projections = indices.projections(generation);
    check = new ConsistencyCheck(indices.model(generation));
  }

  CheckReport run() {
    List<Long> marks = new CatchUp(indices, generation).sweep();
    indices
        .entries()
        .scan(null, marks, List.of(EntryDocuments.LIVE), Detail.MASTER, this::checkEntries);
    projections.scan(ProjectionDocuments.LIVE, indices.entries().page(), this::checkProjections);
    return new CheckReport(projections.counts().size(), generation.number(), check.problems());
  }

  /** Finds the entries that lack a projection, which a damaged picture may be the cause of. */
  private void checkEntries(List<EntryRow> rows) {
    List<EntryRow> lacking = projections.lacking(rows);
    Map<String, EntryRow> now =
        indices.entries().get(lacking.stream().map(EntryRow::document).toList(), Detail.REVISION);
    for (EntryRow row : lacking) {
      EntryRow latest = now.get(row.document());
      if (latest != null && latest.revision().equals(row.revision())) {
        EntryContent content = requireNonNull(row.content());
        check.notProjected(content.entry());
        check.attempt(content::pixels);
      }
    }
  }

  private void checkProjections(List<Document> hits) {
    List<IndexedVector<Entry>> points = hits.stream().map(ProjectionDocuments::point).toList();
    List<String> documents =
        points.stream().map(one -> IndexKeys.document(one.item().id())).toList();
    Map<String, EntryRow> rows = indices.entries().get(documents, Detail.MASTER);
    List<ConsistencyCheck.Pair> page = new ArrayList<>();
    for (int i = 0; i < hits.size(); i++) {
      EntryRow row = rows.get(documents.get(i));
      IndexedVector<Entry> point = points.get(i);
      if (row != null && row.revision().order() > hits.get(i).version()) {
        continue; // It was written since, or is reported above.
      }
      EntryContent stored = row == null ? null : row.content();
      if (stored == null) {
        check.notStored(point.item());
      } else {
        page.add(
            new ConsistencyCheck.Pair(
                point.item(), point.vector(), stored.entry(), stored::pixels));
      }
    }
    check.compare(page);
  }
}
