package dev.eigendex.image;

import dev.eigendex.Pixels;
import dev.eigendex.Region;
import java.util.List;

/**
 * The picture that a gallery stores or searches with: upright, cropped and small.
 *
 * @param notes choices made in reading it, such as which of several faces was taken
 * @param box where its subject is in the upright picture that it was cut from
 */
public record Master(Pixels pixels, List<String> notes, Region.Box box) {
  /** A master that is its own picture, as a stored one is. */
  public Master(Pixels pixels, List<String> notes) {
    this(pixels, notes, new Region.Box(0, 0, pixels.width(), pixels.height()));
  }

  Master(Pixels pixels, Area box) {
    this(pixels, List.of(), box.toBox());
  }

  /** With a note that it is the largest of several subjects, if it is. */
  Master largestOf(long count, String subjects) {
    return count == 1
        ? this
        : noting("found %d %s and took the largest".formatted(count, subjects));
  }

  Master noting(String note) {
    return new Master(pixels, List.of(note), box);
  }
}
