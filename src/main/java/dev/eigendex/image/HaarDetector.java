package dev.eigendex.image;

import dev.eigendex.Pixels;
import dev.eigendex.Region;
import java.util.List;

/**
 * Viola-Jones detection with Haar cascades. The optional module {@code eigendex-opencv} provides
 * it, through {@link java.util.ServiceLoader}.
 */
public interface HaarDetector {
  enum Cascade {
    FRONTAL_FACE,
    /** The eye on the viewer's left. */
    LEFT_EYE,
    RIGHT_EYE
  }

  /**
   * Returns every square that a cascade accepts, ungrouped and in a fixed order. Any number of
   * threads may call it.
   *
   * @param ratio of each side that is tried to the one before
   * @throws dev.eigendex.EigendexException as {@code MISSING_DEPENDENCY} if native code is absent,
   *     or {@code STORAGE_FAILURE} if it cannot be unpacked
   */
  List<Region.Box> detect(Cascade cascade, Pixels grey, int leastSide, int mostSide, double ratio);
}
