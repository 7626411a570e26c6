package dev.eigendex.server.http;

import static dev.eigendex.server.access.Role.ADMIN;
import static dev.eigendex.server.access.Role.ANYONE;
import static dev.eigendex.server.access.Role.READ;
import static dev.eigendex.server.access.Role.WRITE;
import static java.util.Objects.requireNonNull;

import com.google.api.HttpRule;
import com.linecorp.armeria.server.ServiceRequestContext;
import com.linecorp.armeria.server.grpc.GrpcService;
import dev.eigendex.server.access.Role;
import dev.eigendex.v1.EigendexServiceGrpc;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every RPC and HTTP route, with the role it needs. One that is not listed here is denied. */
public final class Routes {
  public static final String LIVENESS = "/healthz";
  public static final String READINESS = "/readyz";
  public static final String METRICS = "/metrics";
  static final String CONSOLE = "/";
  static final String CONSOLE_ASSETS = "/assets/";

  /** Stands for all the paths that nothing serves. */
  static final String UNKNOWN = "unknown";

  private static final String GALLERY = "/v1/galleries/{gallery}";

  private record Route(String name, Role role, @Nullable HttpRule json) {}

  private static final List<Route> ALL =
      List.of(
          rpc("ListGalleries", READ, get("/v1/galleries")),
          rpc("GetGallery", READ, get(GALLERY)),
          rpc("GetEntry", READ, get(GALLERY + "/entry")),
          rpc("ListEntries", READ, get(GALLERY + "/entries")),
          rpc("Search", READ, post(GALLERY + "/search")),
          rpc("SearchMany", READ, post(GALLERY + "/search-many")),
          rpc("Verify", READ, post(GALLERY + "/verify")),
          rpc("Project", READ, post(GALLERY + "/project")),
          rpc("GetEigenimages", READ, get(GALLERY + "/eigenimages")),
          rpc("Reconstruct", READ, post(GALLERY + "/reconstruct")),
          rpc("GetOperation", READ, get(GALLERY + "/operations/{id}")),
          rpc("CreateGallery", WRITE, post("/v1/galleries")),
          rpc("Enroll", WRITE, post(GALLERY + "/entries").setBody("enrollment")),
          stream("EnrollStream", WRITE),
          rpc("DeleteEntries", WRITE, post(GALLERY + "/delete")),
          rpc("DeleteLabel", WRITE, post(GALLERY + "/delete-label")),
          rpc("Relabel", WRITE, post(GALLERY + "/relabel")),
          rpc("RelabelEntry", WRITE, post(GALLERY + "/relabel-entry")),
          rpc("Learn", WRITE, action(GALLERY + "/learn")),
          rpc("DropGallery", ADMIN, HttpRule.newBuilder().setDelete(GALLERY)),
          rpc("Reindex", ADMIN, post(GALLERY + "/reindex")),
          rpc("Purge", ADMIN, action(GALLERY + "/purge")),
          rpc("CancelOperation", ADMIN, action(GALLERY + "/operations/{id}/cancel")),
          rpc("Check", ADMIN, action(GALLERY + "/check")),
          stream("Backup", ADMIN),
          stream("Restore", ADMIN),
          other("grpc.health.v1.Health/Check", ANYONE),
          other("grpc.health.v1.Health/Watch", ANYONE),
          other("grpc.reflection.v1.ServerReflection/ServerReflectionInfo", READ),
          other("grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", READ),
          other(LIVENESS, ANYONE),
          other(READINESS, ANYONE),
          other(CONSOLE, ANYONE),
          other(CONSOLE_ASSETS + "*", ANYONE),
          other(METRICS, READ),
          other(UNKNOWN, READ));

  private static final Map<String, Route> BY_NAME =
      ALL.stream().collect(Collectors.toUnmodifiableMap(Route::name, route -> route));

  private Routes() {}

  /** Names what a request reaches: an RPC's full name, whether by gRPC or JSON, or else a path. */
  static String nameOf(ServiceRequestContext context) {
    GrpcService grpc = context.config().service().as(GrpcService.class);
    var method = grpc == null ? null : grpc.methodDefinition(context);
    if (method != null) {
      return method.getMethodDescriptor().getFullMethodName();
    }
    return context.config().route().isFallback()
        ? UNKNOWN
        : context.config().route().patternString();
  }

  static Optional<Role> roleFor(String name) {
    return Optional.ofNullable(BY_NAME.get(name)).map(Route::role);
  }

  /** Returns null for a call that came as gRPC. */
  static @Nullable HttpRule jsonRuleOf(ServiceRequestContext context) {
    return context.config().route().patternString().startsWith("/v1/")
        ? requireNonNull(BY_NAME.get(nameOf(context))).json()
        : null;
  }

  public static List<HttpRule> jsonRules() {
    return ALL.stream().flatMap(route -> Stream.ofNullable(route.json())).toList();
  }

  private static Route rpc(String method, Role role, HttpRule.Builder json) {
    String service = EigendexServiceGrpc.SERVICE_NAME;
    return new Route(
        service + "/" + method, role, json.setSelector(service + "." + method).build());
  }

  private static Route stream(String method, Role role) {
    return other(EigendexServiceGrpc.SERVICE_NAME + "/" + method, role);
  }

  private static Route other(String name, Role role) {
    return new Route(name, role, null);
  }

  private static HttpRule.Builder get(String path) {
    return HttpRule.newBuilder().setGet(path);
  }

  private static HttpRule.Builder post(String path) {
    return action(path).setBody("*");
  }

  private static HttpRule.Builder action(String path) {
    return HttpRule.newBuilder().setPost(path);
  }
}
