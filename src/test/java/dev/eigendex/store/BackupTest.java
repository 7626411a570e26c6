package dev.eigendex.store;

import static dev.eigendex.testing.Failures.assertFails;
import static dev.eigendex.testing.Pictures.view;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Enrollment;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Settings;
import dev.eigendex.testing.Pictures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupTest {
  @TempDir Path data;
  private Galleries galleries;
  private Gallery gallery;
  private byte[] backup;

  @BeforeEach
  void backUp() {
    galleries = Galleries.open(data);
    gallery =
        galleries.create(
            "live",
            Settings.DEFAULTS
                .withFeatures(Settings.Features.PIXELS)
                .withFrame(8, 9)
                .withFalseAccept(0.2));
    for (int i = 0; i < 4; i++) {
      gallery.enroll(
          new Enrollment(
              Pictures.noise(i, 6, 5), "../é" + i, "猫" + i, 10.0 * i, Map.of("k", "v" + i)));
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    gallery.backup(out);
    backup = out.toByteArray();
  }

  @AfterEach
  void close() {
    galleries.close();
  }

  @Test
  void aRestoredGalleryGivesTheSameAnswers() {
    Gallery copy = restore("copy", backup, false);
    assertThat(copy.status().pendingChanges()).isZero();
    assertThat(copy.settings()).isEqualTo(gallery.settings());
    assertThat(copy.search(view(0, 0), 4).matches())
        .hasSize(4)
        .isEqualTo(gallery.search(view(0, 0), 4).matches());
  }

  @Test
  void aGalleryIsOverwrittenOnlyWhenAsked() {
    gallery.enroll("later", view(1, 1));
    assertFails(Reason.GALLERY_EXISTS, () -> restore("live", backup, false));
    assertThat(gallery.status().images()).isEqualTo(5);
    assertThat(restore("live", backup, true).status().images()).isEqualTo(4);
  }

  @Test
  void aBackupIsOfOneMoment() {
    for (int i = 0; i < 8; i++) {
      gallery.enroll("large", Pictures.noise(i, 128, 128));
    }
    List<?> before = gallery.list(null, null, 100).entries();
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int offset, int length) {
            gallery.deleteLabel("large");
            gallery.enroll("meanwhile", view(size(), 0));
            super.write(bytes, offset, length);
          }
        };

    gallery.backup(out);

    assertThat(restore("copy", out.toByteArray(), false).list(null, null, 100).entries())
        .isEqualTo(before);
  }

  /** {@code -Dmutations=N} runs more. */
  @Test
  void everyDamagedBackupIsRefusedAndChangesNothing() {
    Random random = new Random(1);
    for (int trial = 0; trial < Integer.getInteger("mutations", 400); trial++) {
      int place = random.nextInt(backup.length);
      byte[] damaged =
          Arrays.copyOf(backup, trial % 4 == 0 ? place : backup.length + (trial % 50 == 1 ? 1 : 0));
      if (damaged.length == backup.length) {
        damaged[place] = (byte) (damaged[place] ^ (1 + random.nextInt(255)));
      }
      EigendexException error =
          assertThrows(EigendexException.class, () -> restore("live", damaged, true));
      assertThat(error.reason()).isIn(Reason.DAMAGED_BACKUP, Reason.NEWER_FORMAT);
    }
    assertThat(gallery.check().images()).isEqualTo(4);
    assertThat(data.resolve("galleries").toFile().list()).containsExactly("live");
  }

  /** With checksums made to fit, the damage reaches the code that reads each record. */
  @Test
  void aResealedBackupIsRestoredOrRefused() {
    Random random = new Random(1);
    int refused = 0;
    for (int trial = 0; trial < Integer.getInteger("mutations", 400) / 4; trial++) {
      ByteBuffer bytes = ByteBuffer.wrap(backup.clone()).position(20);
      CRC32C running = new CRC32C();
      for (int block = 0, chosen = random.nextInt(9); bytes.hasRemaining(); block++) {
        int length = bytes.getInt();
        if (block == chosen) {
          bytes.put(bytes.position() + random.nextInt(length), (byte) random.nextInt());
        }
        running.update(bytes.array(), bytes.position(), length);
        bytes.position(bytes.position() + length).putInt((int) running.getValue());
      }
      try {
        assertThat(restore("copy", bytes.array(), true).check().problems()).isEmpty();
      } catch (EigendexException e) {
        assertThat(e.reason()).isEqualTo(Reason.DAMAGED_BACKUP);
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  @Test
  void aCallerWhoGivesUpDuringLearningReplacesNothing() {
    gallery.enroll("later", view(1, 1));
    InputStream abandoned =
        new ByteArrayInputStream(backup) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            if (available() == 0) {
              throw new EigendexException(Reason.CANCELLED, "cancelled");
            }
            return super.read(into, offset, length);
          }
        };
    assertFails(Reason.CANCELLED, () -> galleries.restore("live", abandoned, true));
    assertThat(gallery.status().images()).isEqualTo(5);
  }

  private Gallery restore(String name, byte[] bytes, boolean replace) {
    return galleries.restore(name, new ByteArrayInputStream(bytes), replace);
  }
}
