package dev.eigendex.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.Galleries;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.client.CallException;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Images;
import dev.eigendex.client.Reason;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.image.Png;
import dev.eigendex.testing.Pictures;
import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.Entry;
import dev.eigendex.v1.Features;
import dev.eigendex.v1.Frame;
import dev.eigendex.v1.Image;
import dev.eigendex.v1.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What the server's tests share. */
final class Fixtures {
  /** Small, so that learning takes no time. */
  static final Settings QUICK =
      Settings.newBuilder()
          .setFeatures(Features.FEATURES_PIXELS)
          .setFrame(Frame.newBuilder().setWidth(16).setHeight(16))
          .build();

  private Fixtures() {}

  static Galleries open(Path data) {
    return Galleries.open(data, RelearnPolicy.MANUAL);
  }

  static Image view(long subject, long view) {
    dev.eigendex.Pixels pixels = Pictures.view(subject, view);
    return Images.pixels(pixels.width(), pixels.height(), 1, pixels.samples());
  }

  static byte[] png(long subject, long view) {
    return Png.encode(Pictures.view(subject, view));
  }

  /** The entry {@code eN}, which is a view of one of eight subjects. */
  static Enrollment item(int n) {
    return Enrollment.newBuilder()
        .setId("e" + n)
        .setLabel("s" + n % 8)
        .setImage(view(n % 8, n))
        .build();
  }

  static List<Integer> upTo(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  static RemoteGallery filled(EigendexClient client, String name, int entries) {
    RemoteGallery gallery = client.gallery(name);
    gallery.create(QUICK);
    gallery.enrollAll(
        upTo(entries), Fixtures::item, (_, result) -> assertThat(result.hasEnrolled()).isTrue());
    return gallery;
  }

  static List<String> ids(RemoteGallery gallery) {
    return gallery.entries(null).map(Entry::getId).toList();
  }

  static CallException assertFails(Reason reason, ThrowingCallable call) {
    Throwable thrown = org.assertj.core.api.Assertions.catchThrowable(call);
    Throwable error = thrown instanceof CompletionException ? thrown.getCause() : thrown;
    assertThat(error).isInstanceOf(CallException.class);
    assertThat(((CallException) error).reason()).as(error.getMessage()).isEqualTo(reason);
    return (CallException) error;
  }

  /** Polls until a condition holds. The test's own time limit ends a wait that is in vain. */
  static void until(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(5);
    }
  }
}
