package dev.eigendex.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.eigendex.v1.EigendexServiceGrpc;
import dev.eigendex.v1.EnrollStreamRequest;
import dev.eigendex.v1.EnrollStreamResponse;
import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.ListGalleriesRequest;
import dev.eigendex.v1.ListGalleriesResponse;
import dev.eigendex.v1.RelabelRequest;
import dev.eigendex.v1.RelabelResponse;
import dev.eigendex.v1.SearchRequest;
import dev.eigendex.v1.SearchResponse;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the SDK does when a server misbehaves. The server's tests cover the rest. */
@Timeout(30)
class EigendexClientTest {
  private final AtomicInteger calls = new AtomicInteger();
  private final CountDownLatch searching = new CountDownLatch(1);
  private final CountDownLatch cancelled = new CountDownLatch(1);
  private Server server;
  private EigendexClient client;
  private RemoteGallery gallery;

  private final class Unreliable extends EigendexServiceGrpc.EigendexServiceImplBase {
    @Override
    public void listGalleries(
        ListGalleriesRequest request, StreamObserver<ListGalleriesResponse> reply) {
      if (calls.incrementAndGet() < 3) {
        reply.onError(Status.UNAVAILABLE.asException());
      } else {
        reply.onNext(ListGalleriesResponse.newBuilder().addGalleries("g").build());
        reply.onCompleted();
      }
    }

    @Override
    public void relabel(RelabelRequest request, StreamObserver<RelabelResponse> reply) {
      calls.incrementAndGet();
      reply.onError(Status.UNAVAILABLE.asException());
    }

    @Override
    public void search(SearchRequest request, StreamObserver<SearchResponse> reply) {
      ((ServerCallStreamObserver<?>) reply).setOnCancelHandler(cancelled::countDown);
      searching.countDown();
    }

    /** Reads everything, and answers nothing. */
    @Override
    public StreamObserver<EnrollStreamRequest> enrollStream(
        StreamObserver<EnrollStreamResponse> results) {
      return new StreamObserver<>() {
        @Override
        public void onNext(EnrollStreamRequest request) {
          if (calls.incrementAndGet() == 32) {
            results.onError(Status.UNAVAILABLE.asException());
          }
        }

        @Override
        public void onError(Throwable error) {}

        @Override
        public void onCompleted() {}
      };
    }
  }

  @BeforeEach
  void start() throws IOException {
    server =
        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .addService(new Unreliable())
            .build()
            .start();
    client = EigendexClient.connect("127.0.0.1:" + server.getPort());
    gallery = client.gallery("g");
  }

  @AfterEach
  void stop() {
    client.close();
    server.shutdownNow();
  }

  @Test
  void aKeyLeavesLoopbackOnlyUnderTlsUnlessAskedOtherwise() {
    for (String local : new String[] {"localhost:1", "127.0.0.1:1", "[::1]:1"}) {
      assertThat(EigendexClient.builder(local).apiKey("key").usesTls()).isFalse();
    }
    EigendexClient.Builder remote = EigendexClient.builder("127.0.0.1.example:1");
    assertThat(remote.usesTls()).isFalse();
    assertThat(remote.apiKey("key").usesTls()).isTrue();
    assertThat(remote.plaintext().usesTls()).isFalse();
  }

  @Test
  void repeatsACallThatIsSafeToRepeat() {
    assertThat(client.galleries()).containsExactly("g");
    assertThat(calls).hasValue(3);
  }

  @Test
  void neverRepeatsOneThatIsNot() {
    assertThat(reasonOf(() -> gallery.relabel("a", "b"))).isEqualTo(Reason.UNAVAILABLE);
    assertThat(calls).hasValue(1);
  }

  @Test
  void aDeadlineEndsACall() {
    RemoteGallery hurried = gallery.withTimeout(Duration.ofMillis(50));
    assertThat(reasonOf(() -> hurried.search(Images.of(new byte[1]), 1)))
        .isEqualTo(Reason.DEADLINE_EXCEEDED);
  }

  @Test
  void cancellingAFutureReachesTheServer() throws InterruptedException {
    var search = gallery.async().search(Images.of(new byte[1]), 1);
    searching.await();

    search.cancel(true);

    assertThat(cancelled.await(20, TimeUnit.SECONDS)).isTrue();
  }

  @Test
  void bulkEnrollmentReadsOnlyAWindowAheadOfItsResults() {
    Enrollment megabyte = Enrollment.newBuilder().setImage(Images.of(new byte[1 << 20])).build();
    AtomicInteger read = new AtomicInteger();
    Function<Enrollment, Enrollment> counting =
        item -> {
          read.incrementAndGet();
          return item;
        };

    assertThat(
            reasonOf(
                () ->
                    gallery.enrollAll(
                        Collections.nCopies(1000, megabyte), counting, (item, result) -> {})))
        .isEqualTo(Reason.UNAVAILABLE);
    assertThat(read).hasValue(32);
  }

  @Test
  void aBadKeyIsRefusedWithoutBeingQuoted() {
    assertThatThrownBy(() -> EigendexClient.builder("unused").apiKey("sécret"))
        .isInstanceOf(CallException.class)
        .hasMessageNotContaining("cret");
  }

  private static Reason reasonOf(Runnable call) {
    return catchThrowableOfType(CallException.class, call::run).reason();
  }
}
