package dev.eigendex.bench.accuracy;

import static dev.eigendex.Settings.DEFAULTS;
import static dev.eigendex.bench.PublicSets.enrolled;
import static dev.eigendex.bench.PublicSets.probes;

import dev.eigendex.Enrollment;
import dev.eigendex.bench.PublicSets;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** What a gallery of faces makes of pictures of another kind. */
final class ForeignRows {
  private ForeignRows() {}

  static void print(Sheet sheet) {
    List<Enrollment> objects = new ArrayList<>(PublicSets.read("coil20"));
    objects.addAll(PublicSets.read("coil100"));
    var random = new SplittableRandom(1);
    List<Enrollment> noise =
        Stream.generate(() -> Enrollment.of(null, Pictures.noise(92, 112, random)))
            .limit(200)
            .toList();
    try (var faces = new Learned(enrolled("orl-5"), DEFAULTS)) {
      sheet.atLeast("orl-5: COIL pictures foreign", faces.search(objects).foreign(), 99);
      sheet.atLeast("orl-5: noise foreign", faces.search(noise).foreign(), 99);
      sheet.atMost("orl-5: its own probes foreign", faces.search(probes("orl-5")).foreign(), 2);
    }
  }
}
