package dev.eigendex.image;

import static dev.eigendex.image.Fixtures.master;
import static dev.eigendex.image.Fixtures.refusal;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Image;
import dev.eigendex.Settings.Crop;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CameraRawTest {
  private static final int SECOND_DIRECTORY = 200;

  @ParameterizedTest
  @CsvSource({
    "DNG, 50706, 1, 262, 1",
    "a colour filter array, 254, 0, 262, 32803",
    "linear raw, 254, 0, 262, 34892",
    "Nikon, 254, 0, 259, 34713",
    "Sony, 254, 0, 259, 32767",
    "any other behind a preview, 254, 1, 262, 1"
  })
  void aTiffThatHoldsSensorDataIsRefused(
      String kind, int tag, int value, int subTag, int subValue) {
    for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
      assertRaw(kind, tiff(order, tag, value, subTag, subValue));
    }
  }

  @Test
  void aTiffWithASmallerCopyIsRead() {
    assertThat(master(Image.of(tiff(ByteOrder.BIG_ENDIAN, 254, 0, 254, 1))).width()).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "II*\0\20\0\0\0CR\2\0\0\0\0\0",
        "II*\0\20\0\0\0IIIICwaR",
        "IIRO\10\0\0\0",
        "IIU\0\30\0\0\0",
        "FUJIFILMCCD-RAW 0201",
        "\0\0\0\30ftypcrx \0\0\0\1crx isom",
        "FOVb\0\0\4\0",
        "\0MRM\0\0\0\0"
      })
  void otherMakersAreKnownByTheirSignature(String head) {
    assertRaw(head, head.getBytes(ISO_8859_1));
  }

  private static void assertRaw(String kind, byte[] file) {
    EigendexException refusal = refusal(Image.of(file), Crop.NONE);
    assertThat(refusal).as(kind).hasMessageContainingAll("camera raw", "export it");
    assertThat(refusal.reason()).isEqualTo(Reason.UNREADABLE_IMAGE);
  }

  /** A readable grey picture of 4x4 with one more tag, and a sub-directory of one tag. */
  private static byte[] tiff(ByteOrder order, int tag, int value, int subTag, int subValue) {
    ByteBuffer file = ByteBuffer.allocate(256).order(order);
    file.putShort((short) (order == ByteOrder.BIG_ENDIAN ? 0x4d4d : 0x4949))
        .putShort((short) 42)
        .putInt(8);
    directory(
        file, tag, value, 256, 4, 257, 4, 258, 8, 262, 1, 273, 0, 279, 16, 330, SECOND_DIRECTORY);
    directory(file.position(SECOND_DIRECTORY), subTag, subValue);
    return file.array();
  }

  private static void directory(ByteBuffer file, int... tagsAndValues) {
    file.putShort((short) (tagsAndValues.length / 2));
    for (int i = 0; i < tagsAndValues.length; i += 2) {
      file.putShort((short) tagsAndValues[i])
          .putShort((short) 4)
          .putInt(1)
          .putInt(tagsAndValues[i + 1]);
    }
  }
}
