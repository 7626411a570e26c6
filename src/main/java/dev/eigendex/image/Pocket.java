package dev.eigendex.image;

/**
 * A smooth region that outlines enclose, wholly or all but a narrow mouth. It is a face of an
 * object, unless it plainly shows the background: a notch, or the gap between two objects.
 */
final class Pocket {
  static final int[][] WAYS = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

  /** A flat patch of fewer pixels can be the middle of a shadow. */
  private static final int LEAST_FACE = 300;

  /** How far to look through a wall. */
  private static final int DEPTH = 9;

  /**
   * @param outside what is known to be background
   * @param barrier what walls pockets in
   * @param solid what is known to be object, and not just the line of an edge
   * @param sharp what lies on or beside a sharp edge
   */
  record Surroundings(Mask outside, Mask barrier, Mask solid, Mask sharp) {}

  private final Blob blob;
  private final Evidence evidence;
  private double sum;
  private double squares;

  /** Pixels that have the background's level or a shadow's. */
  private int plain;

  // The sides of its pixels: those that open on the background, and those that meet a wall.
  private int mouth;
  private int walls;
  private int softWalls;
  private int thinWalls;
  private int solidWalls;

  Pocket(Blob blob, Evidence evidence) {
    this.blob = blob;
    this.evidence = evidence;
    double slack = 5 + 2.5 * evidence.grain();
    double darkest = -1.3 * evidence.shadow() - slack;
    blob.forEach(
        (x, y) -> {
          float level = evidence.level(x, y);
          sum += level;
          squares += level * level;
          plain += level <= slack && level >= darkest ? 1 : 0;
        });
  }

  Blob blob() {
    return blob;
  }

  /** Whether it is flat at another level than the background's, or lacks the grain. */
  boolean isFace() {
    int pixels = blob.pixels();
    double mean = sum / pixels;
    boolean flat = Math.abs(mean) > 12 && squares / pixels - mean * mean < 16;
    return pixels >= LEAST_FACE && (flat || evidence.smooth().count(blob) > 0.4 * pixels);
  }

  /** Whether it is wide open, or is open, looks like background, and has sharp, solid walls. */
  boolean showsBackground(Surroundings around) {
    blob.forEach((x, y) -> look(around, x, y));
    return mouth > walls / 2
        || (mouth > 2
            && plain >= 0.8 * blob.pixels()
            && softWalls <= 0.25 * walls
            && thinWalls <= 0.1 * walls
            && solidWalls >= 0.6 * walls);
  }

  private void look(Surroundings around, int x, int y) {
    for (int[] way : WAYS) {
      if (around.outside.has(x + way[0], y + way[1])) {
        mouth++;
      } else if (around.barrier.has(x + way[0], y + way[1])) {
        lookThrough(around, x, y, way);
      }
    }
  }

  private void lookThrough(Surroundings around, int x, int y, int[] way) {
    // A speck is no wall.
    int nextX = x + 3 * way[0];
    int nextY = y + 3 * way[1];
    if (!around.barrier.has(nextX, nextY)
        && !around.solid.has(nextX, nextY)
        && !around.outside.has(nextX, nextY)) {
      return;
    }
    int solid = 0;
    boolean thin = false;
    for (int step = 1; step <= DEPTH && solid < 3 && !thin; step++) {
      solid += around.solid.has(x + step * way[0], y + step * way[1]) ? 1 : 0;
      thin = around.outside.has(x + step * way[0], y + step * way[1]);
    }
    walls++;
    softWalls += around.sharp.has(x, y) ? 0 : 1;
    thinWalls += thin ? 1 : 0;
    solidWalls += solid == 3 ? 1 : 0;
  }
}
