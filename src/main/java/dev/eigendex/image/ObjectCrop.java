package dev.eigendex.image;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Pixels;
import dev.eigendex.image.Silhouette.Blob;
import java.util.List;
import java.util.Optional;

/**
 * Cuts one object out of a plain background, and centres it on a black square. Each picture is
 * scaled by its own object alone, so that an enrolled view and a lone query agree.
 */
final class ObjectCrop {
  private static final int OVERVIEW_SIDE = 512;

  /** The share of the square that the object spans. The margin lets a master be cropped again. */
  private static final double SPAN = 15 / 16.0;

  private ObjectCrop() {}

  /**
   * @param square whether it fills the corners of its box, as a sheet or a tile does
   * @param others how many other things of a like size there are
   */
  private record Found(Area box, Background background, boolean square, int others) {}

  static Master find(Picture picture, int maxSide) {
    Patch overview = Patch.of(picture, picture.bounds(), OVERVIEW_SIDE);
    Background background =
        Background.of(overview).orElseThrow(() -> noObject("the background is not plain"));
    Found object =
        locate(overview, background)
            .orElseThrow(() -> noObject("nothing stands out from the background"));
    if (overview.step() > 1 && object.box.longerSide() < maxSide * overview.step()) {
      Area around = object.box.grown((int) (2 * overview.step())).within(picture.bounds());
      Found rough = object;
      object =
          locate(Patch.of(picture, around, OVERVIEW_SIDE), background)
              .map(exact -> new Found(exact.box, background, exact.square, rough.others))
              .orElse(rough);
    }
    if (object.square) {
      object = onSheet(picture, object.box).orElse(object);
    }
    int side = (int) (maxSide * SPAN);
    // Reading a large picture again would decode it again.
    boolean inOverview =
        overview.step() > 4
            && object.box.longerSide() >= 2 * side * overview.step()
            && Math.min(object.box.width(), object.box.height())
                >= 2 * Masters.LEAST_SIDE * overview.step();
    Patch patch =
        inOverview ? overview.part(object.box, side) : Patch.of(picture, object.box, side);
    return new Master(
        centred(new Silhouette(patch, object.background).onBlack()),
        object.others == 0
            ? List.of()
            : List.of("found %d objects and took the largest".formatted(object.others + 1)));
  }

  /** Like {@link #find}, for a box that the caller gives. Any background will do. */
  static Pixels cut(Picture picture, Area box, int maxSide) {
    Patch patch = Patch.of(picture, box, (int) (maxSide * SPAN));
    return centred(
        Background.of(Patch.of(picture, picture.bounds(), OVERVIEW_SIDE))
            .map(background -> new Silhouette(patch, background).onBlack())
            .orElse(patch.pixels()));
  }

  /** The largest blob, with the lesser ones beside it, which a dark or pale band may cut off. */
  private static Optional<Found> locate(Patch patch, Background background) {
    var silhouette = new Silhouette(patch, background);
    List<Blob> blobs = silhouette.blobs();
    if (blobs.isEmpty() || blobs.getFirst().box().longerSide() < Masters.LEAST_SIDE) {
      return Optional.empty();
    }
    Blob largest = blobs.getFirst();
    Area box = largest.box();
    int others = 0;
    for (Blob blob : blobs.subList(1, blobs.size())) {
      if (blob.pixels() < largest.pixels() / 50.0) {
        break;
      }
      if (box.grown(box.longerSide() / 6).overlaps(blob.box())) {
        box = box.union(blob.box());
      } else if (blob.pixels() > largest.pixels() / 10) {
        others++;
      }
    }
    return Optional.of(
        new Found(
            patch.inPicture(box), background, silhouette.fillsCorners(box.grown(-1)), others));
  }

  /** A rectangle with a plain edge, and something across most of it, is a second background. */
  private static Optional<Found> onSheet(Picture picture, Area box) {
    Area sheet = box.grown(-Math.max(1, box.longerSide() / 64));
    if (Math.min(sheet.width(), sheet.height()) < Masters.LEAST_SIDE) {
      return Optional.empty();
    }
    Patch patch = Patch.of(picture, sheet, OVERVIEW_SIDE);
    return Background.of(patch)
        .flatMap(background -> locate(patch, background))
        .filter(object -> object.box.longerSide() > 0.6 * sheet.longerSide());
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

  private static EigendexException noObject(String why) {
    return new EigendexException(Reason.NO_SUBJECT, "found no object: " + why);
  }
}
