package dev.eigendex.image;

/**
 * Finds sharp edges. A pixel is on one if two vectors are outliers of the background's own, by
 * Mahalanobis distance: its gradient, and that gradient less the mean slope over {@link #REACH}
 * pixels. The second is near zero on the ramp of a soft shadow.
 */
final class EdgeDetector {
  /** Pixels to either side over which a soft slope is straight. */
  static final int REACH = 3;

  /** The variance of a difference of levels that is allowed for even on a spotless background. */
  private static final double LEAST_VARIANCE = 2;

  /** The squares of the standard deviations by which an edge passes the grain. */
  private static final float STEEP = 16f;

  private static final float SHARP = 12f;

  /** A JPEG rings for a block's width round an edge, by up to this share of its height. */
  private static final float RINGING = 0.15f;

  /** The variance of slopes from which a grain is missed where a smooth object covers it. */
  private static final double STRONG_GRAIN = 40;

  /** The share of that variance that is left there. */
  private static final double SMOOTH = 0.2;

  private static final int BLOCK = 4;

  private final float[] levels;
  private final int width;
  private final int height;
  private final InverseCovariance slopes;
  private final InverseCovariance bends;

  /**
   * @param plain pixels that are mostly background, at least {@link #REACH} from the patch's edge
   */
  EdgeDetector(float[] levels, int width, int[] plain) {
    this.levels = levels;
    this.width = width;
    height = levels.length / width;
    float[] across = new float[plain.length];
    float[] down = new float[plain.length];
    for (int i = 0; i < plain.length; i++) {
      across[i] = slope(plain[i], 1);
      down[i] = slope(plain[i], width);
    }
    slopes = InverseCovariance.of(across, down);
    for (int i = 0; i < plain.length; i++) {
      across[i] = bend(plain[i], 1);
      down[i] = bend(plain[i], width);
    }
    bends = InverseCovariance.of(across, down);
  }

  private float slope(int at, int step) {
    return levels[at + step] - levels[at - step];
  }

  private float bend(int at, int step) {
    return slope(at, step) - slope(at, REACH * step) * (1f / REACH);
  }

  Mask sharp() {
    var found = new Mask(width, height);
    int blocks = width / BLOCK + 3;
    float[] steepest = new float[blocks * (height / BLOCK + 3)];
    for (int y = REACH; y < height - REACH; y++) {
      findInRow(y, found, steepest, (y / BLOCK + 1) * blocks + 1);
    }
    float[] near = greatestOfThree(greatestOfThree(steepest, 1), blocks);
    var edges = new Mask(width, height);
    found.forEach(
        (x, y) -> {
          float most = near[(y / BLOCK + 1) * blocks + x / BLOCK + 1];
          if (steepness(y * width + x) > RINGING * RINGING * most) {
            edges.add(x, y);
          }
        });
    return edges;
  }

  private void findInRow(int y, Mask found, float[] steepest, int firstBlock) {
    for (int x = REACH, at = y * width + x; x < width - REACH; x++, at++) {
      if (slopes.deviation(slope(at, 1), slope(at, width)) > STEEP
          && bends.deviation(bend(at, 1), bend(at, width)) > SHARP) {
        found.add(x, y);
        int block = firstBlock + x / BLOCK;
        steepest[block] = Math.max(steepest[block], steepness(at));
      }
    }
  }

  /** The parts of an area that are too smooth to be the background, if that has a strong grain. */
  Mask smoothIn(Mask area) {
    var smooth = new Mask(width, height);
    if (slopes.variance < STRONG_GRAIN) {
      return smooth;
    }
    int blocks = width / BLOCK + 3;
    float[] sums = new float[blocks * (height / BLOCK + 3)];
    int[] counts = new int[sums.length];
    area.forEach(
        (x, y) -> {
          if (x > 0 && y > 0 && x < width - 1 && y < height - 1) {
            int block = (y / BLOCK + 1) * blocks + x / BLOCK + 1;
            sums[block] += steepness(y * width + x);
            counts[block]++;
          }
        });
    for (int block = blocks + 1; block < sums.length - blocks - 1; block++) {
      float sum = 0;
      int count = 0;
      for (int row = block - blocks; counts[block] > 0 && row <= block + blocks; row += blocks) {
        sum += sums[row - 1] + sums[row] + sums[row + 1];
        count += counts[row - 1] + counts[row] + counts[row + 1];
      }
      if (count > 7 * BLOCK * BLOCK && sum < SMOOTH * slopes.variance * count) {
        smooth.add((block % blocks - 1) * BLOCK, (block / blocks - 1) * BLOCK);
      }
    }
    return smooth.dilated(BLOCK).and(area);
  }

  private float steepness(int at) {
    return slope(at, 1) * slope(at, 1) + slope(at, width) * slope(at, width);
  }

  private static float[] greatestOfThree(float[] values, int step) {
    float[] greatest = new float[values.length];
    for (int i = step; i < values.length - step; i++) {
      greatest[i] = Math.max(values[i], Math.max(values[i - step], values[i + step]));
    }
    return greatest;
  }

  /** The inverse covariance of some vectors, which captures the direction of a grain. */
  private record InverseCovariance(float xx, float xy, float yy, double variance) {
    /** Starts from the shorter half, and then leaves out what is far off, such as an object. */
    static InverseCovariance of(float[] x, float[] y) {
      float[] squares = new float[x.length];
      for (int i = 0; i < x.length; i++) {
        squares[i] = x[i] * x[i] + y[i] * y[i];
      }
      float round = (float) (1 / (LEAST_VARIANCE + 2 * BackgroundNoise.median(squares)));
      return new InverseCovariance(round, 0, round, 0).refined(x, y).refined(x, y);
    }

    private InverseCovariance refined(float[] x, float[] y) {
      double sumXx = 0;
      double sumXy = 0;
      double sumYy = 0;
      int count = 1;
      for (int i = 0; i < x.length; i++) {
        if (deviation(x[i], y[i]) < STEEP) {
          sumXx += x[i] * x[i];
          sumXy += x[i] * y[i];
          sumYy += y[i] * y[i];
          count++;
        }
      }
      double a = sumXx / count + LEAST_VARIANCE;
      double b = sumXy / count;
      double c = sumYy / count + LEAST_VARIANCE;
      double determinant = a * c - b * b;
      return new InverseCovariance(
          (float) (c / determinant),
          (float) (-2 * b / determinant),
          (float) (a / determinant),
          a + c);
    }

    /** The square of the Mahalanobis distance. */
    float deviation(float x, float y) {
      return x * (xx * x + xy * y) + yy * y * y;
    }
  }
}
