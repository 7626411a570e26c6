package dev.eigendex.server;

import dev.eigendex.EigendexException;
import dev.eigendex.server.access.ApiKeys;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a server listens, and for whom. An address beyond loopback is refused without keys and TLS.
 *
 * @param port 0 takes any free one
 * @param tlsProxy says that a proxy in front of the server provides TLS
 */
public record ServerOptions(
    String host, int port, ApiKeys keys, @Nullable Tls tls, boolean tlsProxy) {
  public static final String DEFAULT_HOST = "127.0.0.1";
  public static final int DEFAULT_PORT = 7700;

  /**
   * PEM files.
   *
   * @param clientAuthority if given, a client must show a certificate that it has signed
   */
  public record Tls(Path certificate, Path privateKey, @Nullable Path clientAuthority) {}

  public ServerOptions {
    if (port < 0 || port > 65_535) {
      throw invalid("a port must be from 0 to 65535, but is " + port);
    }
    boolean exposed = !resolve(host).isLoopbackAddress();
    if (exposed && (keys.isEmpty() || (tls == null && !tlsProxy))) {
      throw invalid(
          "other machines can reach "
              + host
              + ", so it needs API keys, and TLS or a proxy that provides it. See docs/security.md");
    }
    if (tlsProxy && keys.isEmpty()) {
      throw invalid("other machines can reach a server behind a proxy, so it needs API keys");
    }
  }

  /** Plain text with no keys, for this machine only. */
  public static ServerOptions loopback(int port) {
    return new ServerOptions(DEFAULT_HOST, port, ApiKeys.NONE, null, false);
  }

  InetSocketAddress socketAddress() {
    return new InetSocketAddress(resolve(host), port);
  }

  /** Whether every honest caller must know the server by a loopback name. */
  boolean isLocalOnly() {
    return resolve(host).isLoopbackAddress() && !tlsProxy && (tls == null || keys.isEmpty());
  }

  private static InetAddress resolve(String host) {
    try {
      return InetAddress.getByName(host);
    } catch (UnknownHostException _) {
      throw invalid("cannot listen on " + host + ": no such host");
    }
  }

  static EigendexException invalid(String message) {
    return new EigendexException(EigendexException.Reason.INVALID_ARGUMENT, message);
  }
}
