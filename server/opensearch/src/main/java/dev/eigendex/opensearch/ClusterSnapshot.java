package dev.eigendex.opensearch;

import dev.eigendex.Entry;
import dev.eigendex.Reindex.Progress;
import dev.eigendex.Search;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.index.Neighbour;
import dev.eigendex.model.Model;
import dev.eigendex.opensearch.NameRecord.Heartbeat;
import dev.eigendex.opensearch.ProjectionDocuments.Counts;
import dev.eigendex.opensearch.rest.IndexMissing;
import dev.eigendex.store.Backlog;
import dev.eigendex.store.Generation;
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

/** One generation's model and index, with its counts as they were when the snapshot was taken. */
final class ClusterSnapshot implements Snapshot {
  private static final int QUERIES_AT_ONCE = 8;

  private final GalleryIndices indices;
  private final BeamChooser beams;
  private final Generation generation;
  private final Model model;
  private final ProjectionDocuments projections;
  private final Counts counts;
  private final @Nullable Progress relearning;
  private final Map<String, List<IndexedVector<Entry>>> labels = new ConcurrentHashMap<>();

  static ClusterSnapshot take(GalleryIndices indices, BeamChooser beams) {
    while (true) {
      NameRecord record = indices.register().read(indices.name());
      GenerationRecord current = indices.in(record).current();
      try {
        boolean lost = current.model() != null && indices.learned(current).isEmpty();
        return new ClusterSnapshot(indices, beams, record, lost);
      } catch (IndexMissing _) {
        if (indices.read().current().token().equals(current.token())) {
          return indices.requiringEntries(() -> new ClusterSnapshot(indices, beams, record, true));
        }
      }
    }
  }

  /** A generation whose model or index is unusable counts as unlearned, so it is learned again. */
  private ClusterSnapshot(
      GalleryIndices indices, BeamChooser beams, NameRecord record, boolean lost) {
    this.indices = indices;
    this.beams = beams;
    GalleryRecord gallery = indices.in(record);
    GenerationRecord current = gallery.current();
    projections = indices.projections(current);
    if (lost) {
      generation = Generation.unlearned(current.number(), current.settings());
      model = GalleryIndices.unlearned(current);
      long writes = EntryDocuments.writes(indices.entries().latest());
      counts = new Counts(indices.entries().count(), Math.max(1, writes), Backlog.NONE);
    } else {
      generation = current.generation();
      model = indices.model(current);
      counts = projections.counts();
    }
    Heartbeat heartbeat = gallery.learner() == null ? null : record.leases().get(gallery.learner());
    relearning = heartbeat == null ? null : heartbeat.progress();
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
    return counts.backlog();
  }

  @Override
  public int size() {
    return counts.size();
  }

  @Override
  public long pendingChanges() {
    return counts.pending();
  }

  /** Read only when asked for, which is only before learning. */
  @Override
  public long lastWrite() {
    long learned = generation.learnedThrough();
    return counts.pending() == 0
        ? learned
        : Math.max(
            learned + 1,
            EntryDocuments.writes(indices.requiringEntries(indices.entries()::latest)));
  }

  @Override
  public @Nullable Progress relearning() {
    return relearning;
  }

  @Override
  public List<Neighbour<Entry>> nearest(float[] vector, Search search) {
    KnnSearch query = new KnnSearch(projections, vector, search, List.of());
    return unlessSuperseded(
        () ->
            switch (search.index()) {
              case TREE, SCAN -> query.exact();
              case AUTO -> search.recall() < 1 ? throughGraph(query, search) : query.exact();
              case GRAPH -> throughGraph(query, search);
            });
  }

  private List<Neighbour<Entry>> throughGraph(KnnSearch query, Search search) {
    return beams.search(generation.number(), search, query::exact, query::throughGraph);
  }

  /** The cluster does the work, so the number in flight does not depend on this machine's cores. */
  @Override
  public List<List<Neighbour<Entry>>> nearest(List<float[]> queries, Search search) {
    return queries.size() == 1
        ? List.of(nearest(queries.getFirst(), search))
        : queries.stream()
            .gather(Gatherers.mapConcurrent(QUERIES_AT_ONCE, query -> nearest(query, search)))
            .toList();
  }

  @Override
  public List<IndexedVector<Entry>> labelled(String label) {
    return labels.computeIfAbsent(label, _ -> unlessSuperseded(() -> read(label)));
  }

  private List<IndexedVector<Entry>> read(String label) {
    List<IndexedVector<Entry>> points = new ArrayList<>();
    projections.scan(
        ProjectionDocuments.labelled(label),
        ProjectionDocuments.LARGEST_PAGE,
        hits -> hits.forEach(hit -> points.add(ProjectionDocuments.point(hit))));
    return points;
  }

  @Override
  public Optional<Neighbour<Entry>> nearestOf(String label, float[] vector) {
    KnnSearch query =
        new KnnSearch(
            projections, vector, Search.top(1), List.of(ProjectionDocuments.labelled(label)));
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
