package dev.eigendex.server;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.HttpStatus;
import com.linecorp.armeria.common.grpc.GrpcSerializationFormats;
import com.linecorp.armeria.server.Server;
import com.linecorp.armeria.server.ServerBuilder;
import com.linecorp.armeria.server.grpc.GrpcService;
import dev.eigendex.Galleries;
import dev.eigendex.Outcome;
import dev.eigendex.server.http.AccessControl;
import dev.eigendex.server.http.Admission;
import dev.eigendex.server.http.ApiRoutes;
import dev.eigendex.server.http.Console;
import dev.eigendex.server.http.HttpErrors;
import dev.eigendex.server.http.Metrics;
import dev.eigendex.server.http.Routes;
import dev.eigendex.server.rpc.Api;
import dev.eigendex.server.rpc.MemoryBudget;
import io.grpc.BindableService;
import io.grpc.protobuf.services.HealthStatusManager;
import io.grpc.protobuf.services.ProtoReflectionService;
import io.grpc.protobuf.services.ProtoReflectionServiceV1;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;

/** The API on a port: gRPC, HTTP with JSON, health, reflection, metrics and the console. */
public final class EigendexServer implements AutoCloseable {
  private static final Logger LOG = System.getLogger(EigendexServer.class.getName());

  /** Held here because the logging framework would forget a logger, and its level with it. */
  private static final java.util.logging.Logger ARMERIA_LOG =
      java.util.logging.Logger.getLogger("com.linecorp.armeria");

  /** Less than the 30 seconds after which Kubernetes kills. */
  private static final Duration DRAIN_LIMIT = Duration.ofSeconds(20);

  private final ServerOptions options;
  private final Api api;
  private final Admission admission;
  private final HealthStatusManager health = new HealthStatusManager();
  private final Server server;
  private final Readiness readiness;

  private EigendexServer(Galleries galleries, ServerOptions options) {
    this.options = options;
    readiness = new Readiness(galleries, health);
    // A request is copied a few times on its way to the library.
    MemoryBudget budget =
        new MemoryBudget(Math.max(128 << 20, Runtime.getRuntime().maxMemory() / 8));
    Metrics metrics = new Metrics(galleries, budget);
    api = new Api(galleries, metrics::count);
    admission = new Admission(budget);
    ServerBuilder builder = Listener.on(options);
    Routes routes = new Routes(api);
    ApiRoutes.add(builder, api, routes, admission);
    Console.add(builder);
    server =
        builder
            .service(grpc(health.getHealthService()))
            .service(grpc(ProtoReflectionServiceV1.newInstance()))
            .service(grpc(alphaReflection()))
            .service(Routes.LIVENESS, (_, _) -> HttpResponse.of(HttpStatus.OK))
            .service(
                Routes.READINESS,
                (_, _) ->
                    HttpResponse.of(
                        readiness.ready() ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE))
            .service(Routes.METRICS, metrics::scrape)
            .decorator(new AccessControl(routes, options.keys(), options.isLocalOnly()))
            .decorator(metrics)
            .errorHandler(HttpErrors::ofRoute)
            .build();
  }

  /**
   * Listens, loads every gallery, and returns. It is then ready, unless its store is away. Closing
   * it closes the galleries.
   */
  public static EigendexServer start(Galleries galleries, ServerOptions options) {
    ARMERIA_LOG.setLevel(java.util.logging.Level.SEVERE);
    EigendexServer started;
    try {
      started = new EigendexServer(galleries, options);
      started.server.start().join();
    } catch (RuntimeException e) {
      galleries.close();
      ServerOptions.Tls tls = options.tls();
      throw ServerOptions.invalid(
          "cannot serve on %s%s: %s"
              .formatted(
                  HostAndPort.fromParts(options.host(), options.port()),
                  tls == null ? "" : " with " + tls.certificate() + " and " + tls.privateKey(),
                  Throwables.getRootCause(e).getMessage()));
    }
    galleries.describeHolder("a server on " + started.address());
    loadAll(galleries);
    started.readiness.watch();
    return started;
  }

  public int port() {
    return server.activeLocalPort();
  }

  /** Returns {@code HOST:PORT}. */
  public String address() {
    return HostAndPort.fromParts(options.host(), port()).toString();
  }

  /** Refuses new calls, lets those under way finish, and closes the galleries. */
  @Override
  public synchronized void close() {
    readiness.close();
    admission.drain(api::drain, DRAIN_LIMIT);
    Listener.stop(server);
    api.close();
  }

  /** Only a loaded gallery re-learns on the interval. */
  private static void loadAll(Galleries galleries) {
    if (Outcome.of(galleries::names) instanceof Outcome.Success<List<String>>(var names)) {
      load(galleries, names); // Otherwise readiness tells why not, and the interval loads them.
    }
  }

  private static void load(Galleries galleries, List<String> names) {
    for (String name : names) {
      try {
        galleries.get(name);
      } catch (RuntimeException e) {
        LOG.log(Level.WARNING, "gallery " + name + " cannot be served: " + e.getMessage());
      }
    }
  }

  @SuppressWarnings("deprecation") // Python's and other clients still ask for v1alpha reflection.
  private static BindableService alphaReflection() {
    return ProtoReflectionService.newInstance();
  }

  private static GrpcService grpc(BindableService service) {
    return GrpcService.builder()
        .addService(service)
        // Preparing for JSON, which nobody sends these, would slow every start.
        .supportedSerializationFormats(GrpcSerializationFormats.PROTO)
        .build();
  }
}
