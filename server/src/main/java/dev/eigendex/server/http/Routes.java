package dev.eigendex.server.http;

import static dev.eigendex.server.access.Role.ANYONE;
import static dev.eigendex.server.access.Role.READ;

import com.google.api.HttpRule;
import com.linecorp.armeria.server.ServiceRequestContext;
import com.linecorp.armeria.server.grpc.GrpcService;
import dev.eigendex.server.access.Role;
import dev.eigendex.server.rpc.Api;
import dev.eigendex.server.rpc.Rpc;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The role that each route needs. One that is neither in the {@link Api} nor here is denied. */
public final class Routes {
  public static final String LIVENESS = "/healthz";
  public static final String READINESS = "/readyz";
  public static final String METRICS = "/metrics";
  static final String CONSOLE = "/";
  static final String CONSOLE_ASSETS = "/assets/";

  /** Stands for all the paths that nothing serves. */
  static final String UNKNOWN = "unknown";

  private static final Map<String, Role> OUTSIDE_THE_API =
      Map.ofEntries(
          Map.entry("grpc.health.v1.Health/Check", ANYONE),
          Map.entry("grpc.health.v1.Health/Watch", ANYONE),
          Map.entry("grpc.reflection.v1.ServerReflection/ServerReflectionInfo", READ),
          Map.entry("grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", READ),
          Map.entry(LIVENESS, ANYONE),
          Map.entry(READINESS, ANYONE),
          Map.entry(CONSOLE, ANYONE),
          Map.entry(CONSOLE_ASSETS + "*", ANYONE),
          Map.entry(METRICS, READ),
          Map.entry(UNKNOWN, READ));

  private final Map<String, Role> roles = new HashMap<>(OUTSIDE_THE_API);
  private final Map<String, HttpRule> jsonRules = new LinkedHashMap<>();

  public Routes(Api api) {
    for (Rpc rpc : api.rpcs()) {
      String name = rpc.method().getMethodDescriptor().getFullMethodName();
      roles.put(name, rpc.role());
      if (rpc.http() != null) {
        jsonRules.put(name, rule(name, rpc.http()));
      }
    }
  }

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

  Optional<Role> roleFor(String name) {
    return Optional.ofNullable(roles.get(name));
  }

  /** Returns null for a call that came as gRPC. */
  @Nullable HttpRule jsonRuleOf(ServiceRequestContext context) {
    return context.config().route().patternString().startsWith("/v1/")
        ? jsonRules.get(nameOf(context))
        : null;
  }

  public List<HttpRule> jsonRules() {
    return List.copyOf(jsonRules.values());
  }

  private static HttpRule rule(String name, Rpc.Http http) {
    var rule = HttpRule.newBuilder().setSelector(name.replace('/', '.')).setBody(http.body());
    return switch (http.verb()) {
      case GET -> rule.setGet(http.path()).build();
      case POST -> rule.setPost(http.path()).build();
      case DELETE -> rule.setDelete(http.path()).build();
    };
  }
}
