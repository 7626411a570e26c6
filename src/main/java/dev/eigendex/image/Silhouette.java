package dev.eigendex.image;

import dev.eigendex.Pixels;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Which pixels of a patch stand out from a background. */
final class Silhouette {
  /** The least brightness of an object on black, if it stood out from another colour. */
  private static final int DARKEST = 32;

  private final Patch patch;
  private final Background background;
  private final int width;
  private final int height;

  /** How far each pixel is from the background, in its farthest channel. */
  private final float[] contrast;

  /** Connected pixels: the box around them in the patch, and how many they are. */
  record Blob(Area box, int pixels) {}

  Silhouette(Patch patch, Background background) {
    this.patch = patch;
    this.background = background;
    width = patch.pixels().width();
    height = patch.pixels().height();
    contrast = new float[width * height];
    int channels = patch.pixels().channels();
    byte[] samples = patch.pixels().samples();
    double[] ofColumn = new double[width];
    for (int channel = 0; channel < channels; channel++) {
      for (int x = 0; x < width; x++) {
        ofColumn[x] = background.ofColumn(channel, patch.pictureX(x + 0.5));
      }
      for (int y = 0; y < height; y++) {
        widenContrast(
            y * width,
            samples,
            channel,
            channels,
            ofColumn,
            background.ofRow(channel, patch.pictureY(y + 0.5)));
      }
    }
  }

  private void widenContrast(
      int row, byte[] samples, int channel, int channels, double[] ofColumn, double ofRow) {
    for (int x = 0; x < width; x++) {
      double gap = (samples[(row + x) * channels + channel] & 0xff) - (ofColumn[x] + ofRow);
      // Floats that are not negative order as their bits do, and integers compare faster.
      contrast[row + x] =
          Float.intBitsToFloat(
              Math.max(
                  Float.floatToRawIntBits(contrast[row + x]),
                  Float.floatToRawIntBits(Math.abs((float) gap))));
    }
  }

  private double behind(int channel, int x, int y) {
    return background.level(channel, patch.pictureX(x + 0.5), patch.pictureY(y + 0.5));
  }

  private boolean standsOut(int at) {
    return contrast[at] > background.tolerance();
  }

  /** Returns what stands out, largest first. */
  List<Blob> blobs() {
    var flood = new Flood();
    List<Blob> blobs = new ArrayList<>();
    for (int at = 0; at < contrast.length; at++) {
      if (standsOut(at) && !flood.reached[at]) {
        blobs.add(flood.from(at));
      }
    }
    blobs.sort(Comparator.comparingInt(Blob::pixels).reversed());
    return blobs;
  }

  boolean fillsCorners(Area box) {
    int top = box.y() * width;
    int bottom = (box.bottom() - 1) * width;
    return box.width() > 0
        && box.height() > 0
        && IntStream.of(box.x(), box.right() - 1)
            .allMatch(x -> standsOut(top + x) && standsOut(bottom + x));
  }

  /** The patch with the background turned black, except where the object encloses it. */
  Pixels onBlack() {
    var outside = new Flood();
    for (int at = 0; at < contrast.length; at++) {
      boolean onEdge = at < width || at >= contrast.length - width || (at + 1) % width <= 1;
      if (onEdge && !standsOut(at) && !outside.reached[at]) {
        outside.from(at);
      }
    }
    int channels = patch.pixels().channels();
    byte[] in = patch.pixels().samples();
    byte[] out = new byte[in.length];
    double[] colour = new double[channels];
    for (int at = 0; at < contrast.length; at++) {
      if (outside.reached[at]) {
        continue;
      }
      double cover = cover(at, outside.reached);
      double brightest = 0;
      for (int channel = 0; channel < channels; channel++) {
        colour[channel] =
            (in[at * channels + channel] & 0xff)
                - (1 - cover) * behind(channel, at % width, at / width);
        brightest = Math.max(brightest, colour[channel]);
      }
      double lift = contrast[at] > 2 * DARKEST ? Math.max(0, cover * DARKEST - brightest / 2) : 0;
      for (int channel = 0; channel < channels; channel++) {
        out[at * channels + channel] =
            (byte) Math.clamp(Math.round(colour[channel] + lift), 0, 255);
      }
    }
    return new Pixels(width, height, channels, out);
  }

  /** The share of a pixel that is object. One on the outline is partly background. */
  private double cover(int at, boolean[] outside) {
    int x = at % width;
    int y = at / width;
    boolean onOutline = false;
    float full = 0;
    for (int row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
      for (int column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
        onOutline |= outside[row * width + column];
        full = Math.max(full, contrast[row * width + column]);
      }
    }
    return onOutline && full > 0 ? contrast[at] / full : 1;
  }

  /** Spreads from a pixel to its neighbours of the same kind, object or background. */
  private final class Flood {
    final boolean[] reached = new boolean[contrast.length];
    private final int[] queue = new int[contrast.length];
    private int size;

    Blob from(int start) {
      boolean kind = standsOut(start);
      int left = width;
      int top = height;
      int right = 0;
      int bottom = 0;
      size = 0;
      visit(start, kind);
      for (int next = 0; next < size; next++) {
        int at = queue[next];
        int x = at % width;
        int y = at / width;
        left = Math.min(left, x);
        right = Math.max(right, x);
        top = Math.min(top, y);
        bottom = Math.max(bottom, y);
        visit(x > 0 ? at - 1 : at, kind);
        visit(x + 1 < width ? at + 1 : at, kind);
        visit(y > 0 ? at - width : at, kind);
        visit(y + 1 < height ? at + width : at, kind);
      }
      return new Blob(new Area(left, top, right - left + 1, bottom - top + 1), size);
    }

    private void visit(int at, boolean kind) {
      if (!reached[at] && standsOut(at) == kind) {
        reached[at] = true;
        queue[size++] = at;
      }
    }
  }
}
