package dev.eigendex.server;

import com.google.common.util.concurrent.Uninterruptibles;
import com.linecorp.armeria.common.SessionProtocol;
import com.linecorp.armeria.common.TlsKeyPair;
import com.linecorp.armeria.server.Server;
import com.linecorp.armeria.server.ServerBuilder;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.ChannelOption;
import io.netty.handler.ssl.ClientAuth;
import java.nio.file.Path;
import java.time.Duration;

/** The socket, its TLS and the limits on its connections. */
final class Listener {
  private Listener() {}

  static ServerBuilder on(ServerOptions options) {
    ServerOptions.Tls tls = options.tls();
    ServerBuilder builder =
        Server.builder()
            .port(
                options.socketAddress(), tls == null ? SessionProtocol.HTTP : SessionProtocol.HTTPS)
            .defaultHostname("localhost")
            .disableServerHeader()
            .disableDateHeader()
            // An empty registry drops Armeria's own meters.
            .meterRegistry(new CompositeMeterRegistry())
            // In a flood, Netty's default allocator holds on to direct memory until none is left.
            .childChannelOption(ChannelOption.ALLOCATOR, PooledByteBufAllocator.DEFAULT)
            .maxNumConnections(10_000)
            .http2MaxStreamsPerConnection(4096)
            .maxRequestLength(64 << 10)
            // Many streams' windows, so that one which is held back does not stall its connection.
            .http2InitialConnectionWindowSize(16 << 20)
            .http2InitialStreamWindowSize(1 << 20)
            .http2MaxFrameSize(256 << 10)
            // Each missed deadline is a reset, and 400 a minute would end a busy connection.
            .http2MaxResetFramesPerWindow(20_000, 10)
            .idleTimeout(Duration.ofMinutes(5));
    if (tls != null) {
      builder.tls(TlsKeyPair.of(tls.privateKey().toFile(), tls.certificate().toFile()));
      Path authority = tls.clientAuthority();
      if (authority != null) {
        builder.tlsCustomizer(
            context -> context.trustManager(authority.toFile()).clientAuth(ClientAuth.REQUIRE));
      }
    }
    return builder;
  }

  /** Closes the port and its connections. Armeria's own close would then idle for two seconds. */
  static void stop(Server server) {
    var stopped = server.stop();
    while (!stopped.isDone() && !(server.activePorts().isEmpty() && server.numConnections() == 0)) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
    }
  }
}
