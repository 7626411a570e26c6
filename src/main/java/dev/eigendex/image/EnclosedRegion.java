package dev.eigendex.image;

/**
 * A smooth region that outlines enclose, wholly or but for a narrow opening. It is a surface of an
 * object, unless its levels and its boundary show it to be background: a notch, or the gap between
 * two objects.
 */
final class EnclosedRegion {
  static final int[][] DIRECTIONS = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

  /** A flat patch of fewer pixels can be the middle of a shadow. */
  private static final int LEAST_SURFACE = 300;

  /** Pixels of the boundary to probe, outwards from the region. */
  private static final int DEPTH = 9;

  /**
   * @param outside what is known to be background
   * @param barrier what encloses regions
   * @param solid what is known to be object, and not just the line of an edge
   * @param sharp what lies on or beside a sharp edge
   */
  record Surroundings(Mask outside, Mask barrier, Mask solid, Mask sharp) {}

  private final Blob blob;
  private final ForegroundCues cues;
  private double sum;
  private double squares;

  /** Pixels that have the background's level or a shadow's. */
  private int plain;

  // The sides of its pixels: those that open on the background, and those that meet the barrier.
  private int openSides;
  private int closedSides;
  private int softSides;
  private int thinSides;
  private int solidSides;

  EnclosedRegion(Blob blob, ForegroundCues cues) {
    this.blob = blob;
    this.cues = cues;
    double slack = 5 + 2.5 * cues.grain();
    double darkest = -1.3 * cues.shadow() - slack;
    blob.forEach(
        (x, y) -> {
          float level = cues.level(x, y);
          sum += level;
          squares += level * level;
          plain += level <= slack && level >= darkest ? 1 : 0;
        });
  }

  Blob blob() {
    return blob;
  }

  /** Whether it is flat at another level than the background's, or lacks the grain. */
  boolean isSurface() {
    int pixels = blob.pixels();
    double mean = sum / pixels;
    boolean flat = Math.abs(mean) > 12 && squares / pixels - mean * mean < 16;
    return pixels >= LEAST_SURFACE && (flat || cues.smooth().count(blob) > 0.4 * pixels);
  }

  /**
   * Whether it is wide open, or is open, looks like background, and has a sharp, solid boundary.
   */
  boolean showsBackground(Surroundings around) {
    blob.forEach((x, y) -> look(around, x, y));
    return openSides > closedSides / 2
        || (openSides > 2
            && plain >= 0.8 * blob.pixels()
            && softSides <= 0.25 * closedSides
            && thinSides <= 0.1 * closedSides
            && solidSides >= 0.6 * closedSides);
  }

  private void look(Surroundings around, int x, int y) {
    for (int[] direction : DIRECTIONS) {
      if (around.outside.has(x + direction[0], y + direction[1])) {
        openSides++;
      } else if (around.barrier.has(x + direction[0], y + direction[1])) {
        lookThrough(around, x, y, direction);
      }
    }
  }

  private void lookThrough(Surroundings around, int x, int y, int[] direction) {
    // An isolated speck is no boundary.
    int nextX = x + 3 * direction[0];
    int nextY = y + 3 * direction[1];
    if (!around.barrier.has(nextX, nextY)
        && !around.solid.has(nextX, nextY)
        && !around.outside.has(nextX, nextY)) {
      return;
    }
    int solid = 0;
    boolean thin = false;
    for (int step = 1; step <= DEPTH && solid < 3 && !thin; step++) {
      solid += around.solid.has(x + step * direction[0], y + step * direction[1]) ? 1 : 0;
      thin = around.outside.has(x + step * direction[0], y + step * direction[1]);
    }
    closedSides++;
    softSides += around.sharp.has(x, y) ? 0 : 1;
    thinSides += thin ? 1 : 0;
    solidSides += solid == 3 ? 1 : 0;
  }
}
