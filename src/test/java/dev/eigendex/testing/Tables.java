package dev.eigendex.testing;

import dev.eigendex.Pixels;
import dev.eigendex.Region.Box;
import java.util.Arrays;

/** Round parts, each with a pattern of its own, in a row on a black table. */
public final class Tables {
  private static final int PLACE = 100;
  private static final int PLACES = 3;

  private Tables() {}

  /** Where the part in a place lies. Each is larger than the one before. */
  public static Box box(int place) {
    int side = 48 + 8 * place;
    return new Box(PLACE * place + 20, 18, side, side);
  }

  /** A table with up to three of the subjects of {@link Pictures#view}. */
  public static Pixels with(int view, int... parts) {
    byte[] table = new byte[PLACES * PLACE * PLACE];
    Arrays.fill(table, (byte) 2);
    for (int place = 0; place < parts.length; place++) {
      Pixels part = Pictures.view(parts[place], view);
      Box box = box(place);
      double radius = box.width() / 2.0;
      for (int y = 0; y < box.height(); y++) {
        for (int x = 0; x < box.width(); x++) {
          int from =
              y * part.height() / box.height() * part.width() + x * part.width() / box.width();
          int level = 60 + 3 * Byte.toUnsignedInt(part.samples()[from]) / 4;
          if (Math.hypot(x + 0.5 - radius, y + 0.5 - radius) < radius) {
            table[(box.y() + y) * PLACES * PLACE + box.x() + x] = (byte) level;
          }
        }
      }
    }
    return new Pixels(PLACES * PLACE, PLACE, 1, table);
  }
}
