package dev.eigendex.image;

/**
 * The pixels of a patch that neither a plain background, its grain nor a soft shadow explains:
 * those that have another tint, are lighter, are darker than the shadows, or lie on a sharp edge.
 */
final class ForegroundCues {
  /** The most of the light that a shadow takes away. */
  private static final double DEEPEST_SHADOW = 0.62;

  private static final int LEAST_TINT = 13;

  /** Fewer connected pixels than these are noise. */
  static final int SPECK = 6;

  /** The least pixels, with their neighbours, of an outline, and of one that spans an object. */
  private static final int LEAST_OUTLINE = 24;

  private static final int LEAST_HULL = 60;

  /** A shadow may be this many times as deep against its object as where it is seen clear. */
  private static final double HIDDEN_DEPTH = 1.4;

  /** Standard deviations of a grain that are still background. */
  private static final double DEVIATIONS = 3.5;

  private final int width;
  private final int height;
  private final float[] levels;
  private final BackgroundNoise grain;
  private final double tolerance;
  private final Mask tinted;
  private final Mask darker;
  private final Mask edges;
  private final Mask distinct;
  private final Mask barrier;
  private final Mask smooth;
  private final double shadow;

  ForegroundCues(Patch patch, BackgroundModel background, BackgroundDifference contrast) {
    width = patch.pixels().width();
    height = patch.pixels().height();
    levels = contrast.levels();
    float[] tints = contrast.tints();
    grain = BackgroundNoise.of(patch, background, levels, tints);
    tolerance = Math.max(BackgroundModel.LEAST_TOLERANCE, DEVIATIONS * grain.level());
    tinted = none();
    darker = none();
    Mask lighter = none();
    for (int y = 0; y < height; y++) {
      sortRow(y, tints, lighter);
    }
    var slopes = new EdgeDetector(levels, width, grain.plain());
    edges = slopes.sharp();
    Mask sure = tinted.or(lighter).or(darkerBy(DEEPEST_SHADOW * contrast.brightness()));
    Mask outlines = sure.or(edges);
    Mask near = outlines.dilated(1);
    Mask hull = near.withoutSpecks(LEAST_HULL).and(outlines).orthogonalHull();
    outlines = outlines.and(near.withoutSpecks(LEAST_OUTLINE));
    // Only shade that is clear of the objects is surely a shadow.
    shadow = depth(darker.and(reachable(outlines, 1)).minus(hull.dilated(1)));
    distinct = sure.or(darkerBy(HIDDEN_DEPTH * shadow + DEVIATIONS * grain.level()));
    barrier = outlines.or(distinct.withoutSpecks(SPECK));
    smooth = slopes.smoothIn(hull);
  }

  private void sortRow(int y, float[] tints, Mask lighter) {
    float tint = Math.max(LEAST_TINT, 4.5f * grain.tint());
    float most = (float) tolerance;
    for (int x = 0, at = y * width; x < width; x++, at++) {
      float level = levels[at];
      // A shadow is lit by other light than the rest, and so has a little tint.
      if (tints[at] > tint * tint + 0.03f * level * level) {
        tinted.add(x, y);
      } else if (level > most) {
        lighter.add(x, y);
      } else if (level < -most) {
        darker.add(x, y);
      }
    }
  }

  private Mask darkerBy(double depth) {
    return darker.filter((x, y) -> level(x, y) < -depth);
  }

  /** The depth that more than a speck of some shade reaches. */
  private double depth(Mask shade) {
    int[] counts = new int[256];
    shade.forEach((x, y) -> counts[Math.min(255, (int) -level(x, y))]++);
    for (int depth = 255, seen = 0; depth > 0; depth--) {
      seen += counts[depth];
      if (seen >= 2 * SPECK) {
        return Math.max(0, depth - 2 * grain.level());
      }
    }
    return 0;
  }

  /**
   * The pixels that a disc can cover, moving from background on the patch's border and touching no
   * obstacle.
   */
  Mask reachable(Mask obstacles, int radius) {
    Mask centres = none();
    for (Blob space : obstacles.dilated(radius).inverse().blobs()) {
      if (opensOnBackground(space)) {
        centres.add(space);
      }
    }
    return centres.dilated(radius);
  }

  /** An object that the patch's edge cuts through is open too, but has another level there. */
  private boolean opensOnBackground(Blob space) {
    int[] votes = {0};
    space.forEachRun(
        (y, from, to) -> {
          int step = y == 0 || y == height - 1 ? 1 : Math.max(1, to - from - 1);
          for (int x = from; x < to; x += step) {
            if (x == 0 || y == 0 || x == width - 1 || y == height - 1) {
              votes[0] += Math.abs(level(x, y)) <= tolerance ? 4 : -1;
            }
          }
        });
    return votes[0] > 0;
  }

  /** An empty mask of the patch. */
  Mask none() {
    return new Mask(width, height);
  }

  /** How much lighter a pixel is than the background. */
  float level(int x, int y) {
    return levels[y * width + x];
  }

  /** The standard deviation of the background's level. */
  double grain() {
    return grain.level();
  }

  /** The levels by which the background may differ from its smooth surface, outside a shadow. */
  double tolerance() {
    return tolerance;
  }

  /** The levels by which the background may differ from itself a few pixels away. */
  double nearTolerance() {
    return Math.max(BackgroundModel.LEAST_TOLERANCE, tolerance / 2);
  }

  /** The levels that the deepest shadow takes away. */
  double shadow() {
    return shadow;
  }

  /** What is darker than the background, in its tint: a shadow or a grey object. */
  Mask darker() {
    return darker;
  }

  /** What stands out by its colour alone. */
  Mask distinct() {
    return distinct;
  }

  /** Where the background can end: on a sharp edge, or at another tint. */
  Mask sharp() {
    return edges.or(tinted);
  }

  /** What is distinct or on an edge, without the noise. */
  Mask barrier() {
    return barrier;
  }

  /** What lies among the outlines and lacks the background's grain. */
  Mask smooth() {
    return smooth;
  }

  /** Whether a blob is more than a flaw of the background, such as one strong streak. */
  boolean isObject(Blob blob) {
    int[] far = {0};
    double flaw = Math.max(tolerance, 6 * grain.level());
    if (blob.pixels() < 2000 && tinted.count(blob) < SPECK) {
      blob.forEach((x, y) -> far[0] += Math.abs(level(x, y)) > flaw ? 1 : 0);
      return far[0] >= SPECK || (blob.pixels() >= 200 && edges.count(blob) >= 100);
    }
    return true;
  }
}
