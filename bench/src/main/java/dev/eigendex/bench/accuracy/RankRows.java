package dev.eigendex.bench.accuracy;

import static dev.eigendex.Settings.DEFAULTS;
import static dev.eigendex.bench.PublicSets.enrolled;
import static dev.eigendex.bench.PublicSets.probes;

import dev.eigendex.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Rank-1 on the closed splits, beside OpenCV's three recognisers. */
final class RankRows {
  private record Floor(String split, double rank1) {}

  private static final List<Floor> FLOORS =
      List.of(
          new Floor("orl-5", 99),
          new Floor("orl-2", 97.1),
          new Floor("orl-1", 89),
          new Floor("coil20-8", 97.7),
          new Floor("coil30-4", 95.5),
          new Floor("yaleb-light", 91));

  private RankRows() {}

  /** Returns OpenCV's best error rates over the product's, each summed over the splits. */
  static double print(Sheet sheet) {
    double ours = 0;
    double theirs = 0;
    for (Floor floor : FLOORS) {
      Rate rank1 = Splits.searched(floor.split).rank1();
      sheet.atLeast(floor.split + ": rank-1", rank1, floor.rank1);
      double[] peers = OpenCv.rank1(enrolled(floor.split), probes(floor.split));
      System.out.printf(
          Locale.ROOT,
          "  OpenCV: Eigenfaces %.1f%%, Fisherfaces %.1f%%, LBPH %.1f%%%n",
          100 * peers[0],
          100 * peers[1],
          100 * peers[2]);
      ours += 1 - rank1.percent() / 100;
      theirs += 1 - Arrays.stream(peers).max().orElseThrow();
    }
    Settings lighting = DEFAULTS.withFeatures(Settings.Features.LIGHTING);
    sheet.atLeast(
        "yaleb-light, --features lighting: rank-1",
        Learned.search(enrolled("yaleb-light"), probes("yaleb-light"), lighting).rank1(),
        96.4);
    return theirs / ours;
  }
}
