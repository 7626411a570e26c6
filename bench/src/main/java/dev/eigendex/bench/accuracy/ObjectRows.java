package dev.eigendex.bench.accuracy;

import static dev.eigendex.Settings.DEFAULTS;
import static dev.eigendex.bench.PublicSets.enrolled;
import static dev.eigendex.bench.PublicSets.probes;
import static java.util.Objects.requireNonNull;

import dev.eigendex.Enrollment;
import dev.eigendex.Region.Box;
import dev.eigendex.Settings;
import dev.eigendex.Settings.Crop;
import dev.eigendex.bench.PublicSets;
import dev.eigendex.eval.Composite;
import dev.eigendex.eval.Composite.Kind;
import java.util.ArrayList;
import java.util.List;

/** Objects on a table, with {@code --crop object}. */
final class ObjectRows {
  static final Settings OBJECT = DEFAULTS.withCrop(Crop.OBJECT);
  private static final double LEAST_OVERLAP = 0.5;

  private ObjectRows() {}

  static void print(Sheet sheet) {
    try (var gallery = new Learned(bench("enroll"), OBJECT)) {
      alone(sheet, gallery);
      several(sheet, gallery);
    }
    greyObjects(sheet);
  }

  static List<Enrollment> bench(String manifest) {
    return PublicSets.read("bench/" + manifest + ".csv");
  }

  private static void alone(Sheet sheet, Learned gallery) {
    for (String scene : List.of("clean", "turned", "shadow", "field")) {
      Counts counts = gallery.search(bench(scene));
      sheet.named("bench " + scene, counts, 90);
      sheet.atLeast("bench " + scene + ": rank-1", counts.rank1(), 99);
    }
    sheet.named("bench grain", gallery.search(bench("grain")), 85);
    sheet.named("bench covered", gallery.search(bench("covered")), 60);
    Counts grey =
        gallery.search(Pictures.changed(bench("field"), 1, (picture, _) -> Pictures.grey(picture)));
    sheet.named("bench field, queried in grey", grey);
    sheet.rate("bench field, queried in grey: rank-1", grey.rank1());
  }

  /** The frames hold no strangers, so field's stand in, with the boxes that the crop gives. */
  private static void several(Sheet sheet, Learned gallery) {
    List<Frame> frames = new ArrayList<>(Frame.read(PublicSets.path("bench/several.json")));
    for (Enrollment probe : bench("field")) {
      if (!gallery.knows(probe)) {
        Box box = requireNonNull(gallery.gallery().search(probe.image(), 1).box());
        frames.add(new Frame(probe.image(), List.of(new Frame.Truth(probe.label(), box))));
      }
    }
    Counts all = gallery.searchAll(frames, LEAST_OVERLAP);
    sheet.named("bench several, each with its box", all, 88);
    sheet.named(
        "bench several, given loose boxes",
        gallery.search(Frame.looselyBoxed(frames)),
        all.named().percent() - 3);
  }

  /** As in bench, six upright views of each are enrolled, and eight others are probes. */
  private static void greyObjects(Sheet sheet) {
    List<Enrollment> views = new ArrayList<>(enrolled("coil20-36"));
    views.addAll(probes("coil20-36"));
    List<Enrollment> upright = onTable(posed(views, 0, 60), Kind.CLEAN);
    List<Enrollment> turned = onTable(posed(views, 10, 45), Kind.TURNED);
    List<Enrollment> field = onTable(posed(views, 35, 45), Kind.FIELD);
    Counts ofTurned = Counts.NONE;
    Counts ofField = Counts.NONE;
    for (List<Enrollment> fold : Draws.folds(upright)) {
      try (var gallery = new Learned(fold, OBJECT)) {
        ofTurned = ofTurned.plus(gallery.search(turned));
        ofField = ofField.plus(gallery.search(field));
      }
    }
    sheet.named("coil20 turned", ofTurned);
    sheet.atLeast("coil20 turned: rank-1", ofTurned.rank1(), 95);
    sheet.named("coil20 field", ofField);
    sheet.atLeast("coil20 field: rank-1", ofField.rank1(), 95);
  }

  private static List<Enrollment> posed(List<Enrollment> views, int first, int step) {
    return views.stream().filter(view -> requireNonNull(view.pose()) % step == first).toList();
  }

  private static List<Enrollment> onTable(List<Enrollment> views, Kind kind) {
    return Pictures.changed(
        views,
        kind.name().hashCode(),
        (view, random) -> Composite.ofObjects(List.of(view), kind, random).pixels());
  }
}
