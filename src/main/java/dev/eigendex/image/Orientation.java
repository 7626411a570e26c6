package dev.eigendex.image;

import dev.eigendex.Pixels;

/**
 * How a stored picture is made upright: mirrored along either axis, and then perhaps transposed.
 */
record Orientation(boolean mirrorX, boolean mirrorY, boolean transpose) {
  static final Orientation UPRIGHT = new Orientation(false, false, false);

  /** From the value of the EXIF tag. Like viewers, takes any value but 2 to 8 as upright. */
  static Orientation ofTag(int tag) {
    return new Orientation(
        tag == 2 || tag == 3 || tag == 7 || tag == 8,
        tag == 3 || tag == 4 || tag == 6 || tag == 7,
        tag >= 5 && tag <= 8);
  }

  static boolean isTag(int value) {
    return value >= 1 && value <= 8;
  }

  Area uprightBounds(Area stored) {
    return swapped(stored);
  }

  /** Where an area of the upright picture lies in the stored one. */
  Area toStored(Area upright, Area storedBounds) {
    Area area = swapped(upright);
    return new Area(
        mirrorX ? storedBounds.width() - area.right() : area.x(),
        mirrorY ? storedBounds.height() - area.bottom() : area.y(),
        area.width(),
        area.height());
  }

  private Area swapped(Area area) {
    return transpose ? new Area(area.y(), area.x(), area.height(), area.width()) : area;
  }

  Pixels upright(Pixels stored) {
    if (equals(UPRIGHT)) {
      return stored;
    }
    int width = stored.width();
    int height = stored.height();
    int channels = stored.channels();
    byte[] out = new byte[stored.samples().length];
    for (int y = 0, from = 0; y < height; y++) {
      int row = mirrorY ? height - 1 - y : y;
      for (int x = 0; x < width; x++) {
        int column = mirrorX ? width - 1 - x : x;
        int to = (transpose ? column * height + row : row * width + column) * channels;
        for (int channel = 0; channel < channels; channel++) {
          out[to + channel] = stored.samples()[from++];
        }
      }
    }
    return transpose
        ? new Pixels(height, width, channels, out)
        : new Pixels(width, height, channels, out);
  }
}
