package dev.eigendex.image;

/** A place or a direction in a picture, whose top left corner is at 0, 0. */
record Point(double x, double y) {
  Point plus(Point other) {
    return new Point(x + other.x, y + other.y);
  }

  Point minus(Point other) {
    return new Point(x - other.x, y - other.y);
  }

  Point times(double factor) {
    return new Point(x * factor, y * factor);
  }

  /** Turned clockwise, as seen, about the origin. */
  Point turned(double radians) {
    double cos = Math.cos(radians);
    double sin = Math.sin(radians);
    return new Point(x * cos - y * sin, x * sin + y * cos);
  }

  double length() {
    return Math.hypot(x, y);
  }
}
