package dev.eigendex.image;

import dev.eigendex.Region;

/** A rectangle of whole pixels. It may reach outside its picture. */
record Area(int x, int y, int width, int height) {
  /** The square around a point. */
  static Area square(double centreX, double centreY, double side) {
    int whole = (int) Math.max(1, Math.round(side));
    return new Area(
        (int) Math.round(centreX - whole / 2.0),
        (int) Math.round(centreY - whole / 2.0),
        whole,
        whole);
  }

  Region.Box toBox() {
    return new Region.Box(x, y, width, height);
  }

  int right() {
    return x + width;
  }

  int bottom() {
    return y + height;
  }

  double centreX() {
    return x + width / 2.0;
  }

  double centreY() {
    return y + height / 2.0;
  }

  int longerSide() {
    return Math.max(width, height);
  }

  long pixels() {
    return (long) width * height;
  }

  /** With a margin on every side, or with one taken off if it is negative. */
  Area grown(int margin) {
    return new Area(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
  }

  boolean overlaps(Area other) {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }

  /** The intersection over the union: 1 for the same area, and 0 for one that is clear of it. */
  double overlap(Area other) {
    double shared = overlaps(other) ? within(other).pixels() : 0;
    return shared / (pixels() + other.pixels() - shared);
  }

  boolean holds(Area other) {
    return union(other).equals(this);
  }

  Area union(Area other) {
    int left = Math.min(x, other.x);
    int top = Math.min(y, other.y);
    return new Area(
        left,
        top,
        Math.max(right(), other.right()) - left,
        Math.max(bottom(), other.bottom()) - top);
  }

  /** The part inside another area, which it must overlap. */
  Area within(Area other) {
    int left = Math.max(x, other.x);
    int top = Math.max(y, other.y);
    return new Area(
        left,
        top,
        Math.min(right(), other.right()) - left,
        Math.min(bottom(), other.bottom()) - top);
  }
}
