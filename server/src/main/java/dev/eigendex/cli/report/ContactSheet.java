package dev.eigendex.cli.report;

import dev.eigendex.Pixels;
import dev.eigendex.cli.output.Output;
import dev.eigendex.image.Png;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Grey pictures of one size in rows, each enlarged and with a caption, saved as one PNG. */
final class ContactSheet {
  private static final int TILE_SIDE = 128;
  private static final int GAP = 12;
  private static final int LINE = 17;
  private static final int MOST_COLUMNS = 10;

  private record Tile(dev.eigendex.v1.Pixels picture, List<String> caption) {}

  private final List<Tile> tiles = new ArrayList<>();

  void add(dev.eigendex.v1.Pixels picture, String... caption) {
    tiles.add(new Tile(picture, List.of(caption)));
  }

  void save(Path file, Output output) throws IOException {
    var first = tiles.getFirst().picture;
    int zoom = Math.ceilDiv(TILE_SIDE - GAP, Math.max(first.getWidth(), first.getHeight()));
    int width = first.getWidth() * zoom;
    int height = first.getHeight() * zoom;
    int lines = tiles.stream().mapToInt(tile -> tile.caption.size()).max().orElseThrow();
    int cellWidth = Math.max(width, TILE_SIDE) + GAP;
    int cellHeight = height + lines * LINE + GAP;
    int rows = Math.ceilDiv(tiles.size(), MOST_COLUMNS);
    int columns = Math.ceilDiv(tiles.size(), rows);

    var sheet =
        new BufferedImage(
            GAP + columns * cellWidth, GAP + rows * cellHeight, BufferedImage.TYPE_BYTE_GRAY);
    Graphics2D pen = sheet.createGraphics();
    pen.fillRect(0, 0, sheet.getWidth(), sheet.getHeight());
    boolean hasFont = chooseFont(pen);
    for (int i = 0; i < tiles.size(); i++) {
      int x = GAP + i % columns * cellWidth;
      int y = GAP + i / columns * cellHeight;
      pen.drawImage(image(tiles.get(i).picture), x, y, width, height, null);
      List<String> caption = tiles.get(i).caption;
      for (int line = 0; hasFont && line < caption.size(); line++) {
        pen.drawString(caption.get(line), x, y + height + LINE * (line + 1) - 2);
      }
    }
    pen.dispose();
    if (!hasFont) {
      output.note("The picture has no captions, because this system has no fonts.");
    }
    var samples =
        (byte[]) sheet.getRaster().getDataElements(0, 0, sheet.getWidth(), sheet.getHeight(), null);
    Files.write(file, Png.encode(new Pixels(sheet.getWidth(), sheet.getHeight(), 1, samples)));
  }

  /** Slim containers have no fonts, and the JDK says so in several ways. */
  private static boolean chooseFont(Graphics2D pen) {
    try {
      pen.setColor(Color.BLACK);
      pen.setRenderingHint(
          RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
      pen.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 12));
      return pen.getFontMetrics().getHeight() > 0;
    } catch (RuntimeException | LinkageError | InternalError e) {
      return false;
    }
  }

  private static BufferedImage image(dev.eigendex.v1.Pixels grey) {
    var image = new BufferedImage(grey.getWidth(), grey.getHeight(), BufferedImage.TYPE_BYTE_GRAY);
    image
        .getRaster()
        .setDataElements(0, 0, grey.getWidth(), grey.getHeight(), grey.getSamples().toByteArray());
    return image;
  }
}
