package dev.eigendex.server;

import com.linecorp.armeria.server.Server;
import com.linecorp.armeria.server.ServerBuilder;
import dev.eigendex.Galleries;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.server.access.ApiKeys;
import dev.eigendex.server.http.AccessControl;
import dev.eigendex.server.http.Admission;
import dev.eigendex.server.http.ApiRoutes;
import dev.eigendex.server.http.Routes;
import dev.eigendex.server.rpc.Api;
import dev.eigendex.server.rpc.MemoryBudget;
import java.time.Duration;

/** The API on a port, with limits that a test can reach. */
final class SmallServer implements AutoCloseable {
  final EigendexClient client;
  private final Api api;
  private final Server server;

  SmallServer(Galleries galleries, MemoryBudget budget, Duration longestWait) {
    api = new Api(galleries, (_, _) -> {}, longestWait);
    Routes routes = new Routes(api);
    ServerBuilder builder =
        Listener.on(ServerOptions.loopback(0))
            .decorator(new AccessControl(routes, ApiKeys.NONE, true));
    ApiRoutes.add(builder, api, routes, new Admission(budget));
    server = builder.build();
    server.start().join();
    client = EigendexClient.connect("127.0.0.1:" + server.activeLocalPort());
  }

  @Override
  public void close() {
    client.close();
    Listener.stop(server);
    api.close();
  }
}
