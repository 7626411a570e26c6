package dev.eigendex.image;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.Region;
import dev.eigendex.Settings;
import dev.eigendex.Settings.Crop;
import java.util.List;

/** Turns any picture into its {@link Master}. */
public final class Masters {
  /** The most objects or faces that {@link #all} takes from one picture. */
  public static final int MOST_SUBJECTS = 100;

  static final int LEAST_SIDE = 4;
  private static final int USUAL_SIDE = 128;

  private Masters() {}

  /** The longest side of the masters of a gallery with this frame. */
  public static int side(Settings.Frame frame) {
    return Math.max(USUAL_SIDE, Math.max(frame.width(), frame.height()));
  }

  /**
   * Decodes, crops and shrinks. A picture that needs none of that keeps its exact samples. Of
   * several subjects this is the largest, or the one that best fills a given box.
   */
  public static Master of(Image image, Crop crop, int maxSide) {
    PixelSource picture = open(image);
    Cropper cropper = cropper(crop, picture, maxSide);
    Master master =
        switch (image) {
          case Image.Located(_, Region.Box box) -> cropper.inBox(area(box, picture));
          case Image.Located(_, Region.Eyes eyes) ->
              new FaceCrop(picture, maxSide).master(head(eyes, picture));
          default -> cropper.largest();
        };
    if (Samples.isBlank(master.pixels())) {
      throw new EigendexException(Reason.UNUSABLE_IMAGE, "the picture is blank");
    }
    return greyIfColourless(master);
  }

  /**
   * The master of every object or face in a picture or in its given box, largest first. An empty
   * table has none. With no crop, or with given eyes, there is the one that {@link #of} makes.
   *
   * @throws EigendexException if there are more than {@link #MOST_SUBJECTS}
   */
  public static List<Master> all(Image image, Crop crop, int maxSide) {
    if (crop == Crop.NONE || image instanceof Image.Located(_, Region.Eyes _)) {
      return List.of(of(image, crop, maxSide));
    }
    PixelSource picture = open(image);
    Area where =
        image instanceof Image.Located(_, Region.Box box) ? area(box, picture) : picture.bounds();
    return cropper(crop, picture, maxSide).all(where).stream()
        .filter(master -> !Samples.isBlank(master.pixels()))
        .map(Masters::greyIfColourless)
        .toList();
  }

  static void requireFew(List<?> subjects, String what) {
    if (subjects.size() > MOST_SUBJECTS) {
      throw new EigendexException(
          Reason.LIMIT_EXCEEDED,
          "the picture shows more than %d %s; give a box round fewer"
              .formatted(MOST_SUBJECTS, what));
    }
  }

  private static Cropper cropper(Crop crop, PixelSource picture, int maxSide) {
    return switch (crop) {
      case NONE -> new NoCrop(picture, maxSide);
      case OBJECT -> new ObjectCrop(picture, maxSide);
      case FACE -> new FaceCrop(picture, maxSide);
    };
  }

  private static Master greyIfColourless(Master master) {
    return new Master(Samples.greyIfColourless(master.pixels()), master.notes(), master.box());
  }

  private static PixelSource open(Image image) {
    PixelSource picture =
        switch (image) {
          case Pixels pixels -> PixelSource.of(pixels);
          case Image.Encoded(byte[] bytes) -> PictureFile.open(bytes);
          case Image.Located located -> open(located.picture());
        };
    requireSize(picture.bounds(), "picture");
    return picture;
  }

  private static Area area(Region.Box box, PixelSource picture) {
    Area bounds = picture.bounds();
    requireInside(bounds, new Vector2(box.x(), box.y()), "the box's corner");
    // Detectors often give a box that runs past the edge.
    var area =
        new Area(
            box.x(),
            box.y(),
            Math.min(box.width(), bounds.width() - box.x()),
            Math.min(box.height(), bounds.height() - box.y()));
    requireSize(area, "box");
    return area;
  }

  private static HeadPose head(Region.Eyes eyes, PixelSource picture) {
    var left = new Vector2(eyes.leftX(), eyes.leftY());
    var right = new Vector2(eyes.rightX(), eyes.rightY());
    requireInside(picture.bounds(), left, "the left eye");
    requireInside(picture.bounds(), right, "the right eye");
    return HeadPose.ofEyes(left, right);
  }

  private static void requireSize(Area area, String what) {
    if (Math.min(area.width(), area.height()) < LEAST_SIDE) {
      throw new EigendexException(
          Reason.UNUSABLE_IMAGE,
          "the %s is too small: %dx%d, and it needs %d pixels a side"
              .formatted(what, area.width(), area.height(), LEAST_SIDE));
    }
  }

  private static void requireInside(Area bounds, Vector2 point, String what) {
    if (point.x() < 0
        || point.y() < 0
        || point.x() >= bounds.width()
        || point.y() >= bounds.height()) {
      throw new EigendexException(
          Reason.INVALID_ARGUMENT,
          "%s must be inside the %dx%d picture, but is at %d,%d"
              .formatted(
                  what,
                  bounds.width(),
                  bounds.height(),
                  Math.round(point.x()),
                  Math.round(point.y())));
    }
  }
}
