package dev.eigendex.image;

import dev.eigendex.Pixels;

/** An upright picture of any size, of which only the parts asked for are held in memory. */
interface Picture {
  Area bounds();

  /** Returns an area inside the bounds, shrunk until no side is longer than {@code maxSide}. */
  Pixels read(Area area, int maxSide);

  static Picture of(Pixels pixels) {
    return new Picture() {
      @Override
      public Area bounds() {
        return new Area(0, 0, pixels.width(), pixels.height());
      }

      @Override
      public Pixels read(Area area, int maxSide) {
        return Resampler.shrink(pixels, area, maxSide);
      }
    };
  }
}
