package dev.eigendex.image;

import static dev.eigendex.image.Fixtures.difference;
import static dev.eigendex.image.Fixtures.grey;
import static dev.eigendex.image.Fixtures.master;
import static dev.eigendex.image.Fixtures.refusal;
import static dev.eigendex.image.Fixtures.save;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.Image;
import dev.eigendex.Settings.Crop;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files are edited as text of one character for each byte. */
class JpegTest {
  private static final String SCAN = "\377\332";
  private static final String TABLE = "\377\304";

  @ParameterizedTest
  @ValueSource(strings = {"baseline", "restarts", "cmyk", "grey"})
  void aWebcamFrameIsReadWithTheStandardTables(String name) throws IOException {
    String whole = file(name);
    var frame = new StringBuilder(whole);
    for (int at = frame.indexOf(TABLE); at > 0; at = frame.indexOf(TABLE)) {
      frame.delete(at, at + 2 + frame.charAt(at + 3));
    }
    assertThat(frame.length()).isLessThan(whole.length());
    assertSame(frame.toString(), whole);
    assertSame(frame.substring(0, frame.length() - 2), whole);
  }

  @ParameterizedTest
  @ValueSource(strings = {"baseline", "progressive", "restarts", "cmyk", "grey", "large"})
  void theEndMarkerMayBeMissingButNoPixelMay(String name) throws IOException {
    String whole = file(name);
    String open = whole.substring(0, whole.length() - 2);
    for (String end : List.of("", "\377", "\0".repeat(100), "\377\331 and a trailer")) {
      assertSame(open + end, whole);
    }
    String cut = whole.substring(0, whole.length() - 40);
    assertCutOff(cut);
    assertCutOff(cut + "\0".repeat(5000));
  }

  @Test
  void aProgressiveFileThatEndsBetweenScansIsCutOff() throws IOException {
    String whole = file("progressive");
    for (int at = whole.indexOf(SCAN); at > 0; at = whole.indexOf(SCAN, at + 1)) {
      assertCutOff(whole.substring(0, at));
    }
  }

  @Test
  void anEarlierWarningDoesNotHideThatPixelsAreMissing() throws IOException {
    String padded = file("restarts").replace("\377\320", "stray bytes, to be skipped\377\320");
    assertCutOff(padded.substring(0, padded.length() - 40));
  }

  @ParameterizedTest
  @ValueSource(strings = {"baseline", "progressive", "grey", "large"})
  void jfifMeansYCbCrWhateverAdobeSays(String name) throws IOException {
    String whole = file(name);
    assertThat(whole.substring(6, 10)).isEqualTo("JFIF");
    for (int at : new int[] {2, 20}) {
      assertSame(
          new StringBuilder(whole).insert(at, "\377\356\0\16Adobe\0d\0\0\0\0\0").toString(), whole);
    }
  }

  @ParameterizedTest
  @CsvSource({"0xc9, 8, arithmetic-coded", "0xca, 8, arithmetic-coded", "0xc1, 12, 12-bit"})
  void aCodingThatCannotBeReadIsNamed(int marker, int bits, String coding) throws IOException {
    String file =
        file("baseline")
            .replace("\377\300\0\21\10", "\377" + (char) marker + "\0\21" + (char) bits);
    assertThat(refusal(image(file), Crop.NONE))
        .hasMessageStartingWith(coding + " JPEG pictures cannot be read; convert it");
  }

  private static String file(String name) throws IOException {
    return switch (name) {
      case "grey" -> drawn(40);
      case "large" -> drawn(1040);
      default -> Files.readString(Fixtures.FOLDER.resolve("lossy/" + name + ".jpg"), ISO_8859_1);
    };
  }

  private static String drawn(int side) throws IOException {
    var picture = new BufferedImage(side, side, BufferedImage.TYPE_BYTE_GRAY);
    picture
        .getRaster()
        .setDataElements(0, 0, side, side, grey(side, side, (x, y) -> 5 * x + y).samples());
    return new String(save(picture, "jpeg"), ISO_8859_1);
  }

  private static Image image(String file) {
    return Image.of(file.getBytes(ISO_8859_1));
  }

  private static void assertSame(String file, String whole) {
    assertThat(difference(master(image(file)), master(image(whole)))).isZero();
  }

  private static void assertCutOff(String file) {
    assertThat(refusal(image(file), Crop.NONE)).hasMessageContaining("cut off");
  }
}
