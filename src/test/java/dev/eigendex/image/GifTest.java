package dev.eigendex.image;

import static dev.eigendex.image.Fixtures.difference;
import static dev.eigendex.image.Fixtures.grey;
import static dev.eigendex.image.Fixtures.master;
import static dev.eigendex.image.Fixtures.save;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.Image;
import dev.eigendex.Pixels;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GifTest {
  @ParameterizedTest
  @CsvSource({"9, 7, false", "0, 0, false", "9, 7, true", "25, 0, false"})
  void aFrameLiesOnItsWholeCanvas(int left, int top, boolean transparent) throws IOException {
    // An interlaced frame of 20x10 on a canvas of 40x30, whose background is level 90.
    var frame = new BufferedImage(20, 10, BufferedImage.TYPE_BYTE_GRAY);
    frame.getRaster().setDataElements(0, 0, 20, 10, grey(20, 10, (x, y) -> x + 20 * y).samples());
    byte[] plain = save(frame, "gif");
    int extensions = 13 + 3 * 256;
    int place = new String(plain, ISO_8859_1).indexOf(",\0\0\0\0", extensions);
    ByteBuffer file = ByteBuffer.allocate(plain.length + 8).order(ByteOrder.LITTLE_ENDIAN);
    file.put(plain, 0, extensions)
        .putShort(6, (short) 40)
        .putShort(8, (short) 30)
        .put(11, (byte) 90);
    file.put(new byte[] {'!', (byte) 0xf9, 4, (byte) (transparent ? 1 : 0), 0, 0, -1, 0});
    file.put((byte) ',').putShort((short) left).putShort((short) top);
    file.put(plain, place + 5, plain.length - place - 5);

    Area area = new Area(left, top, 20, 10);
    int background = transparent ? 0 : 90;
    Pixels expected =
        grey(
            Math.max(40, area.right()),
            30,
            (x, y) -> area.overlaps(new Area(x, y, 1, 1)) ? x - left + 20 * (y - top) : background);
    assertThat(difference(master(Image.of(file.array())), expected)).isZero();
  }
}
