package dev.eigendex.engine;

import dev.eigendex.Coordinates;
import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Entry;
import dev.eigendex.Match;
import dev.eigendex.Pixels;
import dev.eigendex.Search;
import dev.eigendex.SearchResult;
import dev.eigendex.Verification;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.image.Master;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.index.Neighbour;
import dev.eigendex.model.Curve;
import dev.eigendex.model.Judge;
import dev.eigendex.model.Judgement;
import dev.eigendex.model.Query;
import dev.eigendex.store.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers queries from one snapshot, from projection to reply.
 *
 * @param masters reads an entry's master by its id
 */
record Recogniser(Snapshot snapshot, Function<String, Optional<Pixels>> masters) {
  private static final String MIRRORED = "it is the mirror image of its first match";

  /** Projections this near are of one picture. */
  private static final double SAME = 1e-3;

  /** A query and its nearest entries. */
  private record Found(Query query, List<Neighbour<Entry>> neighbours) {
    double nearest() {
      return neighbours.isEmpty() ? Double.POSITIVE_INFINITY : neighbours.getFirst().distance();
    }
  }

  List<SearchResult> search(List<Master> pictures, Search search) {
    List<Query> queries = snapshot.model().queries(pictures.stream().map(Master::pixels).toList());
    List<List<Neighbour<Entry>>> found =
        snapshot.nearest(queries.stream().map(Recogniser::coordinates).toList(), search);
    return Batches.map(
        IntStream.range(0, pictures.size()).boxed().toList(),
        i ->
            result(
                pictures.get(i),
                withoutColourIfGrey(
                    new Found(queries.get(i), found.get(i)),
                    coordinates -> snapshot.nearest(coordinates, search)),
                search));
  }

  /** Searches a colour gallery again for a grey picture, unless it holds that very picture. */
  private Found withoutColourIfGrey(Found first, Function<float[], List<Neighbour<Entry>>> find) {
    return first.nearest() < SAME
        ? first
        : snapshot
            .model()
            .withoutColour(first.query)
            .map(query -> new Found(query, find.apply(coordinates(query))))
            .orElse(first);
  }

  private SearchResult result(Master picture, Found near, Search search) {
    Query query = near.query;
    Found found = offset(query) <= search.within() ? near : new Found(query, List.of());
    Judgement judgement = judge(found, search.falseAccept());
    Judge judge = judge();
    Map<String, Double> poses = new HashMap<>();
    List<Match> matches = new ArrayList<>();
    for (Neighbour<Entry> neighbour : found.neighbours) {
      Entry entry = neighbour.item();
      matches.add(
          new Match(
              entry.id(),
              entry.label(),
              neighbour.distance() + offset(query),
              pose(entry, query.projection(), poses),
              entry.metadata(),
              matches.isEmpty()
                  ? judgement.strangerChance()
                  : judge.strangerChance(query, neighbour.distance())));
    }
    return new SearchResult(
        List.copyOf(matches),
        generation(),
        query.projection().residual(),
        judgement.verdict(),
        notes(picture, judgement),
        picture.box(),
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

  Verification verify(Master picture, String label, @Nullable Double falseAccept) {
    Function<float[], List<Neighbour<Entry>>> find =
        coordinates ->
            List.of(
                snapshot
                    .nearestOf(label, coordinates)
                    .orElseThrow(
                        () ->
                            new EigendexException(
                                Reason.LABEL_NOT_FOUND, "no entry has the label " + label)));
    Query query = snapshot.model().query(picture.pixels());
    Found found = withoutColourIfGrey(new Found(query, find.apply(coordinates(query))), find);
    Judgement judgement = judge(found, falseAccept);
    return new Verification(
        judgement.verdict(),
        found.nearest() + offset(found.query),
        generation(),
        notes(picture, judgement),
        judgement.strangerChance(),
        picture.box());
  }

  private Judge judge() {
    return new Judge(snapshot.model(), snapshot.size(), snapshot.pendingChanges() > 0);
  }

  private Judgement judge(Found found, @Nullable Double falseAccept) {
    return judge()
        .judge(
            found.query,
            found.nearest(),
            () ->
                found.neighbours.stream()
                    .findFirst()
                    .flatMap(first -> masters.apply(first.item().id())),
            Objects.requireNonNullElse(falseAccept, snapshot.model().settings().falseAccept()));
  }

  private static List<String> notes(Master picture, Judgement judgement) {
    return judgement.mirrored()
        ? Stream.concat(picture.notes().stream(), Stream.of(MIRRORED)).toList()
        : picture.notes();
  }

  private static float[] coordinates(Query query) {
    return query.projection().coordinates();
  }

  Coordinates project(Master master) {
    Projection projection = snapshot.model().project(master.pixels());
    return new Coordinates(projection.coordinates(), projection.residual(), generation());
  }

  /** With no components every entry is the mean, and the residual is the distance to it. */
  private static double offset(Query query) {
    return coordinates(query).length == 0 ? query.projection().residual() : 0;
  }

  long generation() {
    return snapshot.generation().number();
  }
}
