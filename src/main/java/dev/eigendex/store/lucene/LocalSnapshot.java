package dev.eigendex.store.lucene;

import dev.eigendex.Entry;
import dev.eigendex.Search;
import dev.eigendex.index.Neighbour;
import dev.eigendex.index.Point;
import dev.eigendex.index.Wanted;
import dev.eigendex.model.Model;
import dev.eigendex.store.Backlog;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Snapshot;
import dev.eigendex.store.StorageErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sends each search down its route. */
record LocalSnapshot(Projected projected, Catalog catalog, ProjectionIndex files)
    implements Snapshot {
  @Override
  public Generation generation() {
    return projected.manifest().generation();
  }

  @Override
  public Model model() {
    return projected.model();
  }

  @Override
  public Backlog backlog() {
    return projected.manifest().backlog();
  }

  @Override
  public int size() {
    return projected.forest().size();
  }

  @Override
  public long lastWrite() {
    return projected.manifest().lastWrite();
  }

  @Override
  public List<Point<Entry>> labelled(String label) {
    List<Point<Entry>> points = new ArrayList<>();
    for (Stored stored : catalog.labelled(label).values()) {
      Point<Entry> point = projected.forest().get(stored.write());
      if (point != null) {
        points.add(point);
      }
    }
    // The catalog is always the latest. If it has moved on, only the forest knows this moment.
    return catalog.changedAfter(label, lastWrite())
        ? projected.forest().points().filter(point -> label.equals(point.item().label())).toList()
        : points;
  }

  @Override
  public List<Neighbour<Entry>> nearest(float[] query, Search search) {
    Set<Map.Entry<String, String>> pairs = search.where().entrySet();
    Wanted<Entry> wanted =
        new Wanted<>(
            search.top(),
            search.within(),
            pairs.isEmpty() ? null : entry -> entry.metadata().entrySet().containsAll(pairs),
            search.by() == Search.By.IMAGE ? null : LocalSnapshot::labelOrSelf);
    return switch (search.index()) {
      case AUTO, TREE -> projected.forest().search(query, wanted);
      case SCAN -> projected.forest().scan(query, wanted);
      case GRAPH -> StorageErrors.translating(() -> throughGraph(query, wanted));
    };
  }

  private List<Neighbour<Entry>> throughGraph(float[] query, Wanted<Entry> wanted)
      throws IOException {
    Graph graph = query.length == 0 ? null : files.graph(projected);
    List<Neighbour<Entry>> found =
        graph == null ? null : graph.search(projected.forest(), query, wanted);
    return found != null ? found : projected.forest().search(query, wanted);
  }

  private static Object labelOrSelf(Entry entry) {
    return entry.label() != null ? entry.label() : entry;
  }
}
