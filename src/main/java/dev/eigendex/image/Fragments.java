package dev.eigendex.image;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Merges the connected components of one object, where a band of the background's colour has split
 * it.
 */
final class Fragments {
  private static final Comparator<Blob> LARGEST_FIRST =
      Comparator.comparingInt(Blob::pixels).reversed();

  /** Components this many times smaller than the largest are noise. */
  private static final int NOISE_RATIO = 400;

  /** Pieces this many times smaller than their object do not widen its box. */
  private static final int MINOR_RATIO = 50;

  private Fragments() {}

  /**
   * The objects in a mask, largest first, up to one more than {@link Masters#MOST_SUBJECTS}.
   *
   * @param foreground holds together what only a threshold has parted
   * @param onDark whether an object's own dark parts vanish, so that even its halves may lie apart
   */
  static List<Blob> join(Mask mask, Mask foreground, boolean onDark, Predicate<Blob> isObject) {
    List<Blob> loose = mask.blobs();
    loose.sort(LARGEST_FIRST);
    int least = loose.isEmpty() ? 0 : loose.getFirst().pixels() / NOISE_RATIO;
    List<Blob> objects = new ArrayList<>();
    for (int i = 0; i < loose.size() && objects.size() <= Masters.MOST_SUBJECTS; i++) {
      Blob object = loose.get(i);
      if (object.pixels() >= least
          && object.box().longerSide() >= Masters.LEAST_SIDE
          && isObject.test(object)) {
        gather(object, loose.subList(i + 1, loose.size()), foreground, onDark);
        objects.add(object);
      }
    }
    objects.sort(LARGEST_FIRST);
    return objects;
  }

  /** Takes an object's pieces out of a list, and adds them to it. */
  private static void gather(Blob object, List<Blob> loose, Mask foreground, boolean onDark) {
    int pixels = object.pixels();
    int gap = object.box().longerSide() / 6;
    Area around = object.box().grown(gap);
    if (loose.stream().noneMatch(piece -> piece.box().overlaps(around))) {
      return;
    }
    Mask own = foreground.none();
    own.add(object);
    Mask body = foreground.none();
    foreground.blobs().stream().filter(blob -> own.count(blob) > 0).forEach(body::add);
    Mask near = body.dilated(onDark ? gap : gap / 2);
    List<Blob> pieces = new ArrayList<>();
    for (Blob piece : loose) {
      boolean lesser = onDark || 4 * piece.pixels() < pixels;
      boolean minor = MINOR_RATIO * piece.pixels() < pixels && piece.box().overlaps(around);
      if (minor || body.count(piece) > 0 || (lesser && near.count(piece) > 0)) {
        pieces.add(piece);
      }
    }
    loose.removeAll(new HashSet<>(pieces));
    for (Blob piece : pieces) {
      if (MINOR_RATIO * piece.pixels() >= pixels || object.box().holds(piece.box())) {
        object.add(piece);
      }
    }
  }

  /** The box round a mask that shows one object, without its minor components. */
  static Optional<Area> asOne(Mask mask) {
    List<Blob> blobs = mask.blobs();
    int most = blobs.stream().mapToInt(Blob::pixels).max().orElse(0);
    return blobs.stream()
        .filter(blob -> MINOR_RATIO * blob.pixels() >= most)
        .map(Blob::box)
        .reduce(Area::union)
        .filter(box -> box.longerSide() >= Masters.LEAST_SIDE);
  }
}
