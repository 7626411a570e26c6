package dev.eigendex.image;

/** A place or a direction in a picture, whose top left corner is at 0, 0. */
record Vector2(double x, double y) {
  Vector2 plus(Vector2 other) {
    return new Vector2(x + other.x, y + other.y);
  }

  Vector2 minus(Vector2 other) {
    return new Vector2(x - other.x, y - other.y);
  }

  Vector2 times(double factor) {
    return new Vector2(x * factor, y * factor);
  }

  /** Turned clockwise, as seen, about the origin. */
  Vector2 turned(double radians) {
    double cos = Math.cos(radians);
    double sin = Math.sin(radians);
    return new Vector2(x * cos - y * sin, x * sin + y * cos);
  }

  double length() {
    return Math.hypot(x, y);
  }
}
