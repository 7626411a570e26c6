package dev.eigendex.bench.accuracy;

import static dev.eigendex.bench.PublicSets.enrolled;
import static dev.eigendex.bench.PublicSets.probes;

/** The pose of views that lie halfway between enrolled ones, 10 degrees apart. */
final class PoseRows {
  private PoseRows() {}

  static void print(Sheet sheet) {
    sheet.atMost(
        "coil20-36: mean pose error, degrees", Splits.searched("coil20-36").poseError(), 1);
    sheet.atMost(
        "coil20-36, --crop object: mean pose error, degrees",
        Learned.search(enrolled("coil20-36"), probes("coil20-36"), ObjectRows.OBJECT).poseError(),
        1);
  }
}
