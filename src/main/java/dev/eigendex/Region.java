package dev.eigendex;

/** Where the subject is, in pixels from the top left corner of the upright picture. */
public sealed interface Region {
  /** The rectangle to keep. In a gallery of faces, it is the face from hairline to chin. */
  record Box(int x, int y, int width, int height) implements Region {
    public Box {
      Arguments.require(x >= 0 && y >= 0, "a box must start inside the picture", x + "," + y);
      Arguments.require(width > 0 && height > 0, "a box must have an area", width + "x" + height);
    }
  }

  /** The centres of the eyes, left and right as the viewer sees them. */
  record Eyes(double leftX, double leftY, double rightX, double rightY) implements Region {
    public Eyes {
      double apart = Math.hypot(rightX - leftX, rightY - leftY);
      Arguments.require(
          Double.isFinite(apart) && apart >= 2, "eyes must be 2 or more pixels apart", apart);
    }
  }
}
