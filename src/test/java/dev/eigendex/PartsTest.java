package dev.eigendex;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Area;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Flat parts of one colour, dropped on a table at any angle. */
class PartsTest {
  /** Each is made of squares, row by row, and none is its own mirror image. */
  private static final List<String> CHIRAL =
      List.of(
          "### #.. ##. #..",
          "#... ####",
          "##. ##. #..",
          ".## ##. .#.",
          "#### .#..",
          ".## .#. ##.",
          "### ##. ##. ##. #..",
          "##### #.#..",
          "#### #### #### ##.#",
          "#.... #.... #####");

  private static final String SYMMETRIC = "### .#. .#.";

  private final Random random = new Random(1);
  private Galleries galleries;
  private Gallery gallery;

  @BeforeEach
  void open(@TempDir Path data) {
    galleries = Galleries.open(data);
    gallery = galleries.create("parts", Settings.DEFAULTS.withCrop(Settings.Crop.OBJECT));
  }

  @AfterEach
  void close() {
    galleries.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 10})
  void aPartIsNamedAtAnyAngleAndItsMirrorImageIsNot(int count) {
    List<String> parts = CHIRAL.subList(0, count);
    parts.forEach(part -> gallery.enroll(part, draw(part, false)));

    int named = 0;
    for (int i = 0; i < 40; i++) {
      String part = parts.get(i % count);
      named += name(draw(part, false)).equals(part) ? 1 : 0;
      assertThat(name(draw(part, true))).isNotEqualTo(part);
    }
    assertThat(named / 40.0).isGreaterThanOrEqualTo(0.9);
  }

  @Test
  void leftAndRightPartsAreToldApartAndASymmetricOneIsBoth() {
    String part = CHIRAL.getFirst();
    gallery.enroll("left", draw(part, false));
    gallery.enroll("right", draw(part, true));
    gallery.enroll("tee", draw(SYMMETRIC, false));

    for (int i = 0; i < 8; i++) {
      assertThat(name(draw(part, false))).isEqualTo("left");
      assertThat(name(draw(part, true))).isEqualTo("right");
      assertThat(name(draw(SYMMETRIC, i % 2 == 0))).isEqualTo("tee");
    }
  }

  @Test
  void aMirrorImageIsRefusedWithANoteAtAnyRate() {
    String part = CHIRAL.getFirst();
    gallery.enroll(part, draw(part, false));

    Verification verification = gallery.verify(draw(part, true), part, 0.999);

    assertThat(verification.verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(verification.notes()).anyMatch(note -> note.contains("mirror image"));
  }

  private String name(Pixels picture) {
    SearchResult result = gallery.search(picture, 1);
    return result.verdict() == Verdict.MATCH ? result.matches().getFirst().label() : "nothing";
  }

  private Pixels draw(String part, boolean mirrored) {
    String[] rows = part.split(" ", -1);
    Area outline = new Area();
    for (int y = 0; y < rows.length; y++) {
      for (int x = 0; x < rows[y].length(); x++) {
        if (rows[y].charAt(x) == '#') {
          outline.add(
              new Area(
                  new Rectangle2D.Double(x - rows[y].length() / 2.0, y - rows.length / 2.0, 1, 1)));
        }
      }
    }
    var image = new BufferedImage(200, 200, BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D table = image.createGraphics();
    table.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    table.setColor(new Color(200, 200, 195));
    table.fillRect(0, 0, 200, 200);
    table.translate(random.nextDouble(90, 110), random.nextDouble(90, 110));
    table.rotate(random.nextDouble(2 * Math.PI));
    double side = random.nextDouble(20, 26);
    table.scale(mirrored ? -side : side, side);
    table.setColor(new Color(60, 90, 160));
    table.fill(outline);
    return new Pixels(200, 200, 3, ((DataBufferByte) image.getRaster().getDataBuffer()).getData());
  }
}
