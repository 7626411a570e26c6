package dev.eigendex.store.lucene;

import dev.eigendex.Entry;
import dev.eigendex.Search;
import dev.eigendex.index.Forest;
import dev.eigendex.index.Neighbour;
import dev.eigendex.index.Point;
import dev.eigendex.index.Wanted;
import dev.eigendex.model.Model;
import dev.eigendex.store.Backlog;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Planner;
import dev.eigendex.store.Snapshot;
import dev.eigendex.store.StorageErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Sends each search down its route. */
record LocalSnapshot(Projected projected, Catalog catalog, ProjectionIndex files, Planner planner)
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
    Wanted<Entry> wanted =
        new Wanted<>(
            search.top(),
            search.within(),
            search.where().isEmpty() ? null : new HasAll(List.copyOf(search.where().entrySet())),
            search.by() == Search.By.IMAGE ? null : LocalSnapshot::labelOrSelf);
    Forest<Entry> forest = projected.forest();
    long number = generation().number();
    return switch (search.index()) {
      case AUTO ->
          search.recall() == 1
              ? forest.search(query, wanted)
              : forest.search(query, wanted, planner.pilot(number, search));
      case TREE -> forest.search(query, wanted);
      case SCAN -> forest.scan(query, wanted);
      case GRAPH ->
          planner.throughGraph(
              number,
              search,
              () -> forest.search(query, wanted),
              beam -> walk(query, wanted, beam));
    };
  }

  @Override
  public List<List<Neighbour<Entry>>> nearest(List<float[]> queries, Search search) {
    return projected.forest().searchEach(queries, query -> nearest(query, search));
  }

  private List<Neighbour<Entry>> walk(float[] query, Wanted<Entry> wanted, int beam) {
    return StorageErrors.translating(
        () -> {
          Graph graph = query.length == 0 ? null : files.graph(projected);
          List<Neighbour<Entry>> found =
              graph == null ? null : graph.search(projected.forest(), query, wanted, beam);
          return found != null ? found : projected.forest().search(query, wanted);
        });
  }

  /** A record, so that the forest knows a filter that it has seen before. */
  private record HasAll(List<Map.Entry<String, String>> pairs) implements Predicate<Entry> {
    /** Looks up each key, where an immutable map's entry set would walk through all its pairs. */
    @Override
    public boolean test(Entry entry) {
      for (Map.Entry<String, String> pair : pairs) {
        if (!pair.getValue().equals(entry.metadata().get(pair.getKey()))) {
          return false;
        }
      }
      return true;
    }
  }

  private static Object labelOrSelf(Entry entry) {
    return entry.label() != null ? entry.label() : entry;
  }
}
