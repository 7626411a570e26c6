package dev.eigendex.image;

import static dev.eigendex.image.Fixtures.difference;
import static dev.eigendex.image.Fixtures.grey;
import static dev.eigendex.image.Fixtures.master;
import static dev.eigendex.image.Fixtures.refusal;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.Settings.Crop;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetpbmTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 15, 63, 127, 128, 200, 255, 256, 1023, 32768, 40000, 65535})
  void theMaximumIsWhiteInEveryKind(int maximum) {
    int[] ramp = IntStream.range(0, 16).map(x -> x * maximum / 15).toArray();
    Pixels expected = grey(16, 4, (x, _) -> Math.round(ramp[x] * 255f / maximum));
    for (String kind : List.of("P2 1", "P3 3", "P5 1", "P6 3", "P7 1", "P7 2", "P7 3", "P7 4")) {
      int depth = kind.charAt(3) - '0';
      var file =
          new StringBuilder(
              kind.startsWith("P7")
                  ? "P7\nWIDTH 16\nHEIGHT 4\nDEPTH %d\nMAXVAL %d\nENDHDR\n"
                      .formatted(depth, maximum)
                  : "%.2s\n# a ramp\n16 4\n%d\n".formatted(kind, maximum));
      for (int i = 0; i < 64 * depth; i++) {
        boolean alpha = depth % 2 == 0 && i % depth == depth - 1;
        int sample = alpha ? maximum : ramp[i / depth % 16];
        if (kind.charAt(1) < '4') {
          file.append(sample).append(' ');
        } else {
          file.append(maximum > 255 ? Character.toString(sample >> 8) : "")
              .append((char) (sample & 0xff));
        }
      }
      assertThat(difference(read(file.toString()), expected)).as(kind).isLessThan(0.7);
    }
  }

  @Test
  void oneIsBlackInABitmapAndWhiteInAPam() {
    Pixels expected = grey(9, 4, (x, _) -> x == 0 || x == 8 ? 0 : 255);
    for (String file :
        List.of(
            "P1 9 4\n" + "100000001\n".repeat(4),
            "P4 9 4\n" + "\200\200".repeat(4),
            "P5\r\n9 4\r\n1\r\n" + "\0\1\1\1\1\1\1\1\0".repeat(4),
            "P7\nWIDTH 9\nHEIGHT 4\nDEPTH 1\nMAXVAL 1\nTUPLTYPE BLACKANDWHITE\nENDHDR\n"
                + "\0\1\1\1\1\1\1\1\0".repeat(4))) {
      assertThat(difference(read(file), expected)).as(file).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "P5 4 4 0 0123456789abcdef, maximum of 0",
    "P5 4 4 65536 0123456789abcdef, maximum of 65536",
    "P2 4 4 9 1 2 3 x 5 6 7 8 9, a number is missing",
    "P5 4 4 255 0123456789abcde, cut off"
  })
  void aBadFileIsRefusedWithItsCause(String file, String cause) {
    assertThat(refusal(Image.of(file.getBytes(ISO_8859_1)), Crop.NONE)).hasMessageContaining(cause);
  }

  private static Pixels read(String file) {
    return master(Image.of(file.getBytes(ISO_8859_1)));
  }
}
