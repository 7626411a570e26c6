package dev.eigendex.image;

import static dev.eigendex.image.Fixtures.difference;
import static dev.eigendex.image.Fixtures.grey;
import static dev.eigendex.image.Fixtures.master;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.testing.Pictures;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MastersTest {
  @Test
  void aPictureThatFitsIsKeptAsItIs() {
    Pixels small = Pictures.noise(1, 92, 112);
    assertThat(master(small)).isSameAs(small);
  }

  @ParameterizedTest
  @CsvSource({"640, 480, 128, 96", "480, 640, 96, 128", "129, 10, 128, 10", "5000, 8, 128, 4"})
  void aLargerOneShrinksInProportion(int width, int height, int toWidth, int toHeight) {
    Pixels master = master(Pictures.noise(1, width, height));
    assertThat(new int[] {master.width(), master.height()}).containsExactly(toWidth, toHeight);
  }

  @Test
  void shrinkingAveragesTheAreaUnderEachPixel() {
    // Three source pixels become two: (0 + 90 / 2) / 1.5 and (90 / 2 + 180) / 1.5.
    Pixels master = master(grey(192, 192, (x, _) -> 90 * (x % 3)));
    assertThat(difference(master, grey(128, 128, (x, _) -> x % 2 == 0 ? 30 : 150))).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpeg", "bmp"})
  void aLargeFileWithFineStripesMatchesItsFullDecode(String format) throws IOException {
    Pixels striped = grey(4200, 700, (x, y) -> x / 40 + y / 20 + x % 2 * 100);
    var image = new BufferedImage(4200, 700, BufferedImage.TYPE_BYTE_GRAY);
    image.getRaster().setDataElements(0, 0, 4200, 700, striped.samples());
    assertThat(difference(master(Image.of(Fixtures.save(image, format))), master(striped)))
        .isLessThan(3);
  }

  @Test
  void anAreaOfATurnedPictureIsFoundInTheStoredOne() {
    Pixels stored = Pictures.noise(2, 30, 20);
    Area area = new Area(3, 5, 7, 11);
    for (int tag = 1; tag <= 8; tag++) {
      Orientation turn = Orientation.ofTag(tag);
      Pixels part = Resampler.shrink(stored, turn.toStored(area, new Area(0, 0, 30, 20)), 128);
      assertThat(difference(turn.upright(part), Resampler.shrink(turn.upright(stored), area, 128)))
          .isZero();
    }
  }

  @Test
  void largeDecodesTakeTurnsWithinTheBudget() {
    var budget = new DecodeLimiter(10 << 20);
    var running = new AtomicInteger();
    assertThat(
            IntStream.range(0, 20)
                .parallel()
                .map(
                    _ ->
                        budget.spend(
                            6 << 20,
                            () -> {
                              running.incrementAndGet();
                              LockSupport.parkNanos(1_000_000);
                              return running.getAndDecrement();
                            })))
        .containsOnly(1);
    assertThatThrownBy(() -> budget.spend(11 << 20, () -> 0)).hasMessageContaining("10 MB");
  }
}
