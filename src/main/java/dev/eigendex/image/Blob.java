package dev.eigendex.image;

import java.util.Arrays;

/** A connected component, run-length encoded by rows. */
final class Blob {
  /** The row, the first column and the column after the last, of each run. */
  private int[] runs = new int[12];

  private int size;
  private int pixels;
  private int left = Integer.MAX_VALUE;
  private int top = Integer.MAX_VALUE;
  private int right;
  private int bottom;

  interface RunVisitor {
    void visit(int y, int from, int to);
  }

  void add(int y, int from, int to) {
    if (size == runs.length) {
      runs = Arrays.copyOf(runs, 4 * size);
    }
    runs[size++] = y;
    runs[size++] = from;
    runs[size++] = to;
    pixels += to - from;
    left = Math.min(left, from);
    right = Math.max(right, to);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y + 1);
  }

  void add(Blob other) {
    other.forEachRun(this::add);
  }

  int pixels() {
    return pixels;
  }

  Area box() {
    return new Area(left, top, right - left, bottom - top);
  }

  void forEachRun(RunVisitor visitor) {
    for (int i = 0; i < size; i += 3) {
      visitor.visit(runs[i], runs[i + 1], runs[i + 2]);
    }
  }

  void forEach(Mask.Visitor visitor) {
    for (int i = 0; i < size; i += 3) {
      for (int x = runs[i + 1]; x < runs[i + 2]; x++) {
        visitor.visit(x, runs[i]);
      }
    }
  }

  /** As a mask of a patch. */
  Mask in(Patch patch) {
    var mask = new Mask(patch.pixels().width(), patch.pixels().height());
    mask.add(this);
    return mask;
  }
}
