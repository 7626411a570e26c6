package dev.eigendex.server;

import static dev.eigendex.server.Fixtures.QUICK;
import static dev.eigendex.server.Fixtures.assertFails;
import static dev.eigendex.server.Fixtures.ids;
import static dev.eigendex.server.Fixtures.item;
import static dev.eigendex.server.Fixtures.open;
import static dev.eigendex.server.Fixtures.png;
import static dev.eigendex.server.Fixtures.upTo;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Images;
import dev.eigendex.client.Reason;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.v1.EigendexServiceGrpc;
import dev.eigendex.v1.EnrollStreamRequest;
import dev.eigendex.v1.EnrollStreamResponse;
import dev.eigendex.v1.Enrollment;
import io.grpc.stub.BlockingClientCall;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class EnrollStreamTest {
  private final Held commits = new Held("enroll");
  private EigendexServer server;
  private EigendexClient client;
  private RemoteGallery gallery;

  @BeforeEach
  void start(@TempDir Path data) {
    server = EigendexServer.start(commits.around(open(data)), ServerOptions.loopback(0));
    client = EigendexClient.connect(server.address());
    gallery = client.gallery("g");
    gallery.create(QUICK);
  }

  @AfterEach
  void stop() {
    commits.letAllGo();
    client.close();
    server.close();
  }

  @Test
  void aLoneItemIsAnsweredWhileTheStreamStaysOpen() throws Exception {
    commits.letAllGo();
    var stream = stream();
    for (int n = 0; n < 3; n++) {
      stream.write(request(item(n)));
      assertThat(stream.read().getIndex()).isEqualTo(n);
      assertThat(gallery.get("e" + n).getLabel()).isEqualTo("s" + n);
    }
    stream.write(request(item(4)).toBuilder().setGallery("other").build());
    assertThatThrownBy(stream::read)
        .hasMessageContaining("INVALID_ARGUMENT: a stream must keep to one gallery");
  }

  @Test
  void itemsThatArriveDuringACommitShareTheNext() throws Exception {
    var stream = stream();
    for (int n = 0; n < 200; n++) {
      stream.write(request(item(n)));
    }
    stream.halfClose();
    // A later call on the connection shows that the server has read them.
    gallery.status();
    commits.letAllGo();

    for (int n = 0; n < 200; n++) {
      assertThat(stream.read().getEnrolled().getEntry().getId()).isEqualTo("e" + n);
    }
    assertThat(stream.read()).isNull();
    assertThat(commits.entered.get()).isLessThan(20);
  }

  @Test
  void aSlowDiskStopsTheSenderButNotItsConnection() throws Exception {
    var stream = stream();
    Enrollment megabyte =
        item(0).toBuilder().setImage(Images.of(Arrays.copyOf(png(0, 0), 1 << 20))).build();
    AtomicInteger sent = new AtomicInteger();

    assertThatThrownBy(
            () -> {
              while (sent.get() < 100 && stream.write(request(megabyte), 1, TimeUnit.SECONDS)) {
                sent.incrementAndGet();
              }
            })
        .isInstanceOf(TimeoutException.class);
    assertThat(gallery.status().getImages()).isZero();

    commits.letAllGo();
    for (int n = 0; n < sent.get(); n++) {
      assertThat(stream.read().hasEnrolled()).isTrue();
    }
  }

  @Test
  void eachBadItemFailsAloneAndInOrder(@TempDir Path folder) {
    commits.letAllGo();
    List<Supplier<Enrollment>> sources =
        List.of(
            () -> item(0),
            () -> item(1).toBuilder().setImage(Images.read(folder.resolve("missing.png"))).build(),
            () -> item(2).toBuilder().setImage(Images.of("a letter".getBytes(UTF_8))).build(),
            () -> item(3).toBuilder().setLabel("").build(),
            () -> item(4));
    List<String> results = new ArrayList<>();

    gallery.enrollAll(
        sources,
        Supplier::get,
        (_, result) -> results.add(result.getIndex() + result.getFailure().getReason()));

    assertThat(results)
        .containsExactly("0", "1UNREADABLE_IMAGE", "2NOT_AN_IMAGE", "3INVALID_ARGUMENT", "4");
    assertThat(ids(gallery)).containsExactly("e0", "e4");
    assertFails(
        Reason.GALLERY_NOT_FOUND,
        () -> client.gallery("absent").enrollAll(upTo(3), Fixtures::item, (_, _) -> {}));
  }

  private BlockingClientCall<EnrollStreamRequest, EnrollStreamResponse> stream() {
    return EigendexServiceGrpc.newBlockingV2Stub(client.channel()).enrollStream();
  }

  private static EnrollStreamRequest request(Enrollment item) {
    return EnrollStreamRequest.newBuilder().setGallery("g").setEnrollment(item).build();
  }
}
