package dev.eigendex.opensearch.rest;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a cluster is, and how to reach it.
 *
 * @param nodes any of which takes any request
 * @param authorities a PEM file of the only certificates to trust, instead of the system's
 */
public record Endpoint(List<URI> nodes, @Nullable Login login, @Nullable Path authorities) {
  /** For HTTP basic authentication. */
  public record Login(String user, String password) {
    public Login {
      if (user.isEmpty() || user.contains(":") || password.isEmpty()) {
        throw invalid("OpenSearch needs a user's name without a colon, and a password");
      }
    }

    @Override
    public String toString() {
      return user;
    }
  }

  public Endpoint {
    nodes = List.copyOf(nodes);
    for (URI node : nodes) {
      boolean secure = "https".equals(node.getScheme());
      if (!secure && authorities != null) {
        throw invalid("certificates to trust need an https:// address, but one is " + node);
      }
      if (!secure && login != null && !isLoopback(node.getHost())) {
        throw invalid("a password goes to another machine only by https://, but not to " + node);
      }
    }
  }

  /** Reads URLs with commas between them. No message repeats one, lest it hold a password. */
  public static List<URI> parse(String urls) {
    if (urls.contains("@")) {
      throw invalid("an OpenSearch URL must hold no user or password; see docs/scaling.md");
    }
    return Splitter.on(',').trimResults().splitToStream(urls).map(Endpoint::node).toList();
  }

  private static URI node(String url) {
    try {
      URI node = new URI(url);
      if (url.matches("https?://[^/?#]+/?") && node.getHost() != null && node.getPort() < 65_536) {
        return node;
      }
    } catch (URISyntaxException _) {
      // Reported below, in the user's terms.
    }
    throw invalid("an OpenSearch URL must be like https://HOST:9200, with no path");
  }

  private static boolean isLoopback(String host) {
    return host.equals("localhost")
        || (InetAddresses.isUriInetAddress(host)
            && InetAddresses.forUriString(host).isLoopbackAddress());
  }

  @Override
  public String toString() {
    return nodes.stream().map(URI::toString).collect(Collectors.joining(","));
  }

  static EigendexException invalid(String message) {
    return new EigendexException(Reason.INVALID_ARGUMENT, message);
  }
}
