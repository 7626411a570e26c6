package dev.eigendex.bench.accuracy;

import static dev.eigendex.Settings.DEFAULTS;
import static dev.eigendex.bench.PublicSets.enrolled;
import static dev.eigendex.bench.PublicSets.probes;

import dev.eigendex.Enrollment;
import dev.eigendex.Pixels;
import dev.eigendex.Settings.Crop;
import dev.eigendex.cli.output.Text;
import dev.eigendex.eval.Canvas;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Subjects pasted on a canvas at random places and scales, for the crops to find. */
final class PastedRows {
  private PastedRows() {}

  static void print(Sheet sheet) {
    pasted(sheet, "coil20-8", Crop.OBJECT, 0, 97.7, 98);
    pasted(sheet, "orl-5", Crop.FACE, 15, 99, 98.5);
  }

  private static void pasted(
      Sheet sheet, String split, Crop crop, double tilt, double leastOnBlack, double leastOnGrey) {
    String measure = split + " pasted on %s, --crop " + Text.word(crop) + ": rank-1";
    try (var gallery = new Learned(enrolled(split), DEFAULTS.withCrop(crop))) {
      sheet.atLeast(
          measure.formatted("black"),
          gallery.search(scattered(split, true, tilt)).rank1(),
          leastOnBlack);
      sheet.atLeast(
          measure.formatted("any grey"),
          gallery.search(scattered(split, false, tilt)).rank1(),
          leastOnGrey);
    }
  }

  private static List<Enrollment> scattered(String split, boolean black, double tilt) {
    var random = new SplittableRandom(1);
    List<Enrollment> pasted = new ArrayList<>();
    for (Enrollment probe : probes(split)) {
      Pixels scene =
          Canvas.scatter(Pictures.pixels(probe), black ? 0 : random.nextInt(256), tilt, random);
      pasted.add(Enrollment.of(probe.label(), scene));
    }
    return pasted;
  }
}
