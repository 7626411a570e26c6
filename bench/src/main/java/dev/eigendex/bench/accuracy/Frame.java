package dev.eigendex.bench.accuracy;

import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import dev.eigendex.Enrollment;
import dev.eigendex.Image;
import dev.eigendex.Region.Box;
import java.awt.Rectangle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A picture of several subjects, and the truth about each. */
record Frame(Image image, List<Truth> subjects) {
  /** The pixels by which a loose box is too large on every side. */
  static final int SLACK = 10;

  record Truth(@Nullable String label, Box box) {
    /** Intersection over union. */
    double overlap(Box other) {
      Rectangle both = rectangle(box).intersection(rectangle(other));
      double shared = both.isEmpty() ? 0 : both.getWidth() * both.getHeight();
      return shared / (box.width() * box.height() + other.width() * other.height() - shared);
    }

    private static Rectangle rectangle(Box box) {
      return new Rectangle(box.x(), box.y(), box.width(), box.height());
    }
  }

  private record Listed(String label, List<Integer> box) {
    Truth truth() {
      return new Truth(label, new Box(box.get(0), box.get(1), box.get(2), box.get(3)));
    }
  }

  /** Reads a JSON file that lists the labels and boxes in each of its pictures. */
  static List<Frame> read(Path file) {
    try {
      return new Gson()
              .fromJson(Files.readString(file), new TypeToken<Map<String, List<Listed>>>() {})
              .entrySet()
              .stream()
              .map(
                  frame ->
                      new Frame(
                          Image.read(file.resolveSibling(frame.getKey())),
                          frame.getValue().stream().map(Listed::truth).toList()))
              .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A probe for each subject of each frame, with a loose box round it. */
  static List<Enrollment> looselyBoxed(List<Frame> frames) {
    return frames.stream()
        .flatMap(
            frame ->
                frame.subjects.stream()
                    .map(truth -> Enrollment.of(truth.label, frame.image.at(loose(truth.box)))))
        .toList();
  }

  private static Box loose(Box box) {
    int x = Math.max(0, box.x() - SLACK);
    int y = Math.max(0, box.y() - SLACK);
    return new Box(x, y, box.x() + box.width() + SLACK - x, box.y() + box.height() + SLACK - y);
  }
}
