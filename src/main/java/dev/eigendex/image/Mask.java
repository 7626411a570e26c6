package dev.eigendex.image;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A binary image with morphology and connected components, packed 64 pixels to a word. */
final class Mask {
  private final int width;
  private final int height;

  /** Words to a row. It ends in at least one spare bit, which keeps rows apart. */
  private final int stride;

  private final long[] words;

  Mask(int width, int height) {
    this.width = width;
    this.height = height;
    stride = width / 64 + 1;
    words = new long[stride * height];
  }

  interface Visitor {
    void visit(int x, int y);
  }

  interface Test {
    boolean holds(int x, int y);
  }

  /** An empty mask of the same patch. */
  Mask none() {
    return new Mask(width, height);
  }

  /** Whether a pixel is in the set. None beyond the edge is. */
  boolean has(int x, int y) {
    return x >= 0
        && x < width
        && y >= 0
        && y < height
        && (words[y * stride + (x >> 6)] >>> x & 1) != 0;
  }

  void add(int x, int y) {
    words[y * stride + (x >> 6)] |= 1L << x;
  }

  void add(Blob blob) {
    blob.forEachRun(this::addRun);
  }

  private void addRun(int y, int from, int to) {
    for (int x = from; x < to; x = (x | 63) + 1) {
      long upTo = to - (x & ~63) >= 64 ? -1 : (1L << to) - 1;
      words[y * stride + (x >> 6)] |= -1L << x & upTo;
    }
  }

  int count() {
    int count = 0;
    for (long word : words) {
      count += Long.bitCount(word);
    }
    return count;
  }

  void forEach(Visitor visitor) {
    for (int y = 0; y < height; y++) {
      for (int i = 0; i < stride; i++) {
        for (long word = words[y * stride + i]; word != 0; word &= word - 1) {
          visitor.visit(64 * i + Long.numberOfTrailingZeros(word), y);
        }
      }
    }
  }

  void forEachRun(Blob.RunVisitor visitor) {
    for (int y = 0; y < height; y++) {
      for (int from = next(y, 0, true), to; from < width; from = next(y, to, true)) {
        to = next(y, from, false);
        visitor.visit(y, from, to);
      }
    }
  }

  Mask filter(Test test) {
    var result = new Mask(width, height);
    for (int y = 0, at = 0; y < height; y++) {
      for (int i = 0; i < stride; i++, at++) {
        long kept = 0;
        for (long word = words[at]; word != 0; word &= word - 1) {
          kept |= test.holds(64 * i + Long.numberOfTrailingZeros(word), y) ? word & -word : 0;
        }
        result.words[at] = kept;
      }
    }
    return result;
  }

  Mask or(Mask other) {
    var result = new Mask(width, height);
    for (int i = 0; i < words.length; i++) {
      result.words[i] = words[i] | other.words[i];
    }
    return result;
  }

  Mask and(Mask other) {
    var result = new Mask(width, height);
    for (int i = 0; i < words.length; i++) {
      result.words[i] = words[i] & other.words[i];
    }
    return result;
  }

  Mask minus(Mask other) {
    var result = new Mask(width, height);
    for (int i = 0; i < words.length; i++) {
      result.words[i] = words[i] & ~other.words[i];
    }
    return result;
  }

  Mask inverse() {
    var result = new Mask(width, height);
    for (int i = 0; i < words.length; i++) {
      result.words[i] = ~words[i];
    }
    return result.clipped();
  }

  private Mask clipped() {
    for (int i = stride - 1; i < words.length; i += stride) {
      words[i] &= (1L << width) - 1;
    }
    return this;
  }

  /** Dilates by an octagon, which is nearly a disc. A radius of 1 adds the four neighbours. */
  Mask dilated(int radius) {
    return dilated(radius, false);
  }

  /** With the eight neighbours of each pixel. */
  Mask dilatedSquarely() {
    return dilated(1, true);
  }

  private Mask dilated(int radius, boolean square) {
    var result = new Mask(width, height);
    long[] grown = result.words;
    System.arraycopy(words, 0, grown, 0, words.length);
    // Each shift is a copy, so that every loop is one that the compiler turns into vectors.
    long[] padded = new long[words.length + 2 * stride];
    long[] before = new long[words.length];
    long[] after = new long[words.length];
    for (int step = 0; step < radius; step++) {
      boolean corners = square || step % 2 == 1;
      System.arraycopy(grown, 0, padded, stride, words.length);
      System.arraycopy(padded, stride - 1, before, 0, words.length);
      System.arraycopy(padded, stride + 1, after, 0, words.length);
      widen(grown, before, after);
      result.clipped();
      if (corners) {
        System.arraycopy(grown, 0, padded, stride, words.length);
      }
      System.arraycopy(padded, 0, before, 0, words.length);
      System.arraycopy(padded, 2 * stride, after, 0, words.length);
      for (int i = 0; i < grown.length; i++) {
        grown[i] |= before[i] | after[i];
      }
    }
    return result;
  }

