package dev.eigendex.feature;

import dev.eigendex.Pixels;
import dev.eigendex.Settings.Frame;
import dev.eigendex.eigenspace.Shape;
import dev.eigendex.eigenspace.Vectors;

/** The textbook features: the grey frame, with its energy normalised. */
public record GreyLevels(Frame frame) {
  public Shape shape() {
    return new Shape(frame.width(), frame.height());
  }

  public float[] of(Pixels master) {
    return Vectors.normalise(grey(master));
  }

  /** The frame before its energy is normalised, from 0 to 255. */
  public float[] grey(Pixels master) {
    boolean isFrame =
        master.channels() == 1
            && master.width() == frame.width()
            && master.height() == frame.height();
    return isFrame
        ? Plane.levels(master, 0, 0, master.samples().length)
        : Plane.grey(master).fit(frame).flat();
  }
}
