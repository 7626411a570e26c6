package dev.eigendex.image;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Pixels;
import dev.eigendex.image.Segmentation.Subject;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Cuts objects out of a plain background, and centres each on a black square. Each is scaled by its
 * own size alone, so that an enrolled view and a lone query agree.
 */
record ObjectCrop(PixelSource picture, int maxSide) implements Cropper {
  /** The share of the square that the object spans. The margin lets a master be cropped again. */
  private static final double SPAN = 15 / 16.0;

  /** The pixels of background round a box that it takes to learn the background there. */
  private static final int LEAST_MARGIN = 24;

  @Override
  public Master largest() {
    List<Subject> subjects =
        Segmentation.of(picture, picture.bounds()).orElseThrow(ObjectCrop::notPlain).subjects();
    if (subjects.isEmpty()) {
      throw noObject("nothing stands out from the background");
    }
    Subject largest = subjects.getFirst();
    long alike = subjects.stream().filter(other -> 10 * other.size() > largest.size()).count();
    return master(largest).largestOf(alike, "objects");
  }

  @Override
  public Master inBox(Area box) {
    Optional<Segmentation> whole = Segmentation.of(picture, picture.bounds());
    return subjectsIn(box, whole).orElse(List.of()).stream()
        .max(Comparator.comparingDouble(subject -> subject.box().overlap(box)))
        .map(this::master)
        .orElseGet(() -> asItIs(box, whole));
  }

  @Override
  public List<Master> all(Area where) {
    List<Subject> subjects =
        subjectsIn(where, Segmentation.of(picture, picture.bounds()))
            .orElseThrow(ObjectCrop::notPlain);
    Masters.requireFew(subjects, "objects");
    var held = new ObjectCrop(picture.heldFor(subjects.size()), maxSide);
    return subjects.stream().map(held::master).toList();
  }

  /**
   * The objects in an area, if the background is plain. The whole picture tells the background
   * best, and gives the very masters that it would without a box. In clutter, the area's margin
   * must do.
   */
  private Optional<List<Subject>> subjectsIn(Area where, Optional<Segmentation> whole) {
    Area around =
        where.grown(Math.max(LEAST_MARGIN, where.longerSide() / 4)).within(picture.bounds());
    Optional<List<Subject>> found = whole.map(scene -> scene.subjectsIn(where));
    boolean complete =
        whole.filter(Segmentation::isComplete).isPresent() && !found.orElseThrow().isEmpty();
    return complete || around.equals(picture.bounds())
        ? found
        : Segmentation.of(picture, around).map(scene -> scene.subjectsIn(where)).or(() -> found);
  }

  private Master master(Subject rough) {
    Subject found = rough.closer(picture, maxSide);
    Subject subject = found.isRectangle() ? onSheet(found.box()).orElse(found) : found;
    return new Master(centred(subject.cutOut(picture, side())), subject.box());
  }

  private Master asItIs(Area box, Optional<Segmentation> whole) {
    Patch patch = Patch.of(picture, box, side());
    Pixels pixels =
        whole
            .map(scene -> new Matte(patch, scene.background()))
            .map(matte -> matte.onBlack(matte.thresholded().filled()))
            .orElse(patch.pixels());
    return new Master(centred(pixels), box);
  }

  /** A rectangle with a plain edge, and something across most of it, is a second background. */
  private Optional<Subject> onSheet(Area box) {
    Area sheet = box.grown(-Math.max(1, box.longerSide() / 64));
    if (Math.min(sheet.width(), sheet.height()) < Masters.LEAST_SIDE) {
      return Optional.empty();
    }
    return Segmentation.of(picture, sheet)
        .flatMap(scene -> scene.subjects().stream().findFirst())
        .filter(subject -> subject.box().longerSide() > 0.6 * sheet.longerSide());
  }

  private int side() {
    return (int) (maxSide * SPAN);
  }

  private static Pixels centred(Pixels object) {
    int side = (int) Math.ceil(Math.max(object.width(), object.height()) / SPAN);
    int channels = object.channels();
    int stride = object.width() * channels;
    int corner = (side - object.height()) / 2 * side + (side - object.width()) / 2;
    byte[] square = new byte[side * side * channels];
    for (int y = 0; y < object.height(); y++) {
      System.arraycopy(
          object.samples(), y * stride, square, (corner + y * side) * channels, stride);
    }
    return new Pixels(side, side, channels, square);
  }

  private static EigendexException notPlain() {
    return noObject("the background is not plain");
  }

  private static EigendexException noObject(String why) {
    return new EigendexException(Reason.NO_SUBJECT, "found no object: " + why);
  }
}
