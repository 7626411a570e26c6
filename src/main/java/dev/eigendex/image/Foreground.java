package dev.eigendex.image;

import java.util.ArrayList;
import java.util.List;

/**
 * Tells objects from the background, to within a pixel or two. The background is wherever a disc
 * can slide from the patch's edge, so it does not leak through a gap where an outline has the
 * background's own colour. Each {@link Pocket} that the disc cannot enter is then judged whole.
 */
final class Foreground {
  private static final int DISC = 8;

  /** Pixels from one side of a sharp edge to clear of the other. */
  private static final int EDGE = 5;

  /** The pixels of sharp outline that make a dark region a face of an object. */
  private static final int LEAST_OUTLINE = 30;

  /** How many times wider than its shadow a face is taken to be. */
  private static final int FACE_TO_SHADOW = 8;

  private Foreground() {}

  static Mask of(Evidence evidence) {
    Mask outside = evidence.reach(evidence.barrier().or(evidence.smooth()), DISC);
    Mask faces = shadowColouredFaces(evidence, outside);
    Mask barrier = evidence.barrier().or(faces);
    outside = outside.minus(faces);
    Mask solid = evidence.distinct().or(faces);
    List<Pocket> pockets = new ArrayList<>();
    for (Blob blob : outside.or(barrier).inverse().blobs()) {
      var pocket = new Pocket(blob, evidence);
      if (pocket.isFace()) {
        solid.add(blob);
      } else {
        pockets.add(pocket);
      }
    }
    var surroundings =
        new Pocket.Surroundings(outside, barrier, solid, evidence.sharp().dilated(1));
    Mask foreground = outside.inverse();
    Mask clear = evidence.none();
    for (Pocket pocket : pockets) {
      if (pocket.showsBackground(surroundings)) {
        clear.add(pocket.blob());
      }
    }
    return foreground.minus(clear);
  }

  /**
   * The faces that the disc slid into, because they are as dark as the shadow beside them. Such a
   * face ends sharply against the lit background, which no soft shadow does. It spreads from there,
   * faster than the shadow spreads from its own soft end, until the two meet.
   */
  private static Mask shadowColouredFaces(Evidence evidence, Mask outside) {
    Mask lit = outside.minus(evidence.darker());
    Mask dark = evidence.darker().minus(evidence.barrier());
    Mask face =
        dark.and(evidence.barrier().dilated(1)).filter((x, y) -> endsSharply(evidence, lit, x, y));
    Mask disputed = evidence.none();
    for (Blob blob : dark.blobs()) {
      if (face.count(blob) >= LEAST_OUTLINE && outside.count(blob) > 4 * DISC * DISC) {
        disputed.add(blob);
      }
    }
    if (disputed.count() == 0) {
      return disputed;
    }
    Mask shadow = spread(lit, disputed, EDGE);
    face = face.and(disputed).minus(shadow);
    for (int before = -1; disputed.count() != before; ) {
      before = disputed.count();
      face = spread(face, disputed.minus(shadow), FACE_TO_SHADOW);
      shadow = spread(shadow, disputed.minus(face), 1);
      disputed = disputed.minus(face).minus(shadow);
    }
    return face;
  }

  private static boolean endsSharply(Evidence evidence, Mask lit, int x, int y) {
    for (int[] way : Pocket.WAYS) {
      int farX = x + EDGE * way[0];
      int farY = y + EDGE * way[1];
      if (evidence.barrier().has(x + way[0], y + way[1])
          && lit.has(farX, farY)
          && evidence.level(farX, farY) - evidence.level(x, y) > evidence.tolerance()) {
        return true;
      }
    }
    return false;
  }

  private static Mask spread(Mask from, Mask into, int steps) {
    Mask reached = from;
    for (int step = 0; step < steps; step++) {
      reached = reached.dilated(1).and(into).or(reached);
    }
    return reached;
  }
}
