package dev.eigendex.client;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.SearchOptions;
import java.time.Duration;
import java.util.Arrays;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ValidationTest {
  private static final String HALF = "ann\ud83d";

  @Test
  void whatCannotBeSentAsItIsIsRefusedBeforeAnyCall() {
    try (var client = EigendexClient.connect("127.0.0.1:0")) {
      RemoteGallery gallery = client.gallery("g");
      var where = SearchOptions.newBuilder().putWhere("shelf", HALF).build();

      assertRefused(() -> gallery.deleteLabel(HALF), "label has half");
      assertRefused(() -> gallery.deleteLabel(null), "label must not be null");
      assertRefused(() -> gallery.relabel("ann", HALF), "to has half");
      assertRefused(() -> gallery.delete(Arrays.asList("a", null)), "an id must not be null");
      assertRefused(() -> gallery.searchById("a", where), "where.shelf has half");
      assertRefused(() -> gallery.enroll(Enrollment.newBuilder().setId(HALF).build()), "id has");
      assertRefused(() -> gallery.withTimeout(Duration.ofSeconds(-1)), "timeout");
      assertRefused(() -> client.gallery(null), "name must not be null");
      assertRefused(() -> EigendexClient.builder("127.0.0.1:0").apiKey(null), "API key");
    }
  }

  private static void assertRefused(ThrowingCallable call, String message) {
    assertThatThrownBy(call)
        .isInstanceOf(CallException.class)
        .hasMessageContaining(message)
        .matches(error -> ((CallException) error).reason() == Reason.INVALID_ARGUMENT);
  }
}
