package dev.eigendex.engine;

import dev.eigendex.Coordinates;
import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Entry;
import dev.eigendex.Match;
import dev.eigendex.Search;
import dev.eigendex.SearchResult;
import dev.eigendex.Verdict;
import dev.eigendex.Verification;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.image.Master;
import dev.eigendex.index.Neighbour;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.model.Curve;
import dev.eigendex.model.Model;
import dev.eigendex.store.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers queries from one snapshot, from projection to reply. */
record Recogniser(Snapshot snapshot) {
  List<SearchResult> search(List<Master> masters, Search search) {
    List<Projection> queries =
        snapshot.model().project(masters.stream().map(Master::pixels).toList());
    List<List<Neighbour<Entry>>> found =
        snapshot.nearest(queries.stream().map(Projection::coordinates).toList(), search);
    return Batches.map(
        IntStream.range(0, masters.size()).boxed().toList(),
        i -> result(queries.get(i), masters.get(i), found.get(i), search));
  }

  private SearchResult result(
      Projection query, Master master, List<Neighbour<Entry>> found, Search search) {
    Map<String, Double> poses = new HashMap<>();
    List<Match> matches = new ArrayList<>();
    if (offset(query) <= search.within()) {
      for (Neighbour<Entry> neighbour : found) {
        Entry entry = neighbour.item();
        double distance = neighbour.distance() + offset(query);
        matches.add(
            new Match(
                entry.id(),
                entry.label(),
                distance,
                pose(entry, query, poses),
                entry.metadata(),
                strangerChance(distance)));
      }
    }
    double nearest = matches.isEmpty() ? Double.POSITIVE_INFINITY : matches.getFirst().distance();
    return new SearchResult(
        List.copyOf(matches),
        generation(),
        query.residual(),
        verdict(master, query, nearest, search.falseAccept()),
        master.notes(),
        master.box(),
        List.of());
  }

  private @Nullable Double pose(Entry entry, Projection query, Map<String, Double> known) {
    if (entry.pose() == null) {
      return null;
    }
    if (entry.label() == null) {
      return Curve.wrap(entry.pose());
    }
    double own = entry.pose();
    return known.computeIfAbsent(
        entry.label(),
        label -> {
          List<Curve.View> views = views(label); // Empty if a shared store has just lost them all.
          return views.isEmpty() ? Curve.wrap(own) : Curve.pose(views, query.coordinates());
        });
  }

  private List<Curve.View> views(String label) {
    List<Curve.View> views = new ArrayList<>();
    for (IndexedVector<Entry> point : snapshot.labelled(label)) {
      if (point.item().pose() != null) {
        views.add(new Curve.View(point.item().pose(), point.vector()));
      }
    }
    return views;
  }

  private Verdict verdict(
      Master master, Projection query, double distance, @Nullable Double falseAccept) {
    Model model = snapshot.model();
    double rate = Objects.requireNonNullElse(falseAccept, model.settings().falseAccept());
    return model.verdict(master.pixels(), query, distance, snapshot.size(), rate);
  }

  private @Nullable Double strangerChance(double distance) {
    return snapshot.model().strangerChance(distance, snapshot.size());
  }

  Verification verify(Master master, String label, @Nullable Double falseAccept) {
    Projection query = snapshot.model().project(master.pixels());
    double distance =
        snapshot
                .distanceTo(label, query.coordinates())
                .orElseThrow(
                    () ->
                        new EigendexException(
                            Reason.LABEL_NOT_FOUND, "no entry has the label " + label))
            + offset(query);
    return new Verification(
        verdict(master, query, distance, falseAccept),
        distance,
        generation(),
        master.notes(),
        strangerChance(distance),
        master.box());
  }

  Coordinates project(Master master) {
    Projection projection = snapshot.model().project(master.pixels());
    return new Coordinates(projection.coordinates(), projection.residual(), generation());
  }

  /** With no components every entry is the mean, and the residual is the distance to it. */
  private static double offset(Projection query) {
    return query.coordinates().length == 0 ? query.residual() : 0;
  }

  long generation() {
    return snapshot.generation().number();
  }
}
