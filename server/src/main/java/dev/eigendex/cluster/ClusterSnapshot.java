package dev.eigendex.cluster;

import dev.eigendex.Entry;
import dev.eigendex.Reindex.Progress;
import dev.eigendex.Search;
import dev.eigendex.cluster.NameRecord.Beat;
import dev.eigendex.cluster.Projections.Tally;
import dev.eigendex.cluster.opensearch.IndexMissing;
import dev.eigendex.index.Neighbour;
import dev.eigendex.index.Point;
import dev.eigendex.model.Model;
import dev.eigendex.store.Backlog;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Planner;
import dev.eigendex.store.Snapshot;
import dev.eigendex.store.Superseded;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** One generation's model and index, which belong together for good, and a tally of the moment. */
final class ClusterSnapshot implements Snapshot {
  private static final int QUERIES_AT_ONCE = 8;

  private final Home home;
  private final Planner planner;
  private final Generation generation;
  private final Model model;
  private final Projections projections;
  private final Tally tally;
  private final @Nullable Progress relearning;
  private final Map<String, List<Point<Entry>>> labels = new ConcurrentHashMap<>();

  static ClusterSnapshot take(Home home, Planner planner) {
    while (true) {
      NameRecord record = home.register().read(home.name());
      GenerationRecord current = home.in(record).current();
      try {
        boolean lost = current.model() != null && home.learned(current).isEmpty();
        return new ClusterSnapshot(home, planner, record, lost);
      } catch (IndexMissing _) {
        if (home.read().current().token().equals(current.token())) {
          return home.explaining(() -> new ClusterSnapshot(home, planner, record, true));
        }
      }
    }
  }

  /** A generation whose model or index is lost asks to be learned again from the entries. */
  private ClusterSnapshot(Home home, Planner planner, NameRecord record, boolean lost) {
    this.home = home;
    this.planner = planner;
    GalleryRecord gallery = home.in(record);
    GenerationRecord current = gallery.current();
    projections = home.projections(current);
    if (lost) {
      generation = Generation.unlearned(current.number(), current.settings());
      model = Home.unlearned(current);
      int size = home.entries().count();
      tally = new Tally(size, Math.max(1, size), Backlog.NONE);
    } else {
      generation = current.generation();
      model = home.model(current);
      tally = projections.tally();
    }
    Beat beat = gallery.learner() == null ? null : record.leases().get(gallery.learner());
    relearning = beat == null ? null : beat.progress();
  }

  @Override
  public Generation generation() {
    return generation;
  }

  @Override
  public Model model() {
    return model;
  }

  @Override
  public Backlog backlog() {
    return tally.backlog();
  }

  @Override
  public int size() {
    return tally.size();
  }

  /** Counts changed entries, however often each was written. */
  @Override
  public long pendingChanges() {
    return tally.pending();
  }

  /** Read only when asked for, which is only before learning. */
  @Override
  public long lastWrite() {
    long learned = generation.learnedThrough();
    return tally.pending() == 0
        ? learned
        : Math.max(learned + 1, Entries.writes(home.explaining(home.entries()::latest)));
  }

  @Override
  public @Nullable Progress relearning() {
    return relearning;
  }

  @Override
  public List<Neighbour<Entry>> nearest(float[] vector, Search search) {
    Query query = new Query(projections, vector, search, List.of());
    return unlessSuperseded(
        () ->
            switch (search.index()) {
              case TREE, SCAN -> query.exact();
              case AUTO -> search.recall() < 1 ? throughGraph(query, search) : query.exact();
              case GRAPH -> throughGraph(query, search);
            });
  }

  private List<Neighbour<Entry>> throughGraph(Query query, Search search) {
    return planner.throughGraph(generation.number(), search, query::exact, query::throughGraph);
  }

  /** The work is the cluster's, so the cores here are no measure of how many to send. */
  @Override
  public List<List<Neighbour<Entry>>> nearest(List<float[]> queries, Search search) {
    return queries.size() == 1
        ? List.of(nearest(queries.getFirst(), search))
        : queries.stream()
            .gather(Gatherers.mapConcurrent(QUERIES_AT_ONCE, query -> nearest(query, search)))
            .toList();
  }

  @Override
  public List<Point<Entry>> labelled(String label) {
    return labels.computeIfAbsent(label, _ -> unlessSuperseded(() -> read(label)));
  }

  private List<Point<Entry>> read(String label) {
    List<Point<Entry>> points = new ArrayList<>();
    projections.scan(
        Projections.labelled(label),
        Projections.LARGEST_PAGE,
        hits -> hits.forEach(hit -> points.add(Projections.point(hit))));
    return points;
  }

  @Override
  public Optional<Neighbour<Entry>> nearestOf(String label, float[] vector) {
    Query query =
        new Query(projections, vector, Search.top(1), List.of(Projections.labelled(label)));
    return unlessSuperseded(query::exact).stream().findFirst();
  }

  private static <T> T unlessSuperseded(Supplier<T> read) {
    try {
      return read.get();
    } catch (IndexMissing _) {
      throw new Superseded();
    }
  }
}
