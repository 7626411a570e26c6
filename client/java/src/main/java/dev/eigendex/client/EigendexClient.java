package dev.eigendex.client;

import dev.eigendex.v1.EigendexServiceGrpc;
import dev.eigendex.v1.ListGalleriesRequest;
import dev.eigendex.v1.ListGalleriesResponse;
import io.grpc.Channel;
import io.grpc.ChannelCredentials;
import io.grpc.ClientInterceptors;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelRegistry;
import io.grpc.Metadata;
import io.grpc.TlsChannelCredentials;
import io.grpc.stub.MetadataUtils;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A connection to a server, which any number of threads may share.
 *
 * <pre>{@code
 * try (EigendexClient client = EigendexClient.connect("localhost:7700")) {
 *   RemoteGallery parts = client.gallery("parts");
 *   parts.createIfAbsent();
 *   parts.enroll("bracket", Images.read(Path.of("bracket.jpg")));
 *   Match best = parts.search(Images.read(Path.of("photo.jpg")), 5).getMatches(0);
 * }
 * }</pre>
 *
 * <p>Every failure is a {@link CallException}.
 */
public final class EigendexClient implements AutoCloseable {
  /** The largest request that a server takes, which holds the largest image even as base64. */
  public static final int MAX_REQUEST_BYTES = 96 << 20;

  /** The largest reply that a server sends. */
  public static final int MAX_REPLY_BYTES = 256 << 20;

  private final ManagedChannel channel;
  private final Calls calls;

  private EigendexClient(ManagedChannel channel, Calls calls) {
    this.channel = channel;
    this.calls = calls;
  }

  /** Connects to {@code HOST:PORT} in plain text and with no key, on the first call. */
  public static EigendexClient connect(String address) {
    return builder(address).build();
  }

  public static Builder builder(String address) {
    return new Builder(address);
  }

  /** Uses a channel of the caller's making, with no deadlines. Closing the client closes it. */
  public static EigendexClient over(ManagedChannel channel) {
    return new EigendexClient(channel, new Calls(channel, Duration.ZERO, false));
  }

  /** Returns a handle without calling the server. The gallery need not exist yet. */
  public RemoteGallery gallery(String name) {
    return new RemoteGallery(calls, Validation.text(name, "name"));
  }

  /** Returns the names of the galleries that this client may use, in order. */
  public List<String> galleries() {
    return Calls.await(galleriesAsync());
  }

  public CompletableFuture<List<String>> galleriesAsync() {
    return calls.unary(
        EigendexServiceGrpc.getListGalleriesMethod(),
        ListGalleriesRequest.getDefaultInstance(),
        ListGalleriesResponse::getGalleriesList);
  }

  /** Returns the channel, with the key attached, for the generated stubs and health checks. */
  public Channel channel() {
    return calls.channel();
  }

  /** Cancels the calls under way and disconnects. */
  @Override
  public void close() {
    channel.shutdownNow();
  }

  /** How to reach a server. */
  public static final class Builder {
    private static final Metadata.Key<String> AUTHORIZATION =
        Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

    private static final Pattern LOOPBACK =
        Pattern.compile("(localhost|127(\\.\\d+){3}|\\[::1]):\\d+");

    private final String address;
    private final Metadata headers = new Metadata();
    private final TlsChannelCredentials.Builder tls = TlsChannelCredentials.newBuilder();
    private @Nullable Boolean encrypted;
    private Duration timeout = Duration.ofMinutes(1);

    private Builder(String address) {
      this.address = address;
    }

    /** Sends a key. To a server beyond loopback that implies TLS, unless {@link #plaintext}. */
    public Builder apiKey(String key) {
      // gRPC would log a header that it cannot send.
      if (!Validation.text(key, "an API key").strip().matches("[!-~]+")) {
        throw new CallException(
            Reason.INVALID_ARGUMENT, "an API key must be printable ASCII with no spaces");
      }
      headers.discardAll(AUTHORIZATION);
      headers.put(AUTHORIZATION, "Bearer " + key.strip());
      return this;
    }

    /** Uses no TLS, even for a key. */
    public Builder plaintext() {
      encrypted = false;
      return this;
    }

    boolean usesTls() {
      return encrypted != null
          ? encrypted
          : headers.containsKey(AUTHORIZATION) && !LOOPBACK.matcher(address).matches();
    }

    /** Uses TLS, trusting the JVM's certificate authorities. */
    public Builder tls() {
      encrypted = true;
      return this;
    }

    /** Uses TLS, trusting only the certificates in a PEM file. */
    public Builder tls(Path trustedCertificates) {
      try {
        tls.trustManager(read(trustedCertificates));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return tls();
    }

    /** Uses mutual TLS, with a PEM certificate chain and its PKCS #8 key. */
    public Builder clientCertificate(Path certificate, Path privateKey) {
      try {
        tls.keyManager(read(certificate), read(privateKey));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return tls();
    }

    /**
     * Sets the deadline of each call: a minute by default, and none if zero. Bulk enrollment,
     * check, backup, restore and waiting for an operation take as long as they need.
     */
    public Builder timeout(Duration timeout) {
      this.timeout = timeout;
      return this;
    }

    public EigendexClient build() {
      ManagedChannel channel;
      try {
        ChannelCredentials security = usesTls() ? tls.build() : InsecureChannelCredentials.create();
        channel =
            Grpc.newChannelBuilder(address, security)
                .maxInboundMessageSize(MAX_REPLY_BYTES)
                .defaultServiceConfig(Retries.serviceConfig())
                // Calls with no deadline must still notice a server that has vanished.
                .keepAliveTime(1, TimeUnit.MINUTES)
                .build();
      } catch (IllegalArgumentException e) {
        throw new CallException(
            Reason.INVALID_ARGUMENT, "cannot connect to " + address + ": " + e.getMessage(), e);
      } catch (ManagedChannelRegistry.ProviderNotFoundException e) {
        throw new CallException(
            Reason.INVALID_ARGUMENT,
            "cannot use those TLS files: certificates must be PEM, and a key unencrypted PKCS #8 PEM",
            e);
      }
      Channel withKey =
          ClientInterceptors.intercept(channel, MetadataUtils.newAttachHeadersInterceptor(headers));
      return new EigendexClient(channel, new Calls(withKey, timeout, false));
    }

    private static InputStream read(Path pem) {
      try {
        return new ByteArrayInputStream(Files.readAllBytes(pem));
      } catch (IOException e) {
        throw CallException.ofFile(Reason.INVALID_ARGUMENT, "read", pem, e);
      }
    }
  }
}
