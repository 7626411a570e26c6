package dev.eigendex.image;

import dev.eigendex.Pixels;

/**
 * Where a face is, by its eyes.
 *
 * @param between the point half way between them
 * @param apart their distance, which is the unit of every other measure of the head
 * @param tilt of the line through them, in radians, clockwise
 */
record HeadPose(Vector2 between, double apart, double tilt) {
  // Head format runs from cheek to cheek and from the hairline to the chin: no background.
  private static final double WIDTH = 2.0;
  private static final double HEIGHT = 2.6;
  private static final double ABOVE_EYES = 1.1;

  static HeadPose ofEyes(Vector2 left, Vector2 right) {
    Vector2 line = right.minus(left);
    return new HeadPose(left.plus(right).times(0.5), line.length(), Math.atan2(line.y(), line.x()));
  }

  /** A point so many eye distances to the right of and below {@link #between}. */
  Vector2 at(double right, double down) {
    return between.plus(new Vector2(right, down).times(apart).turned(tilt));
  }

  /** The middle of what {@link #inHeadFormat} shows. */
  Vector2 centre() {
    return at(0, HEIGHT / 2 - ABOVE_EYES);
  }

  /** The head from cheek to cheek and from hairline to chin, at the nearest right angle. */
  Area box() {
    boolean sideways = Math.round(tilt / (Math.PI / 2)) % 2 != 0;
    double width = apart * (sideways ? HEIGHT : WIDTH);
    double height = apart * (sideways ? WIDTH : HEIGHT);
    return new Area(
        (int) Math.round(centre().x() - width / 2),
        (int) Math.round(centre().y() - height / 2),
        (int) Math.round(width),
        (int) Math.round(height));
  }

  /** Whether two estimates are of one face. */
  boolean agreesWith(HeadPose other) {
    double smaller = Math.min(apart, other.apart);
    return Math.max(apart, other.apart) < 1.5 * smaller
        && between.minus(other.between).length() < 0.5 * smaller;
  }

  /** Warps the picture so that the eyes are level and at fixed places. */
  Pixels inHeadFormat(PixelSource picture, int maxSide) {
    int height = (int) Math.min(maxSide, HEIGHT * apart);
    int width = widthFor(height);
    var window = new Window(centre(), HEIGHT * apart / height, tilt, width, height);
    return window.patch(picture).render(window);
  }

  /** Whether a picture has exactly the size of one that {@link #inHeadFormat} could make. */
  static boolean fitsHeadFormat(Area bounds, int maxSide) {
    return bounds.height() <= maxSide && bounds.width() == widthFor(bounds.height());
  }

  private static int widthFor(int height) {
    return (int) Math.round(height * WIDTH / HEIGHT);
  }
}
