package dev.eigendex.store;

import static dev.eigendex.testing.Failures.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Enrollment;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Match;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.testing.Pictures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the files of a gallery hold, and what happens when they are damaged. */
class StoredFilesTest {
  private static final Settings SETTINGS =
      Settings.DEFAULTS.withFeatures(Settings.Features.PIXELS).withFrame(8, 8);

  @TempDir Path data;
  private Path folder;
  private List<Match> answer;

  @BeforeEach
  void fill() {
    folder = data.resolve("galleries/default");
    try (Gallery gallery = Gallery.open(data, SETTINGS)) {
      gallery.enroll(IntStream.range(0, 6).mapToObj(StoredFilesTest::item).toList());
      answer = answer(gallery);
    }
  }

  @Test
  void purgeLeavesNothingOfADeletedOrReplacedEntry() throws IOException {
    try (Gallery gallery = Gallery.open(data)) {
      gallery.delete(List.of("id-1"));
      assertThat(everything()).contains(pixels(1), "label-1", "note-1");
      gallery.purge().await();
      assertThat(everything()).doesNotContain(pixels(1), "label-1", "note-1", "id-1");
      gallery.enroll(item(9).withId("id-2"));

      gallery.purge().await();

      assertThat(everything())
          .doesNotContain(pixels(2), "label-2", "note-2")
          .contains(pixels(3), "label-3");
      try (Gallery fresh = Gallery.open(data.resolve("fresh"), SETTINGS)) {
        fresh.enroll(IntStream.of(0, 3, 4, 5, 9).mapToObj(StoredFilesTest::item).toList());
        assertThat(gallery.project(picture(1)).values())
            .isEqualTo(fresh.project(picture(1)).values());
      }
    }
  }

  @Test
  void aRestartLearnsNothingAndReadingChangesNoFile() throws IOException {
    Map<Path, String> before = contents();
    try (Gallery gallery = Gallery.open(data)) {
      assertThat(answer(gallery)).isEqualTo(answer);
      assertThat(gallery.status().generation()).isOne();
    }
    assertThat(contents()).isEqualTo(before);
  }

