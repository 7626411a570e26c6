package dev.eigendex.opensearch;

import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.HttpStatus;
import com.linecorp.armeria.common.MediaType;
import com.linecorp.armeria.common.TlsKeyPair;
import com.linecorp.armeria.server.Server;
import com.linecorp.armeria.server.ServerBuilder;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.function.Function;

/** Stands on loopback where a server expects OpenSearch, and answers as a test tells it to. */
public final class Proxy implements AutoCloseable {
  public record Call(String method, String path, String authorization, String body) {
    boolean is(String indexSuffix, String action) {
      return path.matches("/[^/]*" + indexSuffix + "(-write)?/" + action + "(\\?.*)?");
    }
  }

  public record Reply(int status, String body) {
    public static Reply error(int status, String type) {
      return new Reply(status, "{\"error\":{\"type\":\"%s\",\"reason\":\"test\"}}".formatted(type));
    }
  }

  private final Server server;
  private final String scheme;
  public volatile Function<Call, Reply> answer;

  public Proxy(Identity tls, Function<Call, Reply> answer) {
    this.answer = answer;
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    ServerBuilder builder =
        Server.builder()
            .requestTimeoutMillis(0)
            .maxRequestLength(0)
            .gracefulShutdownTimeoutMillis(0, 0);
    scheme = tls == null ? "http" : "https";
    server =
        (tls == null
                ? builder.http(address)
                : builder
                    .https(address)
                    .tls(TlsKeyPair.of(tls.key().toFile(), tls.certificate().toFile())))
            .serviceUnder(
                "/",
                (_, request) ->
                    HttpResponse.of(
                        request
                            .aggregate()
                            .thenApplyAsync(
                                whole ->
                                    respond(
                                        new Call(
                                            whole.method().name(),
                                            whole.path(),
                                            whole.headers().get("authorization"),
                                            whole.contentUtf8())),
                                Thread::startVirtualThread)))
            .build();
    server.start().join();
  }

  private HttpResponse respond(Call call) {
    Reply reply = answer.apply(call);
    return HttpResponse.of(HttpStatus.valueOf(reply.status()), MediaType.JSON, reply.body());
  }

  public URI url() {
    return URI.create(scheme + "://localhost:" + server.activeLocalPort());
  }

  @Override
  public void close() {
    var _ = server.stop(); // Its threads take two seconds to end.
  }
}
