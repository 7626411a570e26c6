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
  public static final int MOST_SUBJECTS = 1000;

  static final int LEAST_SIDE = 4;
  private static final int USUAL_SIDE = 128;

  private Masters() {}

  /** The longest side of the masters of a gallery with this frame. */
  public static int side(Settings.Frame frame) {
    return Math.max(USUAL_SIDE, Math.max(frame.width(), frame.height()));
  }

  /** Decodes, crops and shrinks. A picture that needs none of that keeps its exact samples. */
  public static Master of(Image image, Crop crop, int maxSide) {
    Picture picture = open(image);
    requireSize(picture.bounds(), "picture");
    Master master =
        image instanceof Image.Located located
            ? new Master(cut(picture, located.region(), crop, maxSide), List.of())
            : switch (crop) {
              case NONE -> new Master(picture.read(picture.bounds(), maxSide), List.of());
              case OBJECT -> ObjectCrop.find(picture, maxSide);
              case FACE -> largestFace(picture, maxSide);
            };
    if (Samples.isBlank(master.pixels())) {
      throw new EigendexException(Reason.UNUSABLE_IMAGE, "the picture is blank");
    }
    return new Master(Samples.greyIfColourless(master.pixels()), master.notes(), master.box());
  }

  private static Picture open(Image image) {
    return switch (image) {
      case Pixels pixels -> Picture.of(pixels);
      case Image.Encoded(byte[] bytes) -> PictureFile.open(bytes);
      case Image.Located located -> open(located.picture());
    };
  }

  private static Pixels cut(Picture picture, Region region, Crop crop, int maxSide) {
    Area bounds = picture.bounds();
    return switch (region) {
      case Region.Box(int x, int y, int width, int height) -> {
        requireInside(bounds, new Point(x, y), "the box's corner");
        // Detectors often give a box that runs past the edge.
        Area box =
            new Area(
                x, y, Math.min(width, bounds.width() - x), Math.min(height, bounds.height() - y));
        requireSize(box, "box");
        yield crop == Crop.OBJECT
            ? ObjectCrop.cut(picture, box, maxSide)
            : picture.read(box, maxSide);
      }
      case Region.Eyes(double leftX, double leftY, double rightX, double rightY) -> {
        Point left = new Point(leftX, leftY);
        Point right = new Point(rightX, rightY);
        requireInside(bounds, left, "the left eye");
        requireInside(bounds, right, "the right eye");
        yield Head.ofEyes(left, right).inHeadFormat(picture, maxSide);
      }
    };
  }

  private static Master largestFace(Picture picture, int maxSide) {
    try {
      List<Head> faces = FaceFinder.faces(picture);
      if (faces.isEmpty() && Head.fitsHeadFormat(picture.bounds(), maxSide)) {
        // An exported master is cut so close that the detector misses a few.
        return new Master(
            picture.read(picture.bounds(), maxSide),
            List.of(
                "found no face, and took the picture as a master, since it has the size of one"));
      }
      if (faces.isEmpty()) {
        throw new EigendexException(
            Reason.NO_SUBJECT, "found no face that looks at the camera; give its eyes or its box");
      }
      return new Master(
          FaceFinder.withEyes(picture, faces.getFirst()).inHeadFormat(picture, maxSide),
          faces.size() == 1
              ? List.of()
              : List.of("found %d faces and took the largest".formatted(faces.size())));
    } catch (LinkageError e) {
      throw new EigendexException(
          Reason.MISSING_DEPENDENCY,
          "finding faces needs org.bytedeco:opencv and its native libraries, which did not load ("
              + e.getMessage()
              + "); without them, give the eyes or a box",
          e);
    }
  }

  private static void requireSize(Area area, String what) {
    if (Math.min(area.width(), area.height()) < LEAST_SIDE) {
      throw new EigendexException(
          Reason.UNUSABLE_IMAGE,
          "the %s is too small: %dx%d, and it needs %d pixels a side"
              .formatted(what, area.width(), area.height(), LEAST_SIDE));
    }
  }

  private static void requireInside(Area bounds, Point point, String what) {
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
