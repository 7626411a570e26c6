package dev.eigendex.feature;

import dev.eigendex.Pixels;
import dev.eigendex.Settings.Frame;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A master fitted to the frame.
 *
 * @param colours red, green and blue, or none for a grey picture
 */
record Picture(Plane grey, List<Plane> colours) {
  static Picture of(Pixels master, Frame frame) {
    List<Plane> colours =
        master.channels() == 1
            ? List.of()
            : IntStream.range(0, 3).mapToObj(i -> Plane.channel(master, i).fit(frame)).toList();
    return new Picture(Plane.grey(master).fit(frame), colours);
  }

  Picture map(UnaryOperator<Plane> change) {
    return new Picture(change.apply(grey), colours.stream().map(change).toList());
  }
}
