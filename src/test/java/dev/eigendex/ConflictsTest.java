package dev.eigendex;

import static dev.eigendex.testing.Pictures.view;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConflictsTest {
  @Test
  void aDoubledLabelIsNamedUntilItIsMerged(@TempDir Path data) {
    try (Galleries galleries = Galleries.open(data, RelearnPolicy.MANUAL)) {
      Gallery gallery = galleries.create("g", Settings.DEFAULTS);
      gallery.enroll(
          IntStream.range(0, 36)
              .mapToObj(i -> Enrollment.of("s" + i / 3, view(i / 3, i % 3)))
              .toList());
      gallery.learn().await();
      assertThat(gallery.status().conflicts()).isEmpty();

      gallery.enroll(
          IntStream.range(0, 3).mapToObj(i -> Enrollment.of("twin", view(4, i))).toList());
      gallery.learn().await();
      assertThat(gallery.status().conflicts())
          .singleElement()
          .satisfies(
              conflict -> {
                assertThat(List.of(conflict.label(), conflict.other()))
                    .containsExactlyInAnyOrder("s4", "twin");
                assertThat(conflict.pictures()).isBetween(3, 6);
              });

      gallery.relabel("twin", "s4");
      assertThat(gallery.status().conflicts()).isEmpty();
    }
  }
}
