package dev.eigendex.store.lucene;

import dev.eigendex.Entry;
import dev.eigendex.Pixels;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.index.KnnQuery;
import dev.eigendex.index.VectorIndex;
import dev.eigendex.store.ConsistencyCheck;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gives a {@link ConsistencyCheck} the records of one commit, and verifies files and the tree. */
final class LuceneChecker {
  private static final int TREE_PROBES = 50;
  private static final int PAGE = 384;

  private final Projected projected;
  private final ConsistencyCheck check;
  private final Map<Long, Stored> unseen = new ConcurrentHashMap<>();

  private LuceneChecker(Ledger.Moment moment) {
    projected = moment.projected();
    check = new ConsistencyCheck(projected.model());
    moment.entries().forEach(stored -> unseen.put(stored.write(), stored));
  }

  static List<String> problems(Ledger ledger, Ledger.Moment moment) {
    LuceneChecker checker = new LuceneChecker(moment);
    checker.checkEntries(moment.reader());
    checker.checkTree();
    checker.check.attempt(moment.reader()::verifyFiles);
    checker.check.attempt(ledger::verifyCommit);
    return checker.check.problems();
  }

  private void checkEntries(EntryReader reader) {
    int points = projected.index().size();
    if (points != unseen.size()) {
      check.report("the tree has " + points + " points for " + unseen.size() + " entries");
    }
    reader.spans(PAGE).parallelStream().forEach(span -> check.attempt(() -> checkPage(span)));
    unseen.values().forEach(stored -> check.notStored(stored.entry()));
  }

  private void checkPage(EntryReader.Span span) throws IOException {
    List<ConsistencyCheck.Pair> page = new ArrayList<>();
    span.forEach(
        row -> {
          Stored listed = unseen.remove(row.write());
          check.attempt(
              () -> {
                Stored stored = row.stored();
                Pixels master = row.master(stored);
                IndexedVector<Entry> point = projected.index().get(stored.write());
                if (!stored.equals(listed)) {
                  check.report(stored.entry(), "is stored but not served");
                } else if (point == null) {
                  check.notProjected(stored.entry());
                } else {
                  page.add(
                      new ConsistencyCheck.Pair(
                          point.item(), point.vector(), stored.entry(), () -> master));
                }
              });
        });
    check.compare(page);
  }

  private void checkTree() {
    VectorIndex<Entry> index = projected.index();
    KnnQuery<Entry> wanted = KnnQuery.nearest(5);
    long stride = Math.max(1, projected.manifest().lastWrite() / TREE_PROBES);
    index
        .points()
        .filter(point -> index.size() <= TREE_PROBES || point.key() % stride == 0)
        .filter(
            point ->
                !index.search(point.vector(), wanted).equals(index.scan(point.vector(), wanted)))
        .forEach(
            point -> check.report(point.item(), "has other neighbours in the tree than in a scan"));
  }
}
