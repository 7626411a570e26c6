package dev.eigendex.image;

import java.util.Arrays;

/**
 * How much a background varies, by sensor noise or by grain (its texture), estimated from medians
 * over the margin of a patch.
 *
 * @param level the standard deviation of its level
 * @param tint the usual size of its tint
 * @param plain the pixels that were measured
 */
record BackgroundNoise(float level, float tint, int[] plain) {
  static BackgroundNoise of(
      Patch patch, BackgroundModel background, float[] levels, float[] tints) {
    int[] plain = patch.margin(EdgeDetector.REACH);
    float[] ofLevel = new float[plain.length];
    float[] ofTint = new float[plain.length];
    double most = 4 * background.tolerance() * background.tolerance();
    int count = 0;
    for (int at : plain) {
      ofLevel[count] = levels[at] * levels[at];
      ofTint[count] = Math.abs(tints[at]);
      plain[count] = at;
      count += ofLevel[count] + ofTint[count] < most ? 1 : 0;
    }
    // The median of a normal variable's size is 0.67 standard deviations.
    double level = Math.sqrt(median(Arrays.copyOf(ofLevel, count))) / 0.67;
    double tint = Math.sqrt(median(Arrays.copyOf(ofTint, count)));
    return new BackgroundNoise((float) level, (float) tint, Arrays.copyOf(plain, count));
  }

  /** The median of values that are not negative, to within a sixteenth; or 0 of none. */
  static float median(float[] values) {
    // Such floats order as their bits do, so the leading bits make a logarithmic histogram.
    int shift = 20;
    int[] counts = new int[1 << (31 - shift)];
    for (float value : values) {
      counts[Float.floatToRawIntBits(value) >> shift]++;
    }
    int bin = 0;
    for (int seen = counts[0]; 2 * seen < values.length; seen += counts[bin]) {
      bin++;
    }
    return Float.intBitsToFloat(bin << shift | 1 << (shift - 1));
  }
}
