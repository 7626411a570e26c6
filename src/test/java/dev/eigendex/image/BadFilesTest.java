package dev.eigendex.image;

import static dev.eigendex.image.Fixtures.difference;
import static dev.eigendex.image.Fixtures.grey;
import static dev.eigendex.image.Fixtures.master;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.Settings.Crop;
import dev.eigendex.testing.Jvm;
import dev.eigendex.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadFilesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "# Read me\n",
        "x",
        "BMW parts, photographed in May",
        "P1 is the first person",
        "\0\0\0\1Bud1\0\0\20\0",
        "\320\317\21\340\241\261\32\341\0\0\0\0",
        "\0\5\26\7\0\2\0\0Mac OS X",
        "\0\0\0\30ftypmp42\0\0\0\0mp42isom"
      })
  void strayFilesAreNotImages(String content) {
    assertThat(refusal(content).reason()).isEqualTo(Reason.NOT_AN_IMAGE);
    assertThat(Format.isPicture(content.getBytes(ISO_8859_1))).isFalse();
  }

  @Test
  void unreadablePicturesAreNamedWithTheirCause() throws IOException {
    byte[] jpeg = Files.readAllBytes(Fixtures.FOLDER.resolve("lossy/baseline.jpg"));
    assertUnreadable("", "empty");
    assertUnreadable(new String(jpeg, 0, jpeg.length - 200, ISO_8859_1), "JPEG file is cut off");
    assertUnreadable(
        "\0\0\0\30ftypheic\0\0\0\0mif1heic",
        "HEIC pictures cannot be read; convert it to JPEG or PNG");
    assertUnreadable("\0\0\0\30ftypmif1\0\0\0\0mif1heic", "HEIC");
    assertUnreadable("\0\0\0\30ftypavis\0\0\0\0avismsf1", "AVIF");
    assertUnreadable("\0\0\0\34ftypavif\0\0\0\0avifmif1miaf", "AVIF");
    assertUnreadable("\0\0\0\14JXL \r\n\207\n", "JPEG XL");
    assertUnreadable("8BPS\0\1\0\0\0\0\0\0", "Photoshop");
  }

  @Test
  void aZipArchiveIsToBeUnpackedAndIsNoPictureInAFolder() {
    String zip = "PK\3\4\24\0\0\0\10\0";
    assertThat(refusal(zip)).hasMessageContainingAll("zip archive", "unpack it");
    assertThat(Format.isPicture(zip.getBytes(ISO_8859_1))).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"arithmetic.jpg, convert it with jpegtran", "raw-with-preview.dng, camera raw"})
  void filesFromTheFieldAreRefusedWithWhatToDo(String name, String message) {
    assertThat(Fixtures.refusal(Image.read(SharedData.path("cases/" + name)), Crop.NONE))
        .hasMessageContaining(message);
  }

  @Test
  void thePixelLimitIsCheckedFromTheHeader() {
    EigendexException refusal = refusal("P5 20000 10001 255\n");
    assertThat(refusal.reason()).isEqualTo(Reason.LIMIT_EXCEEDED);
    assertThat(refusal).hasMessageContaining("200000000");
  }

  @Test
  void tinyAndBlankPicturesAreUnusable() {
    assertThat(Fixtures.refusal(grey(1, 1, (_, _) -> 9), Crop.NONE)).hasMessageContaining("1x1");
    EigendexException blank = Fixtures.refusal(grey(300, 200, (_, _) -> 0), Crop.NONE);
    assertThat(blank.reason()).isEqualTo(Reason.UNUSABLE_IMAGE);
    assertThat(blank).hasMessageContaining("blank");
  }

  static List<Path> files() throws IOException {
    return Fixtures.files(Fixtures.FOLDER);
  }

  @ParameterizedTest
  @MethodSource("files")
  void aCutOffFileIsRefusedOrHasLostNothing(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    Pixels whole = master(Image.of(bytes));
    for (int length = 24; length < bytes.length; length += 1 + bytes.length / 40) {
      try {
        assertThat(difference(master(Image.of(Arrays.copyOf(bytes, length))), whole))
            .as("cut to %d of %d bytes", length, bytes.length)
            .isZero();
      } catch (EigendexException e) {
        assertThat(e.reason()).as(e.getMessage()).isEqualTo(Reason.UNREADABLE_IMAGE);
      }
    }
  }

  /** Takes the number of mutations from the system property {@code eigendex.mutations}. */
  @Test
  void mutatedFilesGiveAResultOrAClearErrorInASmallHeap() throws Exception {
    String count = System.getProperty("eigendex.mutations", "10000");
    // One line and nothing else: no stack trace, and no plug-in's chatter.
    assertThat(Jvm.run(Jvm.CLASS_PATH, Map.of(), Mutations.class, count))
        .startsWith(count + " mutations")
        .hasLineCount(1);
  }

  private static void assertUnreadable(String content, String cause) {
    EigendexException refusal = refusal(content);
    assertThat(Format.isPicture(content.getBytes(ISO_8859_1))).isTrue();
    assertThat(refusal).hasMessageContaining(cause);
    assertThat(refusal.reason()).isEqualTo(Reason.UNREADABLE_IMAGE);
  }

  private static EigendexException refusal(String content) {
    return Fixtures.refusal(Image.of(content.getBytes(ISO_8859_1)), Crop.NONE);
  }
}
