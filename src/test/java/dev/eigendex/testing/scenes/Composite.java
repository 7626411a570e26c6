package dev.eigendex.testing.scenes;

import dev.eigendex.Pixels;
import dev.eigendex.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A made-up photograph, and the truth about it.
 *
 * @param boxes where each subject is, in the order given. An object that is all black has none
 */
public record Composite(Pixels pixels, List<Region.Box> boxes) {
  /** What makes objects on a table hard to name. */
  public enum Kind {
    /** Upright on an even table. */
    CLEAN,
    /** At any angle in the picture's plane. */
    TURNED,
    /** With a soft shadow, 25% deep, in any direction. */
    SHADOW,
    /** On a streaked table. */
    GRAIN,
    /** With a fifth hidden by a flat colour. */
    COVERED,
    /** Turned, with a shadow, a little grain, and another exposure and white balance. */
    FIELD
  }

  /**
   * Objects side by side on a table, which is grey if they are.
   *
   * @param objects each on black, as COIL's are, and of up to 128 pixels a side
   */
  public static Composite ofObjects(List<Pixels> objects, Kind kind, RandomGenerator random) {
    return new Tabletop(objects, kind, random).photograph();
  }

  /** Grey portraits in a grid, each a little moved, scaled and tilted. A box is its portrait's. */
  public static Composite ofFaces(List<Pixels> portraits, RandomGenerator random) {
    int columns = (int) Math.ceil(Math.sqrt(portraits.size()));
    int cell = 3 * portraits.stream().mapToInt(Pixels::height).max().orElseThrow() / 2;
    var canvas = new Canvas(columns * cell, Math.ceilDiv(portraits.size(), columns) * cell, 120);
    List<Region.Box> boxes = new ArrayList<>();
    for (int i = 0; i < portraits.size(); i++) {
      Pixels portrait = portraits.get(i);
      double x = cell * (i % columns + random.nextDouble(0.45, 0.55));
      double y = cell * (Math.floorDiv(i, columns) + random.nextDouble(0.45, 0.55));
      double scale = random.nextDouble(0.9, 1.2);
      canvas.paste(portrait, x, y, scale, random.nextDouble(-5, 5));
      int width = (int) (scale * portrait.width());
      int height = (int) (scale * portrait.height());
      boxes.add(
          new Region.Box(Math.max(0, (int) x - width / 2), (int) y - height / 2, width, height));
    }
    return new Composite(canvas.pixels(), List.copyOf(boxes));
  }
}
