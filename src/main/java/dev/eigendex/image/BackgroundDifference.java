package dev.eigendex.image;

/**
 * Background subtraction, with each pixel's difference in two parts. The <em>level</em> is its
 * projection on the background's own colour, which is all that a shadow or a texture changes. The
 * <em>tint</em> is the orthogonal rest.
 */
final class BackgroundDifference {
  private final int width;
  private final int channels;
  private final byte[] samples;
  private final double[] ofColumns;
  private final double[] ofRows;

  /** The background's colour, scaled to a root mean square of 1. */
  private final double[] hue;

  private final double brightness;
  private final float[] levels;
  private final float[] tints;
  private final Mask thresholded;

  BackgroundDifference(Patch patch, BackgroundModel background) {
    width = patch.pixels().width();
    int height = patch.pixels().height();
    channels = patch.pixels().channels();
    samples = patch.pixels().samples();
    ofColumns = background.ofColumns(patch);
    ofRows = background.ofRows(patch);
    hue = new double[channels];
    double squares = 0;
    for (int channel = 0; channel < channels; channel++) {
      // Black has no hue, and counts as grey.
      hue[channel] = background.colour(channel) + 1;
      squares += hue[channel] * hue[channel];
    }
    brightness = Math.sqrt(squares / channels);
    for (int channel = 0; channel < channels; channel++) {
      hue[channel] /= brightness;
    }
    levels = new float[width * height];
    tints = new float[levels.length];
    thresholded = new Mask(width, height);
    float[] columns = new float[ofColumns.length];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = (float) ofColumns[i];
    }
    byte[] row = new byte[columns.length];
    float[] gaps = new float[columns.length];
    for (int y = 0; y < height; y++) {
      System.arraycopy(samples, y * row.length, row, 0, row.length);
      subtract(row, columns, gaps);
      if (channels == 1) {
        measureGrey(y, gaps, (float) background.tolerance());
      } else {
        measureColour(y, gaps, (float) background.tolerance());
      }
    }
  }

  /** A loop of its own, which the compiler turns into vectors. */
  private static void subtract(byte[] row, float[] columns, float[] gaps) {
    for (int i = 0; i < gaps.length; i++) {
      gaps[i] = (row[i] & 0xff) - columns[i];
    }
  }

  /** The level that a shadow would take away if it were black. */
  double brightness() {
    return brightness;
  }

  /** The background in one channel, where a shadow or a grain has changed its level by a shade. */
  double behind(int x, int y, int channel, double shade) {
    return ofColumns[x * channels + channel]
        + ofRows[y * channels + channel]
        + shade * hue[channel];
  }

  private double gap(int x, int y, int channel, double shade) {
    return (samples[(y * width + x) * channels + channel] & 0xff) - behind(x, y, channel, shade);
  }

  /** How far a pixel is from the shaded background, in its farthest channel. */
  float distance(int x, int y, double shade) {
    double first = Math.abs(gap(x, y, 0, shade));
    return (float)
        (channels == 1
            ? first
            : Math.max(
                first, Math.max(Math.abs(gap(x, y, 1, shade)), Math.abs(gap(x, y, 2, shade)))));
  }

  /** The pixels that pass the background's tolerance in some channel, shadows among them. */
  Mask thresholded() {
    return thresholded;
  }

  float level(int x, int y) {
    return levels[y * width + x];
  }

  /** The level of each pixel, row by row. */
  float[] levels() {
    return levels;
  }

  /** The square of each pixel's tint. */
  float[] tints() {
    return tints;
  }

  private void measureGrey(int y, float[] gaps, float tolerance) {
    float row = (float) ofRows[y];
    for (int x = 0, at = y * width; x < width; x++, at++) {
      levels[at] = gaps[x] - row;
      if (Math.abs(levels[at]) > tolerance) {
        thresholded.add(x, y);
      }
    }
  }

  private void measureColour(int y, float[] gaps, float tolerance) {
    float rowRed = (float) ofRows[3 * y];
    float rowGreen = (float) ofRows[3 * y + 1];
    float rowBlue = (float) ofRows[3 * y + 2];
    float ofRed = (float) hue[0] / 3;
    float ofGreen = (float) hue[1] / 3;
    float ofBlue = (float) hue[2] / 3;
    for (int x = 0, at = y * width; x < width; x++, at++) {
      float red = gaps[3 * x] - rowRed;
      float green = gaps[3 * x + 1] - rowGreen;
      float blue = gaps[3 * x + 2] - rowBlue;
      float level = red * ofRed + green * ofGreen + blue * ofBlue;
      levels[at] = level;
      tints[at] = red * red + green * green + blue * blue - 3 * level * level;
      if (Math.abs(red) > tolerance || Math.abs(green) > tolerance || Math.abs(blue) > tolerance) {
        thresholded.add(x, y);
      }
    }
  }
}
