package dev.eigendex.bench.accuracy;

import static dev.eigendex.bench.PublicSets.enrolled;
import static dev.eigendex.bench.PublicSets.probes;

import dev.eigendex.Enrollment;
import dev.eigendex.bench.Race;
import java.util.List;
import org.bytedeco.opencv.global.opencv_core;

/** The time from a JPEG file's bytes to a label, on one thread, against {@link Sift}. */
final class SiftRows {
  private static final int SEARCHES_A_TURN = 40;
  private static final int TURNS = 7;

  /** The compiler takes a few thousand searches, which is longer than a race waits. */
  private static final int WARMING_PASSES = 8;

  private SiftRows() {}

  static void print(Sheet sheet) {
    List<Enrollment> enrolled = ObjectRows.bench("enroll");
    OpenCv.load();
    int threads = opencv_core.getNumThreads();
    opencv_core.setNumThreads(1);
    try (var learned = new Learned(enrolled, ObjectRows.OBJECT);
        var sift = new Sift(enrolled)) {
      List<Enrollment> probes =
          Draws.shuffled(ObjectRows.bench("field").stream().filter(learned::knows).toList(), 1);
      long right = probes.stream().filter(probe -> sift.label(probe).equals(probe.label())).count();
      sheet.rate("bench field, OpenCV's SIFT: rank-1", new Rate(right, probes.size()));
      for (int pass = 0; pass < WARMING_PASSES; pass++) {
        probes.forEach(probe -> learned.gallery().search(probe.image(), 1));
      }
      Race race = new Race();
      var ours =
          race.add(
              "  Eigendex, a search",
              SEARCHES_A_TURN,
              i -> learned.gallery().search(probes.get(i % SEARCHES_A_TURN).image(), 1));
      var theirs =
          race.add(
              "  OpenCV's SIFT, a search",
              SEARCHES_A_TURN,
              i -> sift.label(probes.get(i % SEARCHES_A_TURN)));
      race.run(TURNS);
      sheet.atMost(
          "bench field: a search's time over SIFT's", ours.micros() / theirs.micros(), 0.1);
    } finally {
      opencv_core.setNumThreads(threads);
    }
  }
}
