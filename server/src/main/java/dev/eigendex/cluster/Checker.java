package dev.eigendex.cluster;

import static java.util.Objects.requireNonNull;

import dev.eigendex.CheckReport;
import dev.eigendex.Entry;
import dev.eigendex.Pixels;
import dev.eigendex.cluster.Entries.Detail;
import dev.eigendex.cluster.opensearch.Document;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.index.Point;
import dev.eigendex.model.Model;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Compares each entry with its checksum and its projection, while writes go on. */
final class Checker {
  private static final int MOST_PROBLEMS = 1000;

  /** Projections made on another machine may differ in their last bits. */
  private static final double TOLERANCE = 1e-4;

  private final Home home;
  private final GenerationRecord generation;
  private final Projections projections;
  private final List<String> problems = new ArrayList<>();

  Checker(Home home, GenerationRecord generation) {
    this.home = home;
    this.generation = generation;
    projections = home.projections(generation);
  }

  CheckReport run() {
    List<Long> marks = new CatchUp(home, generation).sweep();
    home.entries().scan(null, marks, List.of(Entries.LIVE), Detail.MASTER, this::checkEntries);
    projections.scan(Projections.LIVE, home.entries().page(), this::checkProjections);
    return new CheckReport(projections.tally().size(), generation.number(), List.copyOf(problems));
  }

  private void checkEntries(List<Row> rows) {
    for (Row row : rows) {
      Content content = requireNonNull(row.content());
      if (!content.intact()) {
        report(content.entry(), "has a picture that fails its checksum");
      }
    }
    List<Row> lacking = projections.lacking(rows);
    Map<String, Row> now =
        home.entries().get(lacking.stream().map(Row::document).toList(), Detail.REVISION);
    for (Row row : lacking) {
      Row latest = now.get(row.document());
      if (latest != null && latest.revision().equals(row.revision())) {
        report(requireNonNull(row.content()).entry(), "has no projection");
      }
    }
  }

  private void checkProjections(List<Document> hits) {
    List<Point<Entry>> points = hits.stream().map(Projections::point).toList();
    List<String> documents = points.stream().map(one -> Tokens.document(one.item().id())).toList();
    Map<String, Row> rows = home.entries().get(documents, Detail.MASTER);
    List<Point<Entry>> current = new ArrayList<>();
    List<Pixels> masters = new ArrayList<>();
    for (int i = 0; i < hits.size(); i++) {
      Row row = rows.get(documents.get(i));
      Point<Entry> point = points.get(i);
      if (row != null && row.revision().order() > hits.get(i).version()) {
        continue; // It was written since, or is reported above.
      }
      if (row == null || row.content() == null || !row.content().entry().equals(point.item())) {
        report(point.item(), "is served but not stored");
      } else if (row.content().intact()) {
        current.add(point);
        masters.add(row.content().pixels());
      }
    }
    Model model = home.model(generation);
    if (model.components() > 0) {
      Iterator<Projection> expected = model.project(masters).iterator();
      for (Point<Entry> point : current) {
        float[] coordinates = expected.next().coordinates();
        if (point.vector().length != coordinates.length
            || !(Vectors.distance(point.vector(), coordinates) <= TOLERANCE)) {
          report(point.item(), "has a projection that is not its picture's");
        }
      }
    }
  }

  private void report(Entry entry, String problem) {
    if (problems.size() < MOST_PROBLEMS) {
      problems.add("entry " + entry.id() + " " + problem);
    }
  }
}
