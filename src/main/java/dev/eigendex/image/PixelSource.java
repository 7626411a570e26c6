package dev.eigendex.image;

import dev.eigendex.Pixels;
import java.util.function.BiFunction;

/** An upright picture of any size, of which only the parts asked for are held in memory. */
interface PixelSource {
  Area bounds();

  /** Returns an area inside the bounds, shrunk until no side is longer than {@code maxSide}. */
  Pixels read(Area area, int maxSide);

  /** An area of this picture, in the same coordinates. */
  default PixelSource within(Area area) {
    return of(area.within(bounds()), this::read);
  }

  /**
   * This picture, to be read for each of some subjects. Every read of a large file decodes it
   * again, so for more than a few it is decoded once, at some loss of detail.
   */
  default PixelSource heldFor(int subjects) {
    if (subjects <= 2 || bounds().longerSide() <= 1024) {
      return this;
    }
    Patch whole = Patch.of(this, bounds(), 2048);
    return of(bounds(), (area, maxSide) -> whole.part(area, maxSide).pixels());
  }

  static PixelSource of(Pixels pixels) {
    return of(
        new Area(0, 0, pixels.width(), pixels.height()),
        (area, maxSide) -> Resampler.shrink(pixels, area, maxSide));
  }

  private static PixelSource of(Area bounds, BiFunction<Area, Integer, Pixels> reader) {
    return new PixelSource() {
      @Override
      public Area bounds() {
        return bounds;
      }

      @Override
      public Pixels read(Area area, int maxSide) {
        return reader.apply(area, maxSide);
      }
    };
  }
}
