package dev.eigendex.opensearch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.Enrolled.Change;
import dev.eigendex.Enrollment;
import dev.eigendex.Entry;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Limits;
import dev.eigendex.Match;
import dev.eigendex.SearchResult;
import dev.eigendex.Settings;
import dev.eigendex.opensearch.rest.Retry;
import dev.eigendex.testing.Pictures;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** What the tests of both stores share. */
public final class Cases {
  /** Small, so that learning takes no time. */
  static final Settings QUICK =
      Settings.DEFAULTS.withFeatures(Settings.Features.PIXELS).withFrame(16, 16);

  private Cases() {}

  /** The entry {@code eN}, which is a view of one of eight subjects. */
  static Enrollment item(int n) {
    return Enrollment.of("s" + n % 8, Pictures.view(n % 8, n))
        .withId("e" + n)
        .withMetadata(Map.of("half", Integer.toString(n % 2), "third", Integer.toString(n % 3)));
  }

  static List<Enrollment> items(int from, int to) {
    return IntStream.range(from, to).mapToObj(Cases::item).toList();
  }

  static List<Change> enroll(Gallery gallery, List<Enrollment> items) {
    return gallery.enroll(items).stream().map(outcome -> outcome.get().change()).toList();
  }

  static Gallery filled(Galleries galleries, String name, int entries) {
    Gallery gallery = galleries.create(name, QUICK);
    enroll(gallery, items(0, entries));
    return gallery;
  }

  static List<String> ids(Gallery gallery) {
    return gallery.list(null, null, Limits.BATCH).entries().stream().map(Entry::id).toList();
  }

  static List<String> ids(SearchResult result) {
    return result.matches().stream().map(Match::id).toList();
  }

  static byte[] backup(Gallery gallery) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    gallery.backup(out);
    return out.toByteArray();
  }

  /** Polls until a condition holds. */
  public static void until(BooleanSupplier condition) {
    boolean held =
        Retry.until(Duration.ofMinutes(2), Boolean::booleanValue, condition::getAsBoolean);
    assertThat(held).as("the condition came to hold in time").isTrue();
  }
}