  @Test
  void onlyTheOwnerMayReadThem() throws IOException {
    assertThat(Files.getPosixFilePermissions(folder))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void aNewerFormatIsRefusedUntouched() throws IOException {
    Files.writeString(folder.resolve("format"), "2\n");
    Map<Path, String> before = contents();
    assertFails(Reason.NEWER_FORMAT, () -> Gallery.open(data)).contains("format 2");
    assertThat(contents()).isEqualTo(before);
  }

  @Test
  void onlyTheGenerationThatServesKeepsItsFolder() throws IOException {
    Path projections = folder.resolve("projections");
    Files.createFile(Files.createDirectory(projections.resolve("2")).resolve("_0.vec"));
    Files.createFile(projections.resolve("segments_1"));
    try (Gallery gallery = Gallery.open(data)) {
      assertThat(projections.toFile().list()).containsExactly("1");
      assertThat(gallery.reindex(SETTINGS).await()).isEqualTo(2);
      assertThat(projections.toFile().list()).containsExactly("2");
    }
  }

  @Test
  void lostProjectionsAreRebuilt() throws IOException {
    IOUtils.rm(folder.resolve("projections"));
    try (Gallery gallery = Gallery.open(data)) {
      assertThat(answer(gallery)).isEqualTo(answer);
    }
  }

  @Test
  void aDamagedPictureIsNamedAndCanBeDeleted() throws IOException {
    swapPixels(4);
    try (Gallery gallery = Gallery.open(data)) {
      assertThat(gallery.check().problems()).anyMatch(problem -> problem.contains("id-4"));
      assertFails(Reason.DAMAGED_DATA, () -> gallery.master("id-4")).contains("id-4");
      assertFails(Reason.DAMAGED_DATA, () -> gallery.reindex(SETTINGS).await()).contains("id-4");
      assertThat(gallery.status().lastFailure().message()).contains("id-4");
      assertThat(answer(gallery)).isEqualTo(answer);

      gallery.delete(List.of("id-4"));
      ByteArrayOutputStream backup = new ByteArrayOutputStream();
      gallery.backup(backup);
      try (Galleries elsewhere = Galleries.open(data.resolve("elsewhere"))) {
        Gallery saved =
            elsewhere.restore("saved", new ByteArrayInputStream(backup.toByteArray()), false);
        assertThat(saved.check()).matches(report -> report.ok() && report.images() == 5);
      }
    }
  }

  @Test
  void aDamagedPictureThatWasNotYetProjectedCanBeDeletedToo() throws IOException {
    try (Gallery gallery = Gallery.open(data)) {
      gallery.enroll(item(7));
    }
    swapPixels(7);
    try (Gallery gallery = Gallery.open(data)) {
      assertFails(Reason.DAMAGED_DATA, () -> answer(gallery)).contains("id-7");
      gallery.delete(List.of("id-7"));
      assertThat(answer(gallery)).isEqualTo(answer);
    }
  }

  @Test
  void aDroppedGalleryStaysDroppedAfterAFailedReplacement() throws IOException {
    try (Galleries galleries = Galleries.open(data)) {
      Files.createDirectory(folder.resolveSibling(".replaced-default"));
      galleries.drop("default");
    }
    try (Galleries galleries = Galleries.open(data)) {
      assertThat(galleries.names()).isEmpty();
    }
  }

  @Test
  void anyDamageIsRepairedOrNamedAndNeverServed() throws IOException {
    Map<Path, String> intact = contents();
    Random random = new Random(1);
    for (Path file : intact.keySet()) {
      for (int trial = 0; trial < 12; trial++) {
        IOUtils.rm(folder);
        for (Map.Entry<Path, String> each : intact.entrySet()) {
          Files.createDirectories(each.getKey().getParent());
          Files.writeString(each.getKey(), each.getValue(), ISO_8859_1);
        }
        byte[] bytes = Files.readAllBytes(file);
        int place = random.nextInt(bytes.length);
        bytes[place] = (byte) (bytes[place] ^ (1 << random.nextInt(8)));
        Files.write(file, trial < 3 ? Arrays.copyOf(bytes, place) : bytes);

        try (Gallery gallery = Gallery.open(data)) {
          assertThat(answer(gallery)).as("%s at %d", file, place).isEqualTo(answer);
          if (file.startsWith(folder.resolve("projections"))) {
            assertThat(gallery.check().problems()).isEmpty();
          } else if (file.getParent().endsWith("entries")) {
            assertThat(gallery.check().problems()).as("%s at %d", file, place).isNotEmpty();
          }
        } catch (EigendexException e) {
          assertThat(file.startsWith(folder.resolve("projections"))).as("%s", file).isFalse();
          assertThat(e.reason())
              .as("%s at %d: %s", file, place, e)
              .isIn(Reason.DAMAGED_DATA, Reason.NEWER_FORMAT);
        }
      }
    }
  }

  private static List<Match> answer(Gallery gallery) {
    return gallery.search(picture(20), 10).matches();
  }

  private void swapPixels(int item) throws IOException {
    for (Map.Entry<Path, String> file : contents().entrySet()) {
      Files.writeString(
          file.getKey(), file.getValue().replace(pixels(item), pixels(44)), ISO_8859_1);
    }
  }

  private String everything() throws IOException {
    return String.join("", contents().values());
  }

  private Map<Path, String> contents() throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(file, Files.readString(file, ISO_8859_1));
      }
    }
    return contents;
  }

  private static Enrollment item(int i) {
    return new Enrollment(picture(i), "id-" + i, "label-" + i, null, Map.of("note", "note-" + i));
  }

  private static Pixels picture(int i) {
    return Pictures.noise(i, 8, 8);
  }

  private static String pixels(int i) {
    return new String(picture(i).samples(), ISO_8859_1);
  }
}
