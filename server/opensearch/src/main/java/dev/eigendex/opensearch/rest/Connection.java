package dev.eigendex.opensearch.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Throwables;
import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.store.StorageErrors;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.ClientTlsStrategyBuilder;
import org.apache.hc.client5.http.ssl.HttpsSupport;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.http2.HttpVersionPolicy;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.opensearch.client.HttpAsyncResponseConsumerFactory.HeapBufferedResponseConsumerFactory;
import org.opensearch.client.Request;
import org.opensearch.client.RequestOptions;
import org.opensearch.client.Response;
import org.opensearch.client.ResponseException;
import org.opensearch.client.ResponseListener;
import org.opensearch.client.RestClient;

/** Sends a request once, to each node in turn until one answers. */
public final class Connection implements Closeable {
  private static final int CONNECTIONS_TO_A_NODE = 64;
  private static final Duration USUAL_WAIT = Duration.ofMinutes(1);
  private static final int LONGEST_REPLY = 1 << 30;

  private final RestClient client;
  private final RequestOptions options;
  private final AtomicBoolean closed;

  /**
   * The replies being waited for. The HTTP client drops them when it closes, without failing them.
   */
  private final Set<Completer> awaited;

  /** Connects on first use. */
  public Connection(Endpoint endpoint) {
    var connections =
        PoolingAsyncClientConnectionManagerBuilder.create()
            .setMaxConnPerRoute(CONNECTIONS_TO_A_NODE)
            .setMaxConnTotal(CONNECTIONS_TO_A_NODE * endpoint.nodes().size())
            .setDefaultConnectionConfig(
                ConnectionConfig.custom()
                    .setConnectTimeout(Timeout.ofSeconds(2))
                    .setSocketTimeout(Timeout.of(USUAL_WAIT))
                    .build())
            .setDefaultTlsConfig(
                TlsConfig.custom().setVersionPolicy(HttpVersionPolicy.FORCE_HTTP_1).build())
            .setTlsStrategy(
                ClientTlsStrategyBuilder.create()
                    .setSslContext(trusting(endpoint.authorities()))
                    // By default, HttpClient 5.6 checks no host name on an asynchronous connection.
                    .setHostnameVerifier(HttpsSupport.getDefaultHostnameVerifier())
                    .buildAsync())
            .build();
    client =
        RestClient.builder(endpoint.nodes().stream().map(HttpHost::create).toArray(HttpHost[]::new))
            .setDefaultHeaders(authorization(endpoint.login()))
            .setHttpClientConfigCallback(
                http ->
                    http.setConnectionManager(connections)
                        .disableAutomaticRetries()
                        .disableRedirectHandling()
                        .disableContentCompression())
            .build();
    options = options(USUAL_WAIT);
    closed = new AtomicBoolean();
    awaited = ConcurrentHashMap.newKeySet();
  }

  private Connection(Connection shared, Duration timeout) {
    client = shared.client;
    closed = shared.closed;
    awaited = shared.awaited;
    options = options(timeout);
  }

  /** The same connections, on which a node that is silent for so long counts as dead. */
  public Connection withTimeout(Duration timeout) {
    return new Connection(this, timeout);
  }

  private static RequestOptions options(Duration timeout) {
    RequestOptions.Builder options = RequestOptions.DEFAULT.toBuilder();
    options.setHttpAsyncResponseConsumerFactory(
        new HeapBufferedResponseConsumerFactory(LONGEST_REPLY));
    options.setRequestConfig(
        RequestConfig.custom().setResponseTimeout(Timeout.of(timeout)).build());
    return options.build();
  }

  private static Header[] authorization(Endpoint.@Nullable Login login) {
    if (login == null) {
      return new Header[0];
    }
    byte[] pair = (login.user() + ":" + login.password()).getBytes(UTF_8);
    return new Header[] {
      new BasicHeader("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair), true)
    };
  }

  private static SSLContext trusting(@Nullable Path authorities) {
    if (authorities == null) {
      return SSLContexts.createSystemDefault();
    }
    try (InputStream pem = Files.newInputStream(authorities)) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (var certificate : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
        trusted.setCertificateEntry(Integer.toString(trusted.size()), certificate);
      }
      if (trusted.size() == 0) {
        throw new CertificateException("it holds none");
      }
      return SSLContexts.custom().loadTrustMaterial(trusted, null).build();
    } catch (IOException | GeneralSecurityException e) {
      throw Endpoint.invalid("cannot read certificates from " + authorities + ": " + e);
    }
  }

  /** Waits through interrupts, as the embedded store does. Throws a {@link RequestFailure}. */
  JsonNode send(String method, String path, Map<String, String> query, byte @Nullable [] body) {
    Request request = new Request(method, path);
    request.addParameters(query);
    request.setOptions(options);
    if (body != null) {
      request.setEntity(new ByteArrayEntity(body, ContentType.APPLICATION_JSON));
    }
    Response response = exchange(request);
    JsonNode reply = parse(response);
    int status = response.getStatusLine().getStatusCode();
    if (status >= 300) {
      throw RequestFailure.of(status, reply.path("error"));
    }
    if (!reply.isObject()) {
      throw new EigendexException(
          Reason.STORAGE_FAILURE, "what answers at the OpenSearch URL is not OpenSearch");
    }
    return reply;
  }

  /** Returns the response, whatever its status. */
  private Response exchange(Request request) {
    Completer completer = new Completer(new CompletableFuture<>());
awaited.add(completer);
    try {
      if (closed.get()) {
        throw StorageErrors.closed();
      }
      var _ = client.performRequestAsync(request, completer);
return completer.future().join();
    } catch (CompletionException | CancellationException e) {
      throw translate(e);
    } finally {
      awaited.remove(completer);
    }
  }

  private record Completer(CompletableFuture<Response> future) implements ResponseListener {
    @Override
    public void onSuccess(Response response) {
      future.complete(response);
    }

    @Override
    public void onFailure(Exception failure) {
      if (failure instanceof ResponseException error) {
        future.complete(error.getResponse());
      } else {
        future.completeExceptionally(failure);
      }
    }
  }

  private static RuntimeException translate(Exception failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
        return new EigendexException(
            Reason.STORAGE_FAILURE,
            "OpenSearch's certificate is not trusted: " + cause.getMessage());
      }
    }
    Throwable root = Throwables.getRootCause(failure);
    return RequestFailure.unanswered(
        Objects.requireNonNullElse(root.getMessage(), root.toString()));
  }

  /** A proxy's error page is no JSON, and its status says enough. */
  private static JsonNode parse(Response response) {
    try {
      return response.getEntity() == null
          ? MissingNode.getInstance()
          : Json.parse(response.getEntity().getContent());
    } catch (IOException _) {
      return MissingNode.getInstance();
    }
  }

  @Override
  public void close() throws IOException {
    closed.set(true);
    awaited.forEach(completer -> completer.future().cancel(false));
    client.close();
  }
}
