package dev.eigendex.image;

/**
 * How a patch differs from its background, in two parts. The <em>level</em> is the part along the
 * background's own colour, which is all that a shadow or a grain changes. The <em>tint</em> is the
 * rest.
 */
final class Contrast {
  private final int width;
  private final int height;
  private final int channels;
  private final byte[] samples;
  private final double[] ofColumns;
  private final double[] ofRows;

  /** The background's colour, scaled to a root mean square of 1. */
  private final double[] hue;

  private final double brightness;

  Contrast(Patch patch, Background background) {
    width = patch.pixels().width();
    height = patch.pixels().height();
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
  }

  /** The level that a shadow would take away if it were black. */
  double brightness() {
    return brightness;
  }

  /** The background in one channel, where a shadow or a grain has changed its level by a shade. */
  double behind(int x, int y, int channel, double shade) {
    return ofColumns[x * channels + channel] + ofRows[y * channels + channel] + shade * hue[channel];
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

  /** The pixels that are farther than a tolerance from the background, in some channel. */
  Mask beyond(double tolerance) {
    var mask = new Mask(width, height);
    for (int y = 0; y < height; y++) {
      for (int channel = 0; channel < channels; channel++) {
        addBeyond(tolerance, y, channel, mask);
      }
    }
    return mask;
  }

  private void addBeyond(double tolerance, int y, int channel, Mask mask) {
    double row = ofRows[y * channels + channel];
    int start = y * ofColumns.length;
    for (int x = 0, i = channel; x < width; x++, i += channels) {
      if (Math.abs((float) ((samples[start + i] & 0xff) - (ofColumns[i] + row))) > tolerance) {
        mask.add(x, y);
      }
    }
  }

  float level(int x, int y) {
    return (float)
        (channels == 1
            ? gap(x, y, 0, 0)
            : (gap(x, y, 0, 0) * hue[0] + gap(x, y, 1, 0) * hue[1] + gap(x, y, 2, 0) * hue[2]) / 3);
  }

  /** Fills in the level of every pixel, and the square of its tint. */
  void measure(float[] levels, float[] tints) {
    float[] columns = new float[ofColumns.length];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = (float) ofColumns[i];
    }
    for (int y = 0; y < height; y++) {
      if (channels == 1) {
        measureGrey(y, columns, levels);
      } else {
        measureColour(y, columns, levels, tints);
      }
    }
  }

  private void measureGrey(int y, float[] columns, float[] levels) {
    float row = (float) ofRows[y];
    for (int x = 0, at = y * width; x < width; x++, at++) {
      levels[at] = (samples[at] & 0xff) - columns[x] - row;
    }
  }

  private void measureColour(int y, float[] columns, float[] levels, float[] tints) {
    float rowRed = (float) ofRows[3 * y];
    float rowGreen = (float) ofRows[3 * y + 1];
    float rowBlue = (float) ofRows[3 * y + 2];
    float ofRed = (float) hue[0] / 3;
    float ofGreen = (float) hue[1] / 3;
    float ofBlue = (float) hue[2] / 3;
    for (int x = 0, at = y * width; x < width; x++, at++) {
      float red = (samples[3 * at] & 0xff) - columns[3 * x] - rowRed;
      float green = (samples[3 * at + 1] & 0xff) - columns[3 * x + 1] - rowGreen;
      float blue = (samples[3 * at + 2] & 0xff) - columns[3 * x + 2] - rowBlue;
      float level = red * ofRed + green * ofGreen + blue * ofBlue;
      levels[at] = level;
      tints[at] = red * red + green * green + blue * blue - 3 * level * level;
    }
  }
}
