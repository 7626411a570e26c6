package dev.eigendex.image;

import java.util.ArrayList;
import java.util.List;

/**
 * Segments objects from the background, to within a pixel or two. The background is the
 * morphological opening of all that is not outline, by a disc, where that connects to the patch's
 * border. So it does not leak through a gap in an outline that is narrower than the disc. Each
 * {@link EnclosedRegion} that remains is then classified as a whole.
 */
final class Foreground {
  private static final int DISC = 8;

  /** Pixels from one side of a sharp edge to clear of the other. */
  private static final int EDGE = 5;

  /** The pixels of sharp outline that make a dark region a surface of an object. */
  private static final int LEAST_OUTLINE = 30;

  /** How many times wider than its shadow a surface is taken to be. */
  private static final int SURFACE_TO_SHADOW = 8;

  private Foreground() {}

  static Mask of(ForegroundCues cues) {
    Mask outside = cues.reachable(cues.barrier().or(cues.smooth()), DISC);
    Mask surfaces = shadowColouredSurfaces(cues, outside);
    Mask barrier = cues.barrier().or(surfaces);
    outside = outside.minus(surfaces);
    Mask solid = cues.distinct().or(surfaces);
    List<EnclosedRegion> regions = new ArrayList<>();
    for (Blob blob : outside.or(barrier).inverse().blobs()) {
      var region = new EnclosedRegion(blob, cues);
      if (region.isSurface()) {
        solid.add(blob);
      } else {
        regions.add(region);
      }
    }
    var surroundings =
        new EnclosedRegion.Surroundings(outside, barrier, solid, cues.sharp().dilated(1));
    Mask foreground = outside.inverse();
    Mask clear = cues.none();
    for (EnclosedRegion region : regions) {
      if (region.showsBackground(surroundings)) {
        clear.add(region.blob());
      }
    }
    return foreground.minus(clear);
  }

  /**
   * The surfaces that passed for background, because they are as dark as the shadow beside them.
   * Such a surface ends sharply against the lit background, which no soft shadow does. Competitive
   * region growing divides the dark pixels: the surface from that edge, and the shadow, more
   * slowly, from its soft end.
   */
  private static Mask shadowColouredSurfaces(ForegroundCues cues, Mask outside) {
    Mask lit = outside.minus(cues.darker());
    Mask dark = cues.darker().minus(cues.barrier());
    Mask surface =
        dark.and(cues.barrier().dilated(1)).filter((x, y) -> endsSharply(cues, lit, x, y));
    Mask disputed = cues.none();
    for (Blob blob : dark.blobs()) {
      if (surface.count(blob) >= LEAST_OUTLINE && outside.count(blob) > 4 * DISC * DISC) {
        disputed.add(blob);
      }
    }
    if (disputed.count() == 0) {
      return disputed;
    }
    Mask shadow = geodesicDilation(lit, disputed, EDGE);
    surface = surface.and(disputed).minus(shadow);
    for (int before = -1; disputed.count() != before; ) {
      before = disputed.count();
      surface = geodesicDilation(surface, disputed.minus(shadow), SURFACE_TO_SHADOW);
      shadow = geodesicDilation(shadow, disputed.minus(surface), 1);
      disputed = disputed.minus(surface).minus(shadow);
    }
    return surface;
  }

  private static boolean endsSharply(ForegroundCues cues, Mask lit, int x, int y) {
    for (int[] direction : EnclosedRegion.DIRECTIONS) {
      int farX = x + EDGE * direction[0];
      int farY = y + EDGE * direction[1];
      if (cues.barrier().has(x + direction[0], y + direction[1])
          && lit.has(farX, farY)
          && cues.level(farX, farY) - cues.level(x, y) > cues.tolerance()) {
        return true;
      }
    }
    return false;
  }

  private static Mask geodesicDilation(Mask from, Mask into, int steps) {
    Mask reached = from;
    for (int step = 0; step < steps; step++) {
      reached = reached.dilated(1).and(into).or(reached);
    }
    return reached;
  }
}
