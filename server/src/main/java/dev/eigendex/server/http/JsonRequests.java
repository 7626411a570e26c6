package dev.eigendex.server.http;

import static java.util.Objects.requireNonNull;

import com.google.api.HttpRule;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.linecorp.armeria.common.AggregatedHttpRequest;
import com.linecorp.armeria.common.HttpRequest;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.MediaType;
import com.linecorp.armeria.common.util.SafeCloseable;
import com.linecorp.armeria.server.ServiceRequestContext;
import com.linecorp.armeria.server.SimpleDecoratingHttpService;
import com.linecorp.armeria.server.grpc.GrpcService;
import dev.eigendex.server.rpc.Errors;
import io.netty.util.AttributeKey;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;

/**
 * Builds the request of a JSON route from its body, query and path. Armeria's transcoder would drop
 * what it does not know and let a query outrank the path, so it is left to route and to reply.
 */
final class JsonRequests extends SimpleDecoratingHttpService {
  static final AttributeKey<Message> REQUEST = AttributeKey.valueOf(JsonRequests.class, "request");

  private final GrpcService grpc;
  private final Routes routes;

  JsonRequests(GrpcService grpc, Routes routes) {
    super(grpc);
    this.grpc = grpc;
    this.routes = routes;
  }

  @Override
  public HttpResponse serve(ServiceRequestContext context, HttpRequest request) throws Exception {
    HttpRule rule = routes.jsonRuleOf(context);
    if (rule == null) {
      return grpc.serve(context, request);
    }
    return HttpResponse.of(
        request.aggregate(context.eventLoop()).thenApply(whole -> serve(context, rule, whole)));
  }

  private HttpResponse serve(
      ServiceRequestContext context, HttpRule rule, AggregatedHttpRequest whole) {
    try (SafeCloseable _ = context.push()) {
      context.setAttr(REQUEST, read(context, rule, whole));
      return grpc.serve(context, HttpRequest.of(whole.headers()));
    } catch (Exception e) {
      throw new CompletionException(e);
    }
  }

  private Message read(ServiceRequestContext context, HttpRule rule, AggregatedHttpRequest whole) {
    var method = requireNonNull(grpc.methodDefinition(context)).getMethodDescriptor();
    Message.Builder request =
        ((MeteredParsing<?>) method.getRequestMarshaller()).prototype().newBuilderForType();
    Map<String, String> path = context.pathParams();
    // Armeria routes as if a semicolon, and the rest of its segment, were not there.
    if (context.routingContext().requestTarget().maybePathWithMatrixVariables().contains(";")) {
      throw Errors.invalid("a path must not have a semicolon");
    }
    if (!whole.content().isEmpty()) {
      readBody(whole, rule.getBody(), request);
    }
    if (rule.getBody().isEmpty()) {
      for (FieldDescriptor field : request.getAllFields().keySet()) {
        if (!path.containsKey(field.getName())) {
          throw Errors.invalid(
              "this route takes no body; give " + field.getName() + " in the query");
        }
      }
      requireAgreement(path, request);
    }
    readQuery(context, rule, request);
    requireAgreement(path, request);
    path.forEach((name, value) -> request.setField(field(request, name), value));
    return request.build();
  }

  private static void readBody(
      AggregatedHttpRequest whole, String target, Message.Builder request) {
    MediaType type = whole.contentType();
    if (type == null || !type.isJson()) {
      throw Errors.invalid("a body must be JSON, with the header Content-Type: application/json");
    }
    boolean oneField = !target.isEmpty() && !target.equals("*");
    JsonBody.read(
        whole.content().array(),
        oneField ? request.getFieldBuilder(field(request, target)) : request);
  }

  private static void readQuery(
      ServiceRequestContext context, HttpRule rule, Message.Builder request) {
    Set<FieldDescriptor> seen = new HashSet<>();
    for (Map.Entry<String, String> parameter : context.queryParams()) {
      String name = parameter.getKey();
      if (!rule.getBody().isEmpty()) {
        throw Errors.invalid("this route takes a body and no query, but the query has " + name);
      }
      FieldDescriptor field =
          FieldNames.find(request.getDescriptorForType(), name, "query parameter " + name);
      if (!seen.add(field)) {
        throw Errors.invalid("the query has " + name + " twice");
      }
      request.setField(field, Scalars.parse(field, parameter.getValue(), name));
    }
  }

  private static void requireAgreement(Map<String, String> path, Message.Builder request) {
    path.forEach(
        (name, value) -> {
          Object other = request.getField(field(request, name));
          if (!other.equals("") && !other.equals(value)) {
            throw Errors.invalid(
                "%s is \"%s\" in the path, so it cannot also be \"%s\""
                    .formatted(name, value, other));
          }
        });
  }

  private static FieldDescriptor field(Message.Builder request, String name) {
    return request.getDescriptorForType().findFieldByName(name);
  }
}
