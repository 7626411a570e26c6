package dev.eigendex.store.lucene;

import dev.eigendex.Entry;
import dev.eigendex.Search;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.index.KnnQuery;
import dev.eigendex.index.Neighbour;
import dev.eigendex.index.VectorIndex;
import dev.eigendex.index.recall.RecallCurve;
import dev.eigendex.model.Model;
import dev.eigendex.store.Backlog;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Ranking;
import dev.eigendex.store.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Sends each search down its route. */
record LocalSnapshot(Projected projected, Catalog catalog, BackgroundMerger merger)
    implements Snapshot {
  /** The beam of a search that asks for the graph and for no recall: the widest but one. */
  private static final int WIDE_LEVEL = RecallCurve.LEVELS - 2;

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
    return projected.index().size();
  }

  @Override
  public long lastWrite() {
    return projected.manifest().lastWrite();
  }

  @Override
  public List<IndexedVector<Entry>> labelled(String label) {
    List<IndexedVector<Entry>> points = new ArrayList<>();
    for (Stored stored : catalog.labelled(label).values()) {
      IndexedVector<Entry> point = projected.index().get(stored.write());
      if (point != null) {
        points.add(point);
      }
    }
    // The catalog is always the latest. If it has moved on, only the index knows this moment.
    return catalog.changedAfter(label, lastWrite())
        ? projected.index().points().filter(point -> label.equals(point.item().label())).toList()
        : points;
  }

  @Override
  public List<Neighbour<Entry>> nearest(float[] query, Search search) {
    return route(search).apply(query);
  }

  @Override
  public List<List<Neighbour<Entry>>> nearest(List<float[]> queries, Search search) {
    return projected.index().searchEach(queries, route(search));
  }

  private Function<float[], List<Neighbour<Entry>>> route(Search search) {
    KnnQuery<Entry> query = Ranking.query(search);
    double recall = search.recall();
    VectorIndex<Entry> index =
        search.index() == Search.Index.GRAPH ? withGraph() : projected.index();
    if (search.index() == Search.Index.AUTO && recall < 1) {
      merger.requestGraphs();
    }
    return switch (search.index()) {
      case TREE -> vector -> index.search(vector, query);
      case SCAN -> vector -> index.scan(vector, query);
      case GRAPH, AUTO ->
          search.index() == Search.Index.GRAPH && recall == 1
              ? vector -> index.searchGraphs(vector, query, WIDE_LEVEL)
              : vector -> index.search(vector, query, recall);
    };
  }

  /** If entries change while the graph is built, it is not this moment's, and the tree answers. */
  private VectorIndex<Entry> withGraph() {
    Projected ready = merger.awaitGraph();
    return (ready.manifest().equals(projected.manifest()) ? ready : projected).index();
  }
}