  private static void widen(long[] words, long[] left, long[] right) {
    for (int i = 0; i < words.length; i++) {
      words[i] |= words[i] << 1 | words[i] >>> 1 | left[i] >>> 63 | right[i] << 63;
    }
  }

  /** With all that lies between two of its pixels in a row or a column: most of its convex hull. */
  Mask orthogonalHull() {
    var result = new Mask(width, height);
    long[] seen = new long[stride];
    for (int i = 0; i < words.length; i++) {
      result.words[i] = seen[i % stride] |= words[i];
    }
    Arrays.fill(seen, 0);
    for (int i = words.length - 1; i >= 0; i--) {
      result.words[i] &= seen[i % stride] |= words[i];
    }
    for (int y = 0; y < height; y++) {
      int first = next(y, 0, true);
      int end = first;
      for (int x = first; x < width; x = next(y, end, true)) {
        end = next(y, x, false);
      }
      result.addRun(y, first, end);
    }
    return result;
  }

  /** The first column from x on that is in the set, or is not; or the width. */
  private int next(int y, int x, boolean inSet) {
    for (; x < width; x = (x | 63) + 1) {
      long word = words[y * stride + (x >> 6)];
      long ahead = (inSet ? word : ~word) >>> x;
      if (ahead != 0) {
        return Math.min(width, x + Long.numberOfTrailingZeros(ahead));
      }
    }
    return width;
  }

  /** The connected parts, from the top down. Pixels that share only a corner are not connected. */
  List<Blob> blobs() {
    int[] runs = new int[3 * 4 * height];
    int[] parent = new int[4 * height];
    int count = 0;
    for (int y = 0, above = 0; y < height; y++) {
      int first = count;
      for (int from = next(y, 0, true); from < width; count++) {
        int to = next(y, from, false);
        if (count == parent.length) {
          parent = Arrays.copyOf(parent, 2 * count);
          runs = Arrays.copyOf(runs, 6 * count);
        }
        runs[3 * count] = y;
        runs[3 * count + 1] = from;
        runs[3 * count + 2] = to;
        parent[count] = count;
        while (above < first && runs[3 * above + 2] <= from) {
          above++;
        }
        for (int run = above; run < first && runs[3 * run + 1] < to; run++) {
          int a = root(parent, run);
          int b = root(parent, count);
          parent[Math.max(a, b)] = Math.min(a, b);
        }
        from = next(y, to, true);
      }
      above = first;
    }
    List<Blob> blobs = new ArrayList<>();
    Blob[] ofRoot = new Blob[count];
    for (int run = 0; run < count; run++) {
      if (parent[run] == run) {
        ofRoot[run] = new Blob();
        blobs.add(ofRoot[run]);
      }
      ofRoot[root(parent, run)].add(runs[3 * run], runs[3 * run + 1], runs[3 * run + 2]);
    }
    return blobs;
  }

  private static int root(int[] parent, int run) {
    while (parent[run] != run) {
      parent[run] = parent[parent[run]];
      run = parent[run];
    }
    return run;
  }

  /** With its holes filled: all that no path from the patch's edge can reach. */
  Mask filled() {
    var result = new Mask(width, height);
    Area inner = new Area(0, 0, width, height).grown(-1);
    for (Blob space : inverse().blobs()) {
      if (!inner.holds(space.box())) {
        result.add(space);
      }
    }
    return result.inverse();
  }

  Mask eroded(int radius) {
    return inverse().dilated(radius).inverse();
  }

  /** Whether it holds the four corners of an area. */
  boolean fillsCorners(Area area) {
    return area.width() > 0
        && area.height() > 0
        && has(area.x(), area.y())
        && has(area.right() - 1, area.y())
        && has(area.x(), area.bottom() - 1)
        && has(area.right() - 1, area.bottom() - 1);
  }

  /** Without the connected parts of fewer pixels than some. */
  Mask withoutSpecks(int leastPixels) {
    var result = new Mask(width, height);
    for (Blob blob : blobs()) {
      if (blob.pixels() >= leastPixels) {
        result.add(blob);
      }
    }
    return result;
  }

  /** How many of a blob's pixels are in the set. */
  int count(Blob blob) {
    int[] count = {0};
    blob.forEachRun(
        (y, from, to) -> {
          for (int x = next(y, from, true); x < to; ) {
            int end = Math.min(to, next(y, x, false));
            count[0] += end - x;
            x = next(y, end, true);
          }
        });
    return count[0];
  }

  /** This mask of one patch as another patch sees it, by the nearest pixel. */
  Mask resampled(Patch own, Patch other) {
    var result = new Mask(other.pixels().width(), other.pixels().height());
    int[] columns = new int[result.width];
    Arrays.setAll(columns, x -> (int) Math.floor(own.patchX(other.pictureX(x + 0.5))));
    for (int y = 0; y < result.height; y++) {
      int row = (int) Math.floor(own.patchY(other.pictureY(y + 0.5)));
      for (int x = 0; x < result.width; x++) {
        if (has(columns[x], row)) {
          result.add(x, y);
        }
      }
    }
    return result;
  }
}
