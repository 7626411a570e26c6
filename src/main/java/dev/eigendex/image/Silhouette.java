package dev.eigendex.image;

import dev.eigendex.Pixels;

/** The exact outline of an object: a rough mask, less the rim that matches what lies beside it. */
final class Silhouette {
  /** The least brightness of an object on black, if it stood out from another colour. */
  private static final int DARKEST = 32;

  /** The most pixels by which a rough mask is too wide. */
  private static final double BLEED = Tune.d("bleed", 0);
  private static final int RIM = 4;

  private final Patch patch;
  private final Contrast contrast;
  private final int width;
  private final int height;

  /** In the rim, the level of the nearest background. */
  private final float[] shades;

  private final Mask mask;

  Silhouette(Patch patch, Background background, Evidence evidence, Mask rough) {
    this.patch = patch;
    contrast = new Contrast(patch, background);
    width = patch.pixels().width();
    height = patch.pixels().height();
    shades = new float[width * height];
    if (evidence.isUneven()) {
      carryShades(rough);
    }
    double tolerance = evidence.nearTolerance();
    Mask outside = rough.inverse();
    Mask tried = outside;
    for (int depth = 0; depth < RIM; depth++) {
      Mask ring = outside.dilated(1).minus(tried);
      tried = tried.or(ring);
      var peeled = new Mask(width, height);
      boolean outermost = depth == 0 || background.isDark();
      ring.forEach(
          (x, y) -> {
            float distance = distance(x, y);
            // A faint object is within the tolerance too, but has no stronger pixel beside it.
            if (distance <= tolerance ? (outermost || 2 * distance < strongestNear(x, y, 2)) : distance < BLEED * strongestNear(x, y, 2)) {
              peeled.add(x, y);
            }
          });
      outside = outside.or(peeled);
    }
    mask = outside.inverse();
  }

  Mask mask() {
    return mask;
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

  /** The patch with all but some of the mask turned black. No pixel of that part is black. */
  Pixels onBlack(Mask part) {
    Mask outside = part.inverse();
    int channels = patch.pixels().channels();
    byte[] in = patch.pixels().samples();
    byte[] out = new byte[in.length];
    double[] colour = new double[channels];
    part.forEach(
        (x, y) -> {
          int at = (y * width + x) * channels;
          double cover = touches(outside, x, y) ? cover(x, y) : 1;
          double brightest = 0;
          for (int channel = 0; channel < channels; channel++) {
            colour[channel] =
                (in[at + channel] & 0xff)
                    - (1 - cover) * contrast.behind(x, y, channel, shades[y * width + x]);
            brightest = Math.max(brightest, colour[channel]);
          }
          double lift =
              contrast.distance(x, y, 0) > 2 * DARKEST
                  ? Math.max(0, cover * DARKEST - brightest / 2)
                  : 0;
          int least = cover == 1 && brightest + lift < 1 ? 1 : 0;
          for (int channel = 0; channel < channels; channel++) {
            out[at + channel] = (byte) Math.clamp(Math.round(colour[channel] + lift), least, 255);
          }
        });
    return new Pixels(width, height, channels, out);
  }

  private static boolean touches(Mask outside, int x, int y) {
    for (int row = y - 1; row <= y + 1; row++) {
      for (int column = x - 1; column <= x + 1; column++) {
        if (outside.has(column, row)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The share of a pixel on the outline that is object. */
  private double cover(int x, int y) {
    float full = strongestNear(x, y, 1);
    return full > Background.LEAST_TOLERANCE ? distance(x, y) / full : 1;
  }
}
