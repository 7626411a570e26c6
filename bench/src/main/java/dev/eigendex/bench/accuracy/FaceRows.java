package dev.eigendex.bench.accuracy;

import static dev.eigendex.Settings.DEFAULTS;
import static dev.eigendex.bench.PublicSets.enrolled;
import static dev.eigendex.bench.PublicSets.probes;

import com.google.common.collect.Lists;
import dev.eigendex.Enrollment;
import dev.eigendex.Settings.Crop;
import dev.eigendex.eval.Composite;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Four ORL faces in a frame, known and strange at random, with {@code --crop face}. */
final class FaceRows {
  /** The truth is the whole portrait, of which the face is about half. */
  private static final double LEAST_OVERLAP = 0.3;

  /** Two of the four, since finding faces is slow. */
  private static final List<String> SPLITS = List.of("orl-open1", "orl-open2");

  private FaceRows() {}

  static void print(Sheet sheet) {
    Counts all = Counts.NONE;
    Counts boxed = Counts.NONE;
    for (String split : SPLITS) {
      List<Frame> frames = frames(probes(split), split.hashCode());
      try (var gallery = new Learned(enrolled(split), DEFAULTS.withCrop(Crop.FACE))) {
        all = all.plus(gallery.searchAll(frames, LEAST_OVERLAP));
        boxed = boxed.plus(gallery.search(Frame.looselyBoxed(frames)));
      }
    }
    sheet.named("orl-open1 and 2, four in a frame", all, 85);
    sheet.named("orl-open1 and 2, given loose boxes", boxed, all.named().percent() - 3);
  }

  private static List<Frame> frames(List<Enrollment> faces, long seed) {
    var random = new SplittableRandom(seed);
    List<Frame> frames = new ArrayList<>();
    for (List<Enrollment> four : Lists.partition(Draws.shuffled(faces, seed), 4)) {
      Composite scene = Composite.ofFaces(four.stream().map(Pictures::pixels).toList(), random);
      frames.add(
          new Frame(
              scene.pixels(),
              IntStream.range(0, four.size())
                  .mapToObj(i -> new Frame.Truth(four.get(i).label(), scene.boxes().get(i)))
                  .toList()));
    }
    return frames;
  }
}
