package dev.eigendex.image;

import dev.eigendex.Pixels;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The objects on a plain background in one patch. */
final class Scene {
  /** Smaller things than this share of the largest are crumbs. */
  private static final double LEAST_SHARE = 1 / 400.0;

  private final Patch patch;
  private final Background background;
  private final Evidence evidence;
  private final Mask foreground;
  private final Silhouette silhouette;
  private final List<Blob> objects = new ArrayList<>();

  Scene(Patch patch, Background background) {
    this.patch = patch;
    this.background = background;
    evidence = new Evidence(patch, background);
    foreground = Foreground.of(evidence);
    silhouette = new Silhouette(patch, background, evidence, foreground);
    List<Blob> blobs = silhouette.mask().blobs();
    blobs.sort(Comparator.comparingInt(Blob::pixels).reversed());
    group(blobs);
    objects.sort(Comparator.comparingInt(Blob::pixels).reversed());
  }

  /** Joins to each object the pieces that a band of the background's colour has cut off it. */
  private void group(List<Blob> blobs) {
    boolean[] taken = new boolean[blobs.size()];
    int least = blobs.isEmpty() ? 0 : (int) (LEAST_SHARE * blobs.getFirst().pixels());
    for (int i = 0; i < blobs.size() && objects.size() <= Masters.MOST_SUBJECTS; i++) {
      Blob object = blobs.get(i);
      if (taken[i]
          || object.pixels() < least
          || object.box().longerSide() < Masters.LEAST_SIDE
          || !evidence.isObject(object)) {
        continue;
      }
      objects.add(object);
      // An object's own dark parts vanish on a dark background.
      int gap = object.box().longerSide() / (background.isDark() ? 8 : 30);
      Area around = object.box().grown(gap);
      int pixels = object.pixels();
      Mask near = null;
      for (int j = i + 1; j < blobs.size(); j++) {
        Blob piece = blobs.get(j);
        if (!taken[j] && 4 * piece.pixels() < pixels && around.overlaps(piece.box())) {
          near = near == null ? object.in(patch).dilated(gap) : near;
          taken[j] = near.count(piece) > piece.pixels() / 8;
          if (taken[j] && (piece.pixels() >= pixels / 50 || holds(object.box(), piece.box()))) {
            object.add(piece);
          }
        }
      }
    }
  }

  private static boolean holds(Area outer, Area inner) {
    return outer.union(inner).equals(outer);
  }

  Patch patch() {
    return patch;
  }

  Background background() {
    return background;
  }

  /** Largest first. One more than {@link Masters#MOST_SUBJECTS} stands for any greater number. */
  List<Blob> objects() {
    return objects;
  }

  /** Where an object is in the picture. */
  Area box(Blob object) {
    return patch.inPicture(object.box());
  }

  /** Whether an object fills the corners of its box, as a sheet or a tile does. */
  boolean isRectangle(Blob object) {
    Area box = object.box().grown(-1);
    Mask mask = silhouette.mask();
    return mask.has(box.x(), box.y())
        && mask.has(box.right() - 1, box.y())
        && mask.has(box.x(), box.bottom() - 1)
        && mask.has(box.right() - 1, box.bottom() - 1);
  }

  /** An object alone on black, in a patch of its box at any resolution. */
  Pixels cutOut(Blob object, Patch close) {
    Mask own = object.in(patch);
    Mask rough = own.dilated(2).minus(silhouette.mask().minus(own)).and(foreground);
    var exact = new Silhouette(close, background, evidence, rough.seenIn(patch, close));
    return exact.onBlack(exact.mask());
  }
}
