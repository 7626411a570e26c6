package dev.eigendex.feature;

import dev.eigendex.Pixels;
import dev.eigendex.Settings.Frame;
import dev.eigendex.simd.Panels;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Fits masters to a frame, by stretching them to fill it. Samples keep their scale of 0 to 255. */
final class Frames {
  private static final int MOST_CACHED = 512;

  private record Change(int from, int to) {}

  private static final Map<Change, Filter> FILTERS = new ConcurrentHashMap<>();

  private Frames() {}

  /** Returns the rows of the frame, in the luma of Rec. 601. */
  static float[][] grey(Pixels master, Frame frame) {
    byte[] samples = master.samples();
    float[][] rows = new float[master.height()][master.width()];
    for (int y = 0; y < rows.length; y++) {
      float[] row = rows[y];
      int start = y * row.length * master.channels();
      if (master.channels() == 1) {
        for (int x = 0; x < row.length; x++) {
          row[x] = samples[start + x] & 0xFF;
        }
      } else {
        for (int x = 0, i = start; x < row.length; x++, i += 3) {
          row[x] =
              (299 * (samples[i] & 0xFF)
                      + 587 * (samples[i + 1] & 0xFF)
                      + 114 * (samples[i + 2] & 0xFF))
                  / 1000f;
        }
      }
    }
    return fit(rows, frame);
  }

  static float[][] fit(float[][] rows, Frame frame) {
    int width = rows[0].length;
    if (rows.length != frame.height()) {
      rows = Panels.ofRows(rows, width).after(filter(rows.length, frame.height()).weights);
    }
    return width == frame.width() ? rows : filter(width, frame.width()).transposed.after(rows);
  }

  static float[] flat(float[][] rows) {
    int width = rows[0].length;
    float[] vector = new float[rows.length * width];
    for (int y = 0; y < rows.length; y++) {
      System.arraycopy(rows[y], 0, vector, y * width, width);
    }
    return vector;
  }

  private static Filter filter(int from, int to) {
    if (FILTERS.size() > MOST_CACHED) {
      FILTERS.clear();
    }
    return FILTERS.computeIfAbsent(new Change(from, to), _ -> Filter.resize(from, to));
  }
}
