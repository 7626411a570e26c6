package dev.eigendex.store;

import static dev.eigendex.testing.Pictures.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.Components;
import dev.eigendex.Enrolled;
import dev.eigendex.Enrollment;
import dev.eigendex.Entry;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Opens what each format stored. The fixtures are never written again. Each has items 0 to 5, of
 * which the last was enrolled after learning, and one more that was deleted.
 */
class FrozenFormatTest {
  static final Settings SETTINGS =
      Settings.DEFAULTS
          .withFeatures(Settings.Features.PIXELS)
          .withFrame(12, 10)
          .withComponents(new Components.Count(4))
          .withFalseAccept(0.02);

  @TempDir Path data;

  static Enrollment item(int i) {
    return new Enrollment(
        view(i / 2, i),
        null,
        i == 0 ? null : "étiquette " + i / 2,
        i % 2 == 0 ? null : 15.0 * i,
        Map.of("number", "№" + i));
  }

  @ParameterizedTest
  @ValueSource(strings = "format-1")
  void theGalleryOpensWhole(String format) throws IOException {
    Path frozen = fixture(format);
    try (Stream<Path> files = Files.walk(frozen.resolve("galleries"))) {
      for (Path file : files.toList()) {
        Files.copy(file, data.resolve(frozen.relativize(file)));
      }
    }
    try (Gallery gallery = Gallery.open(data)) {
      assertWhole(gallery);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = "format-1")
  void theBackupRestoresWhole(String format) throws IOException {
    try (Galleries galleries = Galleries.open(data);
        InputStream backup = Files.newInputStream(fixture(format).resolve("backup"))) {
      assertWhole(galleries.restore("restored", backup, false));
    }
  }

  private static void assertWhole(Gallery gallery) {
    assertThat(gallery.settings()).isEqualTo(SETTINGS);
    assertThat(gallery.check()).matches(report -> report.ok() && report.images() == 6);
    for (int i = 0; i < 6; i++) {
      Enrollment item = item(i);
      String id = gallery.search(item.image(), 1).matches().getFirst().id();
      assertThat(gallery.get(id))
          .hasValue(new Entry(id, item.label(), item.pose(), item.metadata()));
      assertThat(gallery.master(id)).usingRecursiveComparison().isEqualTo(item.image());
      assertThat(gallery.enroll(item).change())
          .as("ids derive as they did")
          .isEqualTo(Enrolled.Change.UNCHANGED);
    }
    assertThat(gallery.enroll(item(6)).change()).isEqualTo(Enrolled.Change.ADDED);
  }

  private static Path fixture(String format) {
    return Path.of("test/resources/frozen", format);
  }
}
