package dev.eigendex.image;

import dev.eigendex.Pixels;
import java.util.Arrays;

/** An area of a picture, held in memory at some resolution. */
record Patch(Pixels pixels, Area area) {
  private static final int MARGIN_POINTS = 600;

  static Patch of(PixelSource picture, Area area, int maxSide) {
    return new Patch(picture.read(area, maxSide), area);
  }

  Patch grey() {
    return new Patch(Samples.grey(pixels), area);
  }

  /** Pixels of the picture to one of the patch. */
  double step() {
    return (double) area.longerSide() / Math.max(pixels.width(), pixels.height());
  }

  double pictureX(double x) {
    return area.x() + x * area.width() / pixels.width();
  }

  double pictureY(double y) {
    return area.y() + y * area.height() / pixels.height();
  }

  double patchX(double x) {
    return (x - area.x()) * pixels.width() / area.width();
  }

  double patchY(double y) {
    return (y - area.y()) * pixels.height() / area.height();
  }

  /** The indices of the outermost pixels. */
  int[] edge() {
    int width = pixels.width();
    int height = pixels.height();
    int[] edge = new int[2 * (width + height)];
    int count = 0;
    for (int y = 0; y < height; y++) {
      int stride = y == 0 || y == height - 1 ? 1 : Math.max(1, width - 1);
      for (int x = 0; x < width; x += stride) {
        edge[count++] = y * width + x;
      }
    }
    return Arrays.copyOf(edge, count);
  }

  /** The indices of several hundred pixels spread over the outer eighth, but for an inset. */
  int[] margin(int inset) {
    int width = pixels.width() - 2 * inset;
    int height = pixels.height() - 2 * inset;
    if (width <= 0 || height <= 0) {
      return new int[0];
    }
    int[] margin = new int[MARGIN_POINTS];
    int count = 0;
    // A low-discrepancy sequence, which covers a rectangle evenly and aliases with no pattern.
    for (int i = 0, u = 0, v = 0; count < margin.length && i < width * height; i++) {
      u = (u + 49_471) & 0xffff;
      v = (v + 37_345) & 0xffff;
      if (((u + 0x2000) & 0xffff) < 0x4000 || ((v + 0x2000) & 0xffff) < 0x4000) {
        margin[count++] =
            (inset + ((v * height) >> 16)) * pixels.width() + inset + ((u * width) >> 16);
      }
    }
    return Arrays.copyOf(margin, count);
  }

  /** Where a part of the patch lies in the picture. */
  Area inPicture(Area part) {
    int left = (int) pictureX(part.x());
    int top = (int) pictureY(part.y());
    return new Area(
        left,
        top,
        (int) Math.ceil(pictureX(part.right())) - left,
        (int) Math.ceil(pictureY(part.bottom())) - top);
  }

  /** A part of this patch's area, at the size that the picture itself would give it. */
  Patch part(Area part, int maxSide) {
    int left = (int) Math.round(patchX(part.x()));
    int top = (int) Math.round(patchY(part.y()));
    int right = (int) Math.round(patchX(part.right()));
    int bottom = (int) Math.round(patchY(part.bottom()));
    Area held = new Area(left, top, right - left, bottom - top);
    return new Patch(
        Resampler.resize(
            pixels,
            held,
            Resampler.fit(part.width(), part, maxSide),
            Resampler.fit(part.height(), part, maxSide)),
        part);
  }

  /** Shrunk to a window's resolution, if it is finer, so that rendering does not alias. */
  Patch coarsened(Window window) {
    PixelSource held = PixelSource.of(pixels);
    return new Patch(
        held.read(held.bounds(), (int) Math.ceil(area.longerSide() / window.step())), area);
  }

  /** Samples a window bilinearly. Past the patch's edge, the edge is repeated. */
  Pixels render(Window window) {
    int width = pixels.width();
    int height = pixels.height();
    int channels = pixels.channels();
    double scaleX = (double) width / area.width();
    double scaleY = (double) height / area.height();
    byte[] in = pixels.samples();
    byte[] out = new byte[window.width() * window.height() * channels];
    for (int row = 0, at = 0; row < window.height(); row++) {
      Vector2 start = window.inPicture(0.5, row + 0.5);
      Vector2 along = window.inPicture(1.5, row + 0.5).minus(start);
      for (int column = 0; column < window.width(); column++) {
        double x = (start.x() + column * along.x() - area.x()) * scaleX - 0.5;
        double y = (start.y() + column * along.y() - area.y()) * scaleY - 0.5;
        x = Math.clamp(x, 0, width - 1);
        y = Math.clamp(y, 0, height - 1);
        int left = (int) x;
        int top = (int) y;
        int right = left + 1 < width ? channels : 0;
        int down = top + 1 < height ? width * channels : 0;
        for (int channel = 0; channel < channels; channel++) {
          int i = (top * width + left) * channels + channel;
          double upper = mix(in[i] & 0xff, in[i + right] & 0xff, x - left);
          double lower = mix(in[i + down] & 0xff, in[i + down + right] & 0xff, x - left);
          out[at++] = (byte) (int) (mix(upper, lower, y - top) + 0.5);
        }
      }
    }
    return new Pixels(window.width(), window.height(), channels, out);
  }

  private static double mix(double from, double to, double share) {
    return from + (to - from) * share;
  }
}
