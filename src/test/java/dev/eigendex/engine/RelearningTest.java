package dev.eigendex.engine;

import static dev.eigendex.testing.Failures.assertFails;
import static dev.eigendex.testing.Pictures.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Enrollment;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Match;
import dev.eigendex.Reindex;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.Settings;
import dev.eigendex.Status;
import dev.eigendex.testing.Pictures;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** When a gallery too large to learn before each search does learn. */
@Timeout(120)
class RelearningTest {
  private static final Settings SETTINGS =
      Settings.DEFAULTS.withFeatures(Settings.Features.PIXELS).withFrame(12, 12);
  private static final Duration OFTEN = Duration.ofMillis(5);

  @TempDir Path data;
  private Galleries galleries;
  private Gallery gallery;

  @BeforeEach
  void learn() {
    galleries = Galleries.open(data, RelearnPolicy.MANUAL);
    gallery = galleries.create("large", SETTINGS);
    enroll(0, 600);
    assertThat(gallery.learn().await()).isOne();
  }

  @AfterEach
  void close() {
    galleries.close();
  }

  @Test
  void anUnchangedGalleryNeverLearns() throws InterruptedException {
    reopen(new RelearnPolicy(OFTEN, 0.001, 1.001, Duration.ZERO, 1));
    Thread.sleep(20 * OFTEN.toMillis());
    assertThat(gallery.learn().await()).isOne();
    assertThat(gallery.status().relearnReason()).isEqualTo("nothing has changed");
  }

  @Test
  void aTenthOfItMustChange() throws InterruptedException {
    enroll(600, 59);
    assertThat(gallery.search(view(658, 0), 1).matches().getFirst().distance()).isZero();
    assertThat(gallery.status())
        .extracting(Status::generation, Status::pendingChanges, Status::relearnDue)
        .containsExactly(1L, 59L, false);
    enroll(659, 1);
    assertThat(gallery.status().relearnReason()).isEqualTo("10.0% of the gallery has changed");

    reopen(RelearnPolicy.DEFAULTS.withInterval(OFTEN));

    await(() -> gallery.status().generation() == 2);
    assertThat(gallery.status().pendingChanges()).isZero();
  }

  @Test
  void orNewImagesFitBadly() {
    gallery.enroll(
        IntStream.range(0, 12)
            .mapToObj(i -> Enrollment.of(null, Pictures.noise(i, 12, 12)))
            .toList());
    reopen(RelearnPolicy.MANUAL);
    assertThat(gallery.status().relearnDue()).isTrue();
    assertThat(gallery.status().relearnReason()).contains("markedly worse");
  }

  @Test
  void orAChangeHasWaited() throws InterruptedException {
    enroll(600, 1);
    reopen(new RelearnPolicy(OFTEN, 0.1, 1.5, Duration.ofMillis(50), 1));
    await(() -> gallery.status().generation() == 2);
    assertThat(gallery.status().lastFailure()).isNull();
  }

  @Test
  void writesDuringARelearnAreInItsGenerationAndLast() throws InterruptedException {
    Reindex slow = startSlowly();
    gallery.enroll("newcomer", view(5000, 0));
    gallery.deleteLabel("s3");
    assertThat(gallery.search(view(5000, 1), 1).matches().getFirst().label()).isEqualTo("newcomer");

    long generation = slow.await();
    reopen(RelearnPolicy.MANUAL);

    assertThat(gallery.search(view(5000, 1), 1).generation()).isEqualTo(generation);
    assertThat(gallery.search(view(5000, 1), 1).matches().getFirst().label()).isEqualTo("newcomer");
    assertThat(gallery.search(view(3, 0), 600).matches())
        .extracting(Match::label)
        .doesNotContain("s3");
    assertThat(gallery.check().problems()).isEmpty();
  }

  @Test
  void aCancelledRelearnLeavesTheOldGenerationServing() throws InterruptedException {
    Reindex slow = startSlowly();
    assertFails(Reason.SETTINGS_CONFLICT, () -> gallery.reindex(SETTINGS.withFalseAccept(0.1)));
    slow.cancel();
    assertFails(Reason.CANCELLED, slow::await);
    assertThat(gallery.search(view(1, 0), 1).generation()).isOne();
    assertThat(gallery.status())
        .extracting(Status::settings, Status::lastFailure, Status::running)
        .containsExactly(SETTINGS, null, null);
  }

  private Reindex startSlowly() throws InterruptedException {
    Reindex slow = gallery.reindex(Settings.DEFAULTS);
    await(() -> slow.progress().stage().compareTo(Reindex.Stage.LEARNING) >= 0);
    return slow;
  }

  private void enroll(int first, int count) {
    gallery.enroll(
        IntStream.range(first, first + count)
            .mapToObj(i -> Enrollment.of("s" + i % 7, view(i, 0)))
            .toList());
  }

  private void reopen(RelearnPolicy policy) {
    galleries.close();
    galleries = Galleries.open(data, policy);
    gallery = galleries.get("large");
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(1);
    }
  }
}
