package dev.eigendex.feature;

import dev.eigendex.eigenspace.Vectors;
import java.nio.FloatBuffer;

/** Where a picture is tinted, and how much it has of each colour. All is 0 for a grey picture. */
final class Colours {
  /** Three grids of tints, and one palette of the same size. */
  static final int ROWS = 4;

  private static final int HUES = 12;
  private static final int SATURATIONS = Cue.CELLS / HUES;
  private static final float TINT_WEIGHT = 0.1f;
  private static final float PALETTE_WEIGHT = 0.5f;

  private Colours() {}

  static float[] of(Picture picture) {
    FloatBuffer vector = FloatBuffer.allocate(ROWS * Cue.CELLS);
    if (!picture.colours().isEmpty()) {
      Plane grey = picture.grey().pool(Edges.GRID);
      float light = Math.max(grey.mean(), 1e-3f);
      for (Plane colour : picture.colours()) {
        vector.put(Vectors.scale(colour.pool(Edges.GRID).minus(grey).flat(), TINT_WEIGHT / light));
      }
      vector.put(palette(picture, light));
    }
    return vector.array();
  }

  /**
   * The amount of each hue at each saturation, anywhere, which turning a subject hardly changes.
   */
  private static float[] palette(Picture picture, float light) {
    float[] reds = picture.colours().get(0).flat();
    float[] greens = picture.colours().get(1).flat();
    float[] blues = picture.colours().get(2).flat();
    float[] palette = new float[Cue.CELLS];
    for (int i = 0; i < reds.length; i++) {
      float most = Math.max(reds[i], Math.max(greens[i], blues[i]));
      float chroma = most - Math.min(reds[i], Math.min(greens[i], blues[i]));
      if (chroma > 0) {
        float sextant =
            most == reds[i]
                ? 6 + (greens[i] - blues[i]) / chroma
                : most == greens[i]
                    ? 2 + (blues[i] - reds[i]) / chroma
                    : 4 + (reds[i] - greens[i]) / chroma;
        add(
            palette,
            sextant * HUES / 6,
            chroma / most * (SATURATIONS - 1),
            chroma / light / reds.length);
      }
    }
    for (int i = 0; i < palette.length; i++) {
      palette[i] = PALETTE_WEIGHT * (float) Math.sqrt(palette[i]);
    }
    return palette;
  }

  /** Shares an amount among the four nearest bins. */
  private static void add(float[] palette, float hue, float saturation, float amount) {
    int ring = Math.min((int) saturation, SATURATIONS - 2);
    float outer = Math.min(1, saturation - ring) * amount;
    float next = hue - (int) hue;
    for (int step = 0; step < 2; step++) {
      int bin = ring * HUES + ((int) hue + step) % HUES;
      float share = step == 0 ? 1 - next : next;
      palette[bin] += share * (amount - outer);
      palette[bin + HUES] += share * outer;
    }
  }
}
