package dev.eigendex.opensearch;

import com.google.common.collect.Lists;
import dev.eigendex.EigendexException;
import dev.eigendex.opensearch.EntryDocuments.Detail;
import dev.eigendex.opensearch.rest.IndexMissing;
import dev.eigendex.opensearch.rest.Write;
import java.util.List;

/**
 * Format 1 may have indexed a label as it was spelled, where no query for its normal form finds it.
 * Such entries are written again, once for each gallery. Any number of servers may do so at once.
 */
record LabelMigration(GalleryIndices indices) {
  void runIfDue() {
    if (indices.read().current().hasNormalLabels()) {
      return;
    }
    EntryDocuments entries = indices.entries();
    var _ = entries.settle();
    entries.scanMisindexed(
        documents -> Lists.partition(documents, entries.page()).forEach(this::rewrite));
    try {
      var _ = new CatchUp(indices, indices.read().current()).sweep();
    } catch (IndexMissing _) {
      // The generation that takes its place is projected from the entries.
    }
    var _ = indices.register().update(indices.name(), this::marked);
  }

  /** A conflict is another server's write, which has the normal label too. */
  private void rewrite(List<String> documents) {
    List<Write> writes =
        indices.entries().get(documents, Detail.MASTER).values().stream()
            .map(
                row ->
                    EntryDocuments.write(
                        row.document(), row, row.content(), row.stamp(), row.changes()))
            .toList();
    for (Write.Result result : indices.entries().index().write(writes, false)) {
      if (result instanceof Write.Failed(EigendexException error)) {
        throw error;
      }
    }
  }

  private NameRecord marked(NameRecord record) {
    GalleryRecord now = indices.in(record);
    return record.with(
        indices.id(),
        new GalleryRecord(now.current().withNormalLabels(), now.next(), now.learner()));
  }
}
