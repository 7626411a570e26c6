package dev.eigendex.image;

import dev.eigendex.Pixels;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The objects on a plain background in one patch. A threshold cuts them out wherever it agrees with
 * the {@link Foreground}, as it does on an even table. Those masters must not change by a bit,
 * since galleries know by its master a file that they already hold.
 */
final class Segmentation {
  private static final int SIDE = 512;

  /** The shares of the foreground that a threshold may add as shadow or grain, and may lose. */
  private static final double MOST_ADDED = 0.01;

  private static final double MOST_LOST = 0.05;

  private final Patch patch;
  private final BackgroundModel background;

  /** Whether a threshold will do. */
  private final boolean even;

  private final double rimTolerance;
  private final Mask foreground;
  private final Mask mask;
  private final List<Blob> objects;

  private Segmentation(Patch patch, BackgroundModel background) {
    this.patch = patch;
    this.background = background;
    var matte = new Matte(patch, background);
    Mask thresholded = matte.thresholded();
    ForegroundCues cues =
        background.isDark() ? null : new ForegroundCues(patch, background, matte.contrast());
    foreground = cues == null ? thresholded : Foreground.of(cues);
    even = cues == null || agree(thresholded, foreground);
    rimTolerance = cues == null ? background.tolerance() : cues.nearTolerance();
    mask = even ? thresholded : matte.trimmed(foreground, rimTolerance);
    Predicate<Blob> isObject = cues == null ? _ -> true : cues::isObject;
    objects = Fragments.join(mask, foreground, background.isDark(), isObject);
  }

  /** Looks at an area, if its edge is plain. */
  static Optional<Segmentation> of(PixelSource picture, Area area) {
    return of(Patch.of(picture, area, SIDE));
  }

  private static Optional<Segmentation> of(Patch patch) {
    return BackgroundModel.of(patch).map(background -> new Segmentation(patch, background));
  }

  private boolean agree(Mask thresholded, Mask foreground) {
    int pixels = foreground.count();
    Mask solid = thresholded.withoutSpecks(ForegroundCues.SPECK);
    // A grain raises the threshold, which then misses what it would find on an even table.
    double mostLost = background.isGrained() ? MOST_ADDED : MOST_LOST;
    return solid.minus(foreground.dilated(1)).count() <= MOST_ADDED * pixels
        && foreground.eroded(3).minus(solid.filled()).count() <= mostLost * pixels;
  }

  BackgroundModel background() {
    return background;
  }

  /** Whether it lists every object. It stops at one more than {@link Masters#MOST_SUBJECTS}. */
  boolean isComplete() {
    return objects.size() <= Masters.MOST_SUBJECTS;
  }

  List<Subject> subjectsIn(Area area) {
    return subjects().stream().filter(subject -> subject.isIn(area)).toList();
  }

  /** Largest first. */
  List<Subject> subjects() {
    return objects.stream().map(blob -> new Subject(blob, patch.inPicture(blob.box()))).toList();
  }

  /** One object, and where it is in the picture. */
  final class Subject {
    private final Blob blob;
    private final Area box;
    private final boolean rectangle;

    private Subject(Blob blob, Area box) {
      this(blob, box, mask.fillsCorners(blob.box().grown(-1)));
    }

    private Subject(Blob blob, Area box, boolean rectangle) {
      this.blob = blob;
      this.box = box;
      this.rectangle = rectangle;
    }

    Area box() {
      return box;
    }

    /** The pixels of the picture that it covers. */
    double size() {
      return blob.pixels() * patch.step() * patch.step();
    }

    /** Whether it fills the corners of its box, as a sheet or a tile does. */
    boolean isRectangle() {
      return rectangle;
    }

    /** Whether three quarters of it are in an area. */
    private boolean isIn(Area area) {
      int[] inside = {0};
      blob.forEachRun(
          (y, from, to) -> {
            double row = patch.pictureY(y + 0.5);
            if (row >= area.y() && row < area.bottom()) {
              long left = Math.max(from, Math.round(patch.patchX(area.x())));
              long right = Math.min(to, Math.round(patch.patchX(area.right())));
              inside[0] += (int) Math.max(0, right - left);
            }
          });
      return 4 * inside[0] >= 3 * blob.pixels();
    }

    /** Seen again in more detail, if this scene shows it smaller than a master would. */
    Subject closer(PixelSource picture, int maxSide) {
      if (patch.step() <= 1 || box.longerSide() >= maxSide * patch.step()) {
        return this;
      }
      if (!even) {
        Area around = box.grown(box.longerSide() / 2).within(picture.bounds());
        return of(Patch.of(picture, around, 2 * maxSide)).stream()
            .flatMap(scene -> scene.subjects().stream())
            .filter(subject -> subject.box.overlap(box) > 0.6)
            .findFirst()
            .orElse(this);
      }
      Area around = box.grown((int) (2 * patch.step())).within(picture.bounds());
      Patch close = Patch.of(picture, around, SIDE);
      Mask exact = new Matte(close, background).thresholded().minus(others(close));
      return Fragments.asOne(exact)
          .map(all -> new Subject(blob, close.inPicture(all), exact.fillsCorners(all.grown(-1))))
          .orElse(this);
    }

    /** Alone on black, in its box, with no side longer than some pixels. */
    Pixels cutOut(PixelSource picture, int side) {
      // Reading a large picture again would decode it again.
      boolean inHand =
          patch.step() > 4
              && box.longerSide() >= 2 * side * patch.step()
              && Math.min(box.width(), box.height()) >= 2 * Masters.LEAST_SIDE * patch.step();
      Patch close = inHand ? patch.part(box, side) : Patch.of(picture, box, side);
      var matte = new Matte(close, background);
      if (even) {
        return matte.onBlack(matte.thresholded().minus(others(close)).filled());
      }
      Mask own = blob.in(patch);
      Mask rough = own.dilated(2).minus(mask.minus(own)).and(foreground).resampled(patch, close);
      return matte.onBlack(matte.trimmed(rough, rimTolerance).filled());
    }

    /** The other objects, as a closer patch sees them. */
    private Mask others(Patch close) {
      List<Blob> near = new ArrayList<>(objects);
      near.removeIf(other -> other.equals(blob) || !other.box().overlaps(blob.box().grown(4)));
      if (near.isEmpty()) {
        return new Mask(close.pixels().width(), close.pixels().height());
      }
      Mask others = mask.none();
      near.forEach(others::add);
      return others.dilated(2).minus(blob.in(patch)).resampled(patch, close);
    }
  }
}
