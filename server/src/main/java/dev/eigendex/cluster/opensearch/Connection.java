package dev.eigendex.cluster.opensearch;

import static java.io.InputStream.nullInputStream;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Throwables;
import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import java.io.ByteArrayInputStream;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.ClientTlsStrategyBuilder;
import org.apache.hc.client5.http.ssl.HttpsSupport;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.http2.HttpVersionPolicy;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.opensearch.client.opensearch.generic.Body;
import org.opensearch.client.opensearch.generic.OpenSearchGenericClient;
import org.opensearch.client.opensearch.generic.Request;
import org.opensearch.client.opensearch.generic.Requests;
import org.opensearch.client.opensearch.generic.Response;
import org.opensearch.client.transport.OpenSearchTransport;
import org.opensearch.client.transport.httpclient5.ApacheHttpClient5Options;
import org.opensearch.client.transport.httpclient5.ApacheHttpClient5TransportBuilder;
import org.opensearch.client.transport.httpclient5.HttpAsyncResponseConsumerFactory;
import org.opensearch.client.transport.httpclient5.ResponseException;

/** Sends a request once, to each node in turn until one answers. */
public final class Connection implements Closeable {
  private static final int CONNECTIONS_TO_A_NODE = 64;
  private static final Duration USUAL_WAIT = Duration.ofMinutes(1);
  private static final int LONGEST_REPLY = 1 << 30;

  private final OpenSearchGenericClient client;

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
    OpenSearchTransport transport =
        ApacheHttpClient5TransportBuilder.builder(
                endpoint.nodes().stream().map(HttpHost::create).toArray(HttpHost[]::new))
            .setDefaultHeaders(authorization(endpoint.login()))
            .setHttpClientConfigCallback(
                http ->
                    http.setConnectionManager(connections)
                        .disableAutomaticRetries()
                        .disableRedirectHandling()
                        .disableContentCompression())
            .build();
    client = waiting(transport, USUAL_WAIT);
  }

  private Connection(OpenSearchGenericClient client) {
    this.client = client;
  }

  /** The same connections, on which a node that is silent for so long counts as dead. */
  public Connection waiting(Duration limit) {
    return new Connection(waiting(client._transport(), limit));
  }

  private static OpenSearchGenericClient waiting(OpenSearchTransport transport, Duration limit) {
    var options = ApacheHttpClient5Options.DEFAULT.toBuilder();
    options.setHttpAsyncResponseConsumerFactory(
        new HttpAsyncResponseConsumerFactory.HeapBufferedResponseConsumerFactory(LONGEST_REPLY));
    options.setRequestConfig(RequestConfig.custom().setResponseTimeout(Timeout.of(limit)).build());
    return new OpenSearchGenericClient(transport, options.build());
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

  /** Waits through interrupts, as the embedded store does. Throws a {@link Refusal}. */
  JsonNode send(String method, String path, Map<String, String> query, byte @Nullable [] body) {
    Request request =
        Requests.create(method, path, List.of(), query, Body.from(body, "application/json"));
    try (Response response = client.executeAsync(request).join()) {
      JsonNode reply = parse(response.getBody().map(Body::body).orElse(nullInputStream()));
      if (response.getStatus() >= 300) {
        throw Refusal.of(response.getStatus(), reply.path("error"));
      }
      if (!reply.isObject()) {
        throw new EigendexException(
            Reason.STORAGE_FAILURE, "what answers at the OpenSearch URL is not OpenSearch");
      }
      return reply;
    } catch (CompletionException | CancellationException | IOException e) {
      throw explain(e);
    }
  }

  private static RuntimeException explain(Exception failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof ResponseException refused) {
        // The client gives out the body of such a reply only as the last lines of its message.
        String message = String.valueOf(refused.getMessage());
        InputStream body =
            new ByteArrayInputStream(message.substring(message.indexOf("\n{") + 1).getBytes(UTF_8));
        return Refusal.of(refused.status(), parse(body).path("error"));
      }
      if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
        return new EigendexException(
            Reason.STORAGE_FAILURE,
            "OpenSearch's certificate is not trusted: " + cause.getMessage());
      }
    }
    Throwable root = Throwables.getRootCause(failure);
    return Refusal.unanswered(Objects.requireNonNullElse(root.getMessage(), root.toString()));
  }

  /** A proxy's error page is no JSON, and its status says enough. */
  private static JsonNode parse(InputStream body) {
    try {
      return Json.parse(body);
    } catch (IOException _) {
      return MissingNode.getInstance();
    }
  }

  @Override
  public void close() throws IOException {
    client._transport().close();
  }
}
