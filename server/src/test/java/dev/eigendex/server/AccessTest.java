package dev.eigendex.server;

import static dev.eigendex.server.Fixtures.assertFails;
import static dev.eigendex.server.Fixtures.filled;
import static dev.eigendex.server.Fixtures.ids;
import static dev.eigendex.server.Fixtures.open;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.api.HttpRule;
import com.google.protobuf.Message;
import com.linecorp.armeria.common.HttpMethod;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.HttpStatus;
import com.linecorp.armeria.server.Server;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Reason;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.server.access.ApiKeys;
import dev.eigendex.server.http.AccessControl;
import dev.eigendex.server.http.Routes;
import dev.eigendex.server.rpc.Api;
import dev.eigendex.v1.EigendexServiceGrpc;
import io.grpc.CallOptions;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.stub.ClientCalls;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Calls everything that the server serves, with no key and with each role. */
@Timeout(60)
class AccessTest {
  /** In order of power. */
  private static final List<String> CALLERS = List.of("none", "read", "write", "admin");

  private static final Set<String> OPEN = Set.of("Health/Check", "Health/Watch");
  private static final Set<String> READS =
      Set.of(
          "ListGalleries",
          "GetGallery",
          "GetEntry",
          "ListEntries",
          "Search",
          "SearchMany",
          "Verify",
          "Project",
          "GetEigenimages",
          "Reconstruct",
          "GetOperation",
          "ServerReflectionInfo");
  private static final Set<String> WRITES =
      Set.of(
          "CreateGallery",
          "Enroll",
          "EnrollStream",
          "DeleteEntries",
          "DeleteLabel",
          "Relabel",
          "RelabelEntry",
          "Learn");

  @TempDir static Path data;
  private static EigendexServer server;
  private static Routes routes;
  private static final Map<String, EigendexClient> clients = new HashMap<>();

  @BeforeAll
  static void start() {
    try (Api api = new Api(open(data), (_, _) -> {})) {
      routes = new Routes(api);
    }
    ApiKeys keys =
        ApiKeys.parse(
            "read %s; write %s; admin %s; admin %s own"
                .formatted(key("read"), key("write"), key("admin"), key("limited")));
    server = EigendexServer.start(open(data), new ServerOptions("127.0.0.1", 0, keys, null, false));
    clients.put("none", EigendexClient.connect(server.address()));
    for (String caller : List.of("read", "write", "admin", "limited", "wrong")) {
      clients.put(caller, EigendexClient.builder(server.address()).apiKey(key(caller)).build());
    }
  }

  @AfterAll
  static void stop() {
    clients.values().forEach(EigendexClient::close);
    server.close();
  }

  @Test
  void everyRpcPassesOnlyItsRoles() {
    List<MethodDescriptor<?, ?>> methods =
        new ArrayList<>(EigendexServiceGrpc.getServiceDescriptor().getMethods());
    methods.addAll(HealthGrpc.getServiceDescriptor().getMethods());
    methods.addAll(ServerReflectionGrpc.getServiceDescriptor().getMethods());
    methods.addAll(
        io.grpc.reflection.v1alpha.ServerReflectionGrpc.getServiceDescriptor().getMethods());

    for (MethodDescriptor<?, ?> method : methods) {
      int needed = power(method.getFullMethodName());
      for (String caller : CALLERS) {
        Status.Code code = call(caller, method, "no such name");
        var check = assertThat(code).as("%s by %s", method.getFullMethodName(), caller);
        if (CALLERS.indexOf(caller) >= needed) {
          check.isIn(Status.Code.OK, Status.Code.INVALID_ARGUMENT, Status.Code.NOT_FOUND);
        } else {
          check.isEqualTo(
              caller.equals("none") ? Status.Code.UNAUTHENTICATED : Status.Code.PERMISSION_DENIED);
        }
      }
    }
    assertFails(Reason.UNAUTHENTICATED, clients.get("wrong")::galleries);
  }

  @Test
  void everyHttpRoutePassesOnlyItsRoles() {
    for (HttpRule rule : routes.jsonRules()) {
      int needed = power(rule.getSelector());
      for (String caller : CALLERS) {
        var check =
            assertThat(send(caller, rule, "absent")).as("%s by %s", rule.getSelector(), caller);
        if (CALLERS.indexOf(caller) >= needed) {
          check.isIn(200, 400, 404);
        } else {
          check.isEqualTo(caller.equals("none") ? 401 : 403);
        }
      }
    }
    assertThat(routes.jsonRules())
        .hasSize(
            (int)
                EigendexServiceGrpc.getServiceDescriptor().getMethods().stream()
                    .filter(method -> method.getType() == MethodDescriptor.MethodType.UNARY)
                    .count());
    assertThat(statuses("/healthz")).containsExactly(200, 200, 200, 200);
    assertThat(statuses("/readyz")).containsExactly(200, 200, 200, 200);
    assertThat(statuses("/")).containsExactly(200, 200, 200, 200);
    assertThat(statuses("/assets/main.js")).containsExactly(200, 200, 200, 200);
    assertThat(statuses("/metrics")).containsExactly(401, 200, 200, 200);
    assertThat(statuses("/elsewhere")).containsExactly(401, 404, 404, 404);
  }

