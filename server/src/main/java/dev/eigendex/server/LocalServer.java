package dev.eigendex.server;

import dev.eigendex.Galleries;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.server.rpc.Api;
import io.grpc.Server;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The API inside the calling process, with no socket, no keys and no deadlines. */
public final class LocalServer implements AutoCloseable {
  private final Api api;
  private final Server server;
  private final EigendexClient client;

  private LocalServer(Galleries galleries) throws IOException {
    String name = InProcessServerBuilder.generateName();
    api = new Api(galleries, (_, _) -> {});
    server = InProcessServerBuilder.forName(name).addService(api).build().start();
    client = EigendexClient.over(InProcessChannelBuilder.forName(name).build());
  }

  /** Serves galleries, and closes them when it is closed. */
  public static LocalServer start(Galleries galleries) {
    try {
      return new LocalServer(galleries);
    } catch (IOException e) {
      galleries.close();
      throw new UncheckedIOException(e);
    }
  }

  public EigendexClient client() {
    return client;
  }

  @Override
  public void close() {
    client.close();
    server.shutdownNow();
    api.close();
  }
}
