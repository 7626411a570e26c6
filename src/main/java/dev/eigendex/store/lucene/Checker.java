package dev.eigendex.store.lucene;

import dev.eigendex.EigendexException;
import dev.eigendex.Entry;
import dev.eigendex.index.Forest;
import dev.eigendex.index.Point;
import dev.eigendex.index.Wanted;
import dev.eigendex.store.StorageErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.IORunnable;
import org.apache.lucene.util.VectorUtil;

/** Compares the files with their checksums, and the entries with the projections and the tree. */
final class Checker {
  private static final int TREE_PROBES = 50;
  private static final int MOST_PROBLEMS = 1000;

  /** Squared. Projections made on another machine may differ in their last bits. */
  private static final float TOLERANCE = 1e-8f;

  private final EntryReader reader;
  private final Projected projected;
  private final List<String> problems = new ArrayList<>();
  private final Map<Long, Stored> intact = new HashMap<>();

  private Checker(Ledger.Moment moment) {
    reader = moment.reader();
    projected = moment.projected();
  }

  static List<String> problems(Ledger ledger, Ledger.Moment moment) {
    Checker checker = new Checker(moment);
    checker.attempt(() -> checker.checkEntries(moment.entries()));
    checker.attempt(checker::checkProjections);
    checker.checkTree();
    checker.attempt(moment.reader()::verifyFiles);
    checker.attempt(ledger::verifyCommit);
    return checker.problems.stream().limit(MOST_PROBLEMS).toList();
  }

  private void checkEntries(List<Stored> served) throws IOException {
    Map<Long, Stored> unseen = new HashMap<>();
    served.forEach(stored -> unseen.put(stored.write(), stored));
    reader.forEach(
        row -> {
          Stored expected = unseen.remove(row.write());
          attempt(
              () -> {
                Stored stored = row.stored();
                var _ = row.masterBytes(stored);
                if (expected != null && expected.equals(stored)) {
                  intact.put(expected.write(), expected);
                } else {
                  report(stored.entry(), "is stored but not served");
                }
              });
        });
    unseen.values().forEach(stored -> report(stored.entry(), "is served but not stored"));
    if (projected.forest().size() != served.size()) {
      problems.add(
          "the tree has "
              + projected.forest().size()
              + " points for "
              + served.size()
              + " entries");
    }
  }

  private void checkProjections() throws IOException {
    projected.project(
        reader,
        intact::get,
        (stored, projection) -> {
          Point<Entry> point = projected.forest().get(stored.write());
          if (point == null) {
            report(stored.entry(), "has no projection");
          } else if (!(VectorUtil.squareDistance(point.vector(), projection.coordinates())
              <= TOLERANCE)) {
            report(stored.entry(), "has a projection that is not its picture's");
          }
        });
  }

  private void checkTree() {
    Forest<Entry> forest = projected.forest();
    Wanted<Entry> wanted = new Wanted<>(5, Double.POSITIVE_INFINITY, null, null);
    long stride = Math.max(1, projected.manifest().lastWrite() / TREE_PROBES);
    forest
        .points()
        .filter(point -> forest.size() <= TREE_PROBES || point.key() % stride == 0)
        .filter(
            point ->
                !forest.search(point.vector(), wanted).equals(forest.scan(point.vector(), wanted)))
        .forEach(point -> report(point.item(), "has other neighbours in the tree than in a scan"));
  }

  private void attempt(IORunnable check) {
    try {
      check.run();
    } catch (IOException | EigendexException e) {
      problems.add(String.valueOf(StorageErrors.translate(e).getMessage()));
    }
  }

  private void report(Entry entry, String problem) {
    problems.add("entry " + entry.id() + " " + problem);
  }
}
