package dev.eigendex.image;

import dev.eigendex.Pixels;

/**
 * Alpha matting against a known background: the exact outline of what is in a patch, and the share
 * of each rim pixel that is background.
 */
final class Matte {
  /** The least brightness of an object on black, if it stood out from another colour. */
  private static final int DARKEST = 32;

  /** The most pixels by which a rough mask is too wide. */
  private static final int RIM = 4;

  private final Patch patch;
  private final BackgroundDifference contrast;
  private final int width;
  private final int height;

  /** In the rim, the level of the nearest background. */
  private final float[] shades;

  Matte(Patch patch, BackgroundModel background) {
    this.patch = patch;
    contrast = new BackgroundDifference(patch, background);
    width = patch.pixels().width();
    height = patch.pixels().height();
    shades = new float[width * height];
  }

  /** All that differs from the background by more than its tolerance, shadows too. */
  Mask thresholded() {
    return contrast.thresholded();
  }

  BackgroundDifference contrast() {
    return contrast;
  }

  /** A rough mask, less the rim that is within a tolerance of the background beside it. */
  Mask trimmed(Mask rough, double tolerance) {
    carryShades(rough);
    Mask outside = rough.inverse();
    Mask tried = outside;
    for (int depth = 0; depth < RIM; depth++) {
      Mask ring = outside.dilated(1).minus(tried);
      tried = tried.or(ring);
      boolean outermost = depth == 0;
      Mask peeled =
          ring.filter(
              (x, y) -> {
                float distance = distance(x, y);
                // A faint object is within the tolerance too, but has no stronger pixel beside it.
                return distance <= tolerance
                    && (outermost || 2 * distance < strongestNear(x, y, 2));
              });
      outside = outside.or(peeled);
    }
    return outside.inverse();
  }

  /** Carries the level of the background into the rim, a ring at a time. */
  private void carryShades(Mask rough) {
    Mask known = rough.inverse();
    rough.dilated(2).minus(rough).forEach((x, y) -> shades[y * width + x] = contrast.level(x, y));
    for (int depth = 0; depth < RIM; depth++) {
      Mask from = known;
      known = known.dilated(1);
      known.minus(from).forEach((x, y) -> shades[y * width + x] = meanShade(x, y, from));
    }
  }

  private float meanShade(int x, int y, Mask known) {
    float sum = 0;
    int count = 0;
    for (int row = y - 1; row <= y + 1; row++) {
      for (int column = x - 1; column <= x + 1; column++) {
        if (known.has(column, row)) {
          sum += shades[row * width + column];
          count++;
        }
      }
    }
    return sum / count;
  }

  private float distance(int x, int y) {
    return contrast.distance(x, y, shades[y * width + x]);
  }

  /** The greatest distance of the pixels round one from the background behind it. */
  private float strongestNear(int x, int y, int step) {
    float shade = shades[y * width + x];
    float most = 0;
    for (int row = y - step; row <= y + step; row += step) {
      for (int column = x - step; column <= x + step; column += step) {
        if (row >= 0 && row < height && column >= 0 && column < width) {
          most = Math.max(most, contrast.distance(column, row, shade));
        }
      }
    }
    return most;
  }

  /** The patch with all but a part turned black. */
  Pixels onBlack(Mask part) {
    int channels = patch.pixels().channels();
    byte[] in = patch.pixels().samples();
    byte[] out = new byte[in.length];
    part.forEachRun(
        (y, from, to) -> {
          int start = (y * width + from) * channels;
          System.arraycopy(in, start, out, start, (to - from) * channels);
        });
    Mask outline = part.inverse().dilatedSquarely().and(part);
    outline.forEach((x, y) -> paint(x, y, cover(x, y), out));
    part.minus(outline).filter(this::isDark).forEach((x, y) -> paint(x, y, 1, out));
    return new Pixels(width, height, channels, out);
  }

  private boolean isDark(int x, int y) {
    byte[] in = patch.pixels().samples();
    int channels = patch.pixels().channels();
    int at = (y * width + x) * channels;
    return ((in[at] | in[at + channels / 2] | in[at + channels - 1]) & 0xff) < 2 * DARKEST;
  }

  /** Takes the background's share out of a pixel, and lifts it clear of black. */
  private void paint(int x, int y, double cover, byte[] out) {
    int channels = patch.pixels().channels();
    int at = (y * width + x) * channels;
    double[] colour = new double[3];
    double brightest = 0;
    for (int channel = 0; channel < channels; channel++) {
      colour[channel] =
          (patch.pixels().samples()[at + channel] & 0xff)
              - (1 - cover) * contrast.behind(x, y, channel, shades[y * width + x]);
      brightest = Math.max(brightest, colour[channel]);
    }
    double lift =
        contrast.distance(x, y, 0) > 2 * DARKEST ? Math.max(0, cover * DARKEST - brightest / 2) : 0;
    for (int channel = 0; channel < channels; channel++) {
      out[at + channel] = (byte) Math.clamp(Math.round(colour[channel] + lift), 0, 255);
    }
  }

  /** The share of a pixel on the outline that is object. */
  private double cover(int x, int y) {
    float full = strongestNear(x, y, 1);
    return full > BackgroundModel.LEAST_TOLERANCE ? distance(x, y) / full : 1;
  }
}
