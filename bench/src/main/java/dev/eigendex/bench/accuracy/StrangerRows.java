package dev.eigendex.bench.accuracy;

import static dev.eigendex.Settings.DEFAULTS;
import static dev.eigendex.bench.PublicSets.enrolled;
import static dev.eigendex.bench.PublicSets.probes;

import dev.eigendex.Enrollment;
import dev.eigendex.bench.PublicSets;
import java.util.ArrayList;
import java.util.List;

/** The named among strangers, with no crop, in galleries of every size. */
final class StrangerRows {
  private static final int DRAWS = 20;
  private static final int PICTURES_EACH = 3;

  private StrangerRows() {}

  static void print(Sheet sheet) {
    sheet.named("orl-open1 to 4", Draws.overOpenSplits(Splits::searched), 93);
    sheet.named("orl-1, 30 people at a time", Draws.overFolds("orl-1"), 80);
    closed(sheet, "coil30-4", 88);
    closed(sheet, "yaleb-light", 55);
    sheet.atMost("yaleb-light: known faces foreign", Splits.searched("yaleb-light").foreign(), 10);
    Counts wild = Splits.searched("lfw-open");
    sheet.named("lfw-open", wild);
    sheet.rate("lfw-open: rank-1", wild.rank1());
    List<Enrollment> faces = PublicSets.read("orl");
    for (int people : new int[] {1, 2, 3, 5}) {
      sheet.named("orl, " + people + " enrolled with 3 pictures each", few(faces, people), 75);
    }
  }

  /** The named are of the split as it is. It has no strangers, so they come from its folds. */
  private static void closed(Sheet sheet, String split, double leastNamed) {
    sheet.named(split, Splits.searched(split).plus(Draws.overFolds(split).strangers()), leastNamed);
  }

  /** Draws the people and their pictures. Every other picture is a probe. */
  private static Counts few(List<Enrollment> faces, int people) {
    Counts pooled = Counts.NONE;
    for (int draw = 0; draw < DRAWS; draw++) {
      List<Enrollment> probes = Draws.shuffled(faces, (long) people * DRAWS + draw);
      List<Enrollment> enrolled = new ArrayList<>();
      for (String person : Draws.labels(probes).subList(0, people)) {
        probes.stream()
            .filter(face -> person.equals(face.label()))
            .limit(PICTURES_EACH)
            .forEach(enrolled::add);
      }
      probes.removeAll(enrolled);
      pooled = pooled.plus(Learned.search(enrolled, probes, DEFAULTS));
    }
    return pooled;
  }
}
