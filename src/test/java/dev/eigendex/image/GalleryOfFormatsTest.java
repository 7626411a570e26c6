package dev.eigendex.image;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.Gallery;
import dev.eigendex.Image;
import dev.eigendex.Match;
import dev.eigendex.Pixels;
import dev.eigendex.testing.Pictures;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GalleryOfFormatsTest {
  @Test
  void aPictureMatchesItselfFirstInEveryFormatAndOrientation(@TempDir Path folder)
      throws IOException {
    try (Gallery gallery = Gallery.open(folder)) {
      Pixels card = Fixtures.card();
      gallery.enroll("card", card);
      for (int tag = 2; tag <= 5; tag++) {
        gallery.enroll("turned", Orientation.ofTag(tag).upright(card));
        gallery.enroll("noise", Pictures.noise(tag, 92 * tag, 112));
      }
      for (Path file : Fixtures.files(Fixtures.FOLDER.resolve("lossless"))) {
        Match best = gallery.search(Image.read(file), 1).matches().getFirst();
        assertThat(best.label()).as("%s", file).isEqualTo("card");
        assertThat(best.distance()).as("%s", file).isLessThan(1e-5);
      }
      for (Path file : Fixtures.files(Fixtures.FOLDER.resolve("lossy"))) {
        assertThat(gallery.search(Image.read(file), 1).matches().getFirst().label())
            .as("%s", file)
            .isEqualTo("card");
      }
    }
  }
}
