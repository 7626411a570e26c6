package dev.eigendex;

import static dev.eigendex.testing.Pictures.view;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallGalleryTest {
  @Test
  void verdictsGoOnAsLabelsAreDeletedDownToOne(@TempDir Path data) {
    try (Galleries galleries = Galleries.open(data)) {
      Gallery gallery = galleries.create("kiosk", Settings.DEFAULTS);
      gallery.enroll(
          IntStream.range(0, 27)
              .mapToObj(i -> Enrollment.of("s" + i / 3, view(i / 3, i % 3)))
              .toList());

      for (int last = 8; last > 0; last--) {
        gallery.deleteLabel("s" + last);

        SearchResult known = gallery.search(view(0, 7), 1);
        assertThat(known.verdict()).isEqualTo(Verdict.MATCH);
        assertThat(known.matches().getFirst().label()).isEqualTo("s0");
        assertThat(gallery.search(view(last, 7), 1).verdict()).isNotEqualTo(Verdict.MATCH);
      }
    }
  }

  @Test
  void subjectsUnderSeveralLabelsAndInCopiesAreStillNamed(@TempDir Path data) {
    try (Galleries galleries = Galleries.open(data)) {
      Gallery gallery = galleries.create("thrice", Settings.DEFAULTS);
      gallery.enroll(
          IntStream.range(0, 48)
              .mapToObj(
                  i ->
                      new Enrollment(
                          view(i / 12, i % 2), "e" + i, "s" + i / 12 + "-" + i % 3, null, Map.of()))
              .toList());

      assertThat(gallery.search(view(1, 7), 1).verdict()).isEqualTo(Verdict.MATCH);
      assertThat(gallery.search(view(9, 7), 1).verdict()).isNotEqualTo(Verdict.MATCH);
      assertThat(gallery.status().conflicts()).hasSize(12);
    }
  }

  @Test
  void aGreyPictureInAColourGalleryFindsItselfAndItsColourTwin(@TempDir Path data) {
    try (Galleries galleries = Galleries.open(data)) {
      Gallery gallery = galleries.create("mixed", Settings.DEFAULTS);
      IntStream.range(0, 5).forEach(i -> gallery.enroll("s" + i, tinted(view(i, 0))));
      gallery.enroll("grey", view(9, 0));

      assertThat(gallery.search(view(9, 0), 1).matches().getFirst().distance()).isZero();
      assertThat(gallery.verify(view(2, 1), "s2").verdict()).isEqualTo(Verdict.MATCH);
      assertThat(gallery.search(view(20, 0), 1).verdict()).isEqualTo(Verdict.UNKNOWN);
    }
  }

  private static Pixels tinted(Pixels grey) {
    byte[] samples = new byte[3 * grey.samples().length];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (byte) ((grey.samples()[i / 3] & 0xFF) / (1 + i % 3));
    }
    return new Pixels(grey.width(), grey.height(), 3, samples);
  }
}
