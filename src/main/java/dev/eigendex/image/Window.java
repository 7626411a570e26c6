package dev.eigendex.image;

/**
 * A grid of pixels laid over a picture, at any place, scale and tilt.
 *
 * @param step pixels of the picture to one of the window
 * @param tilt in radians, clockwise
 */
record Window(Vector2 centre, double step, double tilt, int width, int height) {
  Vector2 inPicture(double x, double y) {
    return centre.plus(new Vector2(x - width / 2.0, y - height / 2.0).times(step).turned(tilt));
  }

  Window tilted(double radians) {
    return new Window(centre, step, radians, width, height);
  }

  /** Reads what the window covers at any tilt, at the window's own resolution. */
  Patch patch(PixelSource picture) {
    double reach = Math.min(step * Math.hypot(width, height) + 2, Integer.MAX_VALUE / 2.0);
    Area area = Area.square(centre.x(), centre.y(), reach).within(picture.bounds());
    return Patch.of(picture, area, (int) Math.ceil(area.longerSide() / step));
  }
}
