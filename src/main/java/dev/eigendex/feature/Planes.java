package dev.eigendex.feature;

import dev.eigendex.Pixels;
import dev.eigendex.Settings.Frame;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A master fitted to the frame.
 *
 * @param colours red, green and blue, or none if the picture is grey or its colour is not wanted
 */
record Planes(Plane grey, List<Plane> colours) {
  static Planes of(Pixels master, Frame frame, boolean inColour) {
    List<Plane> colours =
        inColour && master.channels() > 1
            ? IntStream.range(0, 3).mapToObj(i -> Plane.channel(master, i).fit(frame)).toList()
            : List.of();
    return new Planes(Plane.grey(master).fit(frame), colours);
  }

  Planes map(UnaryOperator<Plane> change) {
    return new Planes(change.apply(grey), colours.stream().map(change).toList());
  }

  /** Grey, and then the colours. */
  List<Plane> all() {
    return Stream.concat(Stream.of(grey), colours.stream()).toList();
  }

  /** Red, green and blue, which are all the same in a grey picture. */
  List<Plane> rgb() {
    return colours.isEmpty() ? List.of(grey, grey, grey) : colours;
  }

  /** How much of a pixel is subject, from 0 to 1, given its level. A crop leaves the rest black. */
  static float coverage(float level) {
    return Math.min(1, level * (1 / 8f));
  }
}