  @Test
  void aLimitedKeyReachesOnlyItsGalleries() {
    filled(clients.get("admin"), "other", 8);
    RemoteGallery own = filled(clients.get("limited"), "own", 8);

    for (MethodDescriptor<?, ?> method : EigendexServiceGrpc.getServiceDescriptor().getMethods()) {
      if (!method.getFullMethodName().endsWith("/ListGalleries")) {
        assertThat(call("limited", method, "other"))
            .as(method.getFullMethodName())
            .isEqualTo(Status.Code.PERMISSION_DENIED);
      }
    }
    for (HttpRule rule : routes.jsonRules()) {
      assertThat(send("limited", rule, "other"))
          .as(rule.getSelector())
          .isEqualTo(rule.getSelector().endsWith(".ListGalleries") ? 200 : 403);
    }
    assertThat(clients.get("limited").galleries()).containsExactly("own");
    assertThat(Http.get(server.port(), "/metrics", bearer("limited")).status().code())
        .isEqualTo(403);
    assertThat(own.learn().await()).isOne();
    assertThat(ids(clients.get("admin").gallery("other"))).hasSize(8);

    String operation = clients.get("admin").gallery("other").learn().id();
    assertThat(
            Http.get(server.port(), "/v1/galleries/own/operations/" + operation, bearer("limited"))
                .contentUtf8())
        .contains("OPERATION_NOT_FOUND");
  }

  @Test
  void aNewRouteIsDeniedUntilItHasARole() {
    Server other =
        Listener.on(ServerOptions.loopback(0))
            .service("/new", (_, _) -> HttpResponse.of(HttpStatus.OK))
            .decorator(new AccessControl(routes, ApiKeys.NONE, true))
            .build();
    try {
      other.start().join();
      assertThat(Http.get(other.activeLocalPort(), "/new").status())
          .isEqualTo(HttpStatus.FORBIDDEN);
    } finally {
      Listener.stop(other);
    }
  }

  @Test
  void pagesOfOtherSitesAreKeptOut() {
    String own = "localhost:" + server.port();
    assertThat(health("host", own)).isEqualTo(200);
    assertThat(health("host", "[::1]:" + server.port())).isEqualTo(200);
    assertThat(health("host", own, "origin", "http://" + own, "sec-fetch-site", "same-origin"))
        .isEqualTo(200);
    assertThat(health("sec-fetch-site", "cross-site", "sec-fetch-dest", "document")).isEqualTo(200);

    assertThat(health("host", "site.example", "origin", "http://site.example")).isEqualTo(403);
    assertThat(health("host", "localhost.example")).isEqualTo(403);
    assertThat(health("origin", "http://site.example")).isEqualTo(403);
    assertThat(health("origin", "null")).isEqualTo(403);
    assertThat(health("host", own, "origin", "http://localhost:1")).isEqualTo(403);
    assertThat(health("sec-fetch-site", "cross-site", "sec-fetch-dest", "image")).isEqualTo(403);
  }

  @Test
  void anExposedAddressNeedsKeysAndTls() {
    ApiKeys keys = ApiKeys.parse("admin " + key("admin"));
    var tls = new ServerOptions.Tls(Path.of("cert.pem"), Path.of("key.pem"), null);

    assertThatThrownBy(() -> new ServerOptions("0.0.0.0", 0, keys, null, false))
        .hasMessageContaining("TLS");
    assertThatThrownBy(() -> new ServerOptions("::", 0, ApiKeys.NONE, tls, false))
        .hasMessageContaining("API keys");
    assertThatThrownBy(() -> new ServerOptions("127.0.0.1", 0, ApiKeys.NONE, null, true))
        .hasMessageContaining("API keys");
    assertThat(new ServerOptions("0.0.0.0", 0, keys, tls, false).isLocalOnly()).isFalse();
    assertThat(new ServerOptions("0.0.0.0", 0, keys, null, true).isLocalOnly()).isFalse();
  }

  private static int power(String method) {
    String bare = method.replaceAll(".*[./]", "");
    return OPEN.stream().anyMatch(method::endsWith)
        ? 0
        : READS.contains(bare) ? 1 : WRITES.contains(bare) ? 2 : 3;
  }

  /** Sends one message that names only a gallery, and returns how the call began to answer. */
  @SuppressWarnings("unchecked")
  private static <Q, A> Status.Code call(
      String caller, MethodDescriptor<Q, A> method, String gallery) {
    var marshaller = (MethodDescriptor.PrototypeMarshaller<Q>) method.getRequestMarshaller();
    Message.Builder request = ((Message) marshaller.getMessagePrototype()).toBuilder();
    var field = request.getDescriptorForType().findFieldByName("gallery");
    if (field != null) {
      request.setField(field, gallery);
    }
    var call = clients.get(caller).channel().newCall(method, CallOptions.DEFAULT);
    try {
      var _ = ClientCalls.blockingServerStreamingCall(call, (Q) request.build()).hasNext();
      return Status.Code.OK;
    } catch (StatusRuntimeException e) {
      return e.getStatus().getCode();
    } finally {
      call.cancel("done", null);
    }
  }

  private static int send(String caller, HttpRule rule, String gallery) {
    String path =
        (rule.getGet() + rule.getPost() + rule.getDelete())
            .replace("{gallery}", gallery)
            .replace("{id}", "1");
    String body = rule.getBody().isEmpty() ? "" : "{}";
    return Http.send(
            server.port(),
            HttpMethod.valueOf(rule.getPatternCase().name()),
            path,
            body,
            bearer(caller))
        .status()
        .code();
  }

  private static List<Integer> statuses(String path) {
    return CALLERS.stream()
        .map(caller -> Http.get(server.port(), path, bearer(caller)).status().code())
        .toList();
  }

  private static int health(String... headers) {
    return Http.get(server.port(), "/healthz", headers).status().code();
  }

  private static String[] bearer(String caller) {
    return caller.equals("none")
        ? new String[0]
        : new String[] {"authorization", "Bearer " + key(caller)};
  }

  private static String key(String caller) {
    return caller + "-key-for-this-test";
  }
}
