package dev.eigendex.cluster;

import com.google.common.collect.Lists;
import dev.eigendex.EigendexException;
import dev.eigendex.cluster.Entries.Detail;
import dev.eigendex.cluster.opensearch.IndexMissing;
import dev.eigendex.cluster.opensearch.Write;
import java.util.List;

/**
 * Format 1 may have indexed a label as it was spelled, where no query for its normal form finds it.
 * Such entries are written again, once for each gallery. Any number of servers may do so at once.
 */
record LabelMigration(Home home) {
  void runIfDue() {
    if (home.read().current().hasNormalLabels()) {
      return;
    }
    Entries entries = home.entries();
    var _ = entries.settle();
    entries.scanMisindexed(
        documents -> Lists.partition(documents, entries.page()).forEach(this::rewrite));
    try {
      var _ = new CatchUp(home, home.read().current()).sweep();
    } catch (IndexMissing _) {
      // The generation that takes its place is projected from the entries.
    }
    var _ = home.register().update(home.name(), this::marked);
  }

  /** A conflict is another server's write, which has the normal label too. */
  private void rewrite(List<String> documents) {
    List<Write> writes =
        home.entries().get(documents, Detail.MASTER).values().stream()
            .map(row -> Entries.write(row.document(), row, row.content(), row.stamp()))
            .toList();
    for (Write.Result result : home.entries().index().write(writes, false)) {
      if (result instanceof Write.Failed(EigendexException error)) {
        throw error;
      }
    }
  }

  private NameRecord marked(NameRecord record) {
    GalleryRecord now = home.in(record);
    return record.with(
        home.id(), new GalleryRecord(now.current().withNormalLabels(), now.next(), now.learner()));
  }
}
