package dev.eigendex.feature;

import dev.eigendex.Pixels;
import dev.eigendex.Settings.Frame;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.simd.Products;
import java.util.Arrays;

/** One channel of a picture. No operation changes the plane it is called on. */
record Plane(float[][] rows) {
  /** Looking a level up is quicker than converting it. */
  private static final float[] LEVELS = new float[256];

  static {
    for (int level = 0; level < LEVELS.length; level++) {
      LEVELS[level] = level;
    }
  }

  /** The luma of Rec. 601, from 0 to 255. */
  static Plane grey(Pixels picture) {
    if (picture.channels() == 1) {
      return channel(picture, 0);
    }
    byte[] samples = picture.samples();
    float[][] rows = Products.zeros(picture.height(), picture.width());
    int i = 0;
    for (float[] row : rows) {
      for (int x = 0; x < row.length; x++, i += 3) {
        row[x] =
            (299 * (samples[i] & 0xFF)
                    + 587 * (samples[i + 1] & 0xFF)
                    + 114 * (samples[i + 2] & 0xFF))
                / 1000f;
      }
    }
    return new Plane(rows);
  }

  static Plane channel(Pixels picture, int channel) {
    float[][] rows = new float[picture.height()][];
    for (int y = 0; y < rows.length; y++) {
      rows[y] = levels(picture, channel, y * picture.width(), picture.width());
    }
    return new Plane(rows);
  }

  /** One channel of a run of pixels. */
  static float[] levels(Pixels picture, int channel, int firstPixel, int count) {
    byte[] samples = picture.samples();
    int step = picture.channels();
    float[] levels = new float[count];
    for (int x = 0, i = firstPixel * step + channel; x < count; x++, i += step) {
      levels[x] = LEVELS[samples[i] & 0xFF];
    }
    return levels;
  }

  int width() {
    return rows[0].length;
  }

  int height() {
    return rows.length;
  }

  /** Stretches to fill the frame. */
  Plane fit(Frame frame) {
    float[][] fitted =
        width() == frame.width() ? rows : Filter.linear(width(), frame.width()).across(rows);
    return new Plane(
        height() == frame.height() ? fitted : Filter.linear(height(), frame.height()).down(fitted));
  }

  Plane blur(double sigma) {
    float[][] across = Filter.gaussian(width(), width(), sigma).across(rows);
    return new Plane(Filter.gaussian(height(), height(), sigma).down(across));
  }

  /** Averages over a grid of soft, overlapping cells, so that a small shift changes little. */
  Plane pool(int across, int down) {
    float[][] narrow = Filter.gaussian(width(), across, 0.6 * width() / across).across(rows);
    return new Plane(Filter.gaussian(height(), down, 0.6 * height() / down).down(narrow));
  }

  Plane copy() {
    return new Plane(Arrays.stream(rows).map(float[]::clone).toArray(float[][]::new));
  }

  Plane sqrt() {
    float[][] roots = Products.zeros(height(), width());
    for (int y = 0; y < roots.length; y++) {
      float[] row = rows[y];
      float[] root = roots[y];
      for (int x = 0; x < root.length; x++) {
        root[x] = (float) Math.sqrt(Math.abs(row[x]));
      }
    }
    return new Plane(roots);
  }

  Plane minus(Plane other) {
    float[][] difference = new float[height()][];
    for (int y = 0; y < difference.length; y++) {
      difference[y] = rows[y].clone();
      Vectors.addScaled(difference[y], -1, other.rows[y]);
    }
    return new Plane(difference);
  }

  /** Half the difference between each sample's right and left neighbours. */
  Plane slopeAcross() {
    float[][] slopes = Products.zeros(height(), width());
    for (int y = 0; y < slopes.length; y++) {
      float[] row = rows[y];
      float[] slope = slopes[y];
      int last = row.length - 1;
      for (int x = 1; x < last; x++) {
        slope[x] = (row[x + 1] - row[x - 1]) * 0.5f;
      }
      slope[0] = row[1] - row[0];
      slope[last] = row[last] - row[last - 1];
    }
    return new Plane(slopes);
  }

  Plane slopeDown() {
    float[][] slopes = new float[height()][];
    for (int y = 0; y < slopes.length; y++) {
      int above = Math.max(0, y - 1);
      int below = Math.min(slopes.length - 1, y + 1);
      slopes[y] = rows[below].clone();
      Vectors.addScaled(slopes[y], -1, rows[above]);
      Vectors.scale(slopes[y], 1f / (below - above));
    }
    return new Plane(slopes);
  }

  float mean() {
    float[] sums = new float[width()];
    for (float[] row : rows) {
      Vectors.addScaled(sums, 1, row);
    }
    float sum = 0;
    for (float column : sums) {
      sum += column;
    }
    return sum / (width() * height());
  }

  boolean contains(double x, double y) {
    return x >= 0 && y >= 0 && x <= width() - 1 && y <= height() - 1;
  }

  /** Interpolates linearly. Outside the plane, its edge goes on. */
  float at(double x, double y) {
    double inX = Math.clamp(x, 0, width() - 1);
    double inY = Math.clamp(y, 0, height() - 1);
    int left = Math.min((int) inX, width() - 2);
    int top = Math.min((int) inY, height() - 2);
    double upper = rows[top][left] + (inX - left) * (rows[top][left + 1] - rows[top][left]);
    double lower =
        rows[top + 1][left] + (inX - left) * (rows[top + 1][left + 1] - rows[top + 1][left]);
    return (float) (upper + (inY - top) * (lower - upper));
  }

  float[] flat() {
    float[] vector = new float[height() * width()];
    for (int y = 0; y < rows.length; y++) {
      System.arraycopy(rows[y], 0, vector, y * width(), width());
    }
    return vector;
  }
}
