package dev.eigendex.server.rpc;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.eigendex.server.access.Role;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCallHandler;
import io.grpc.ServerMethodDefinition;
import io.grpc.stub.ServerCalls;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One row of the {@link Api}: a method with its handler, and the least role that may call it.
 *
 * @param http its route as JSON, or null for a stream
 */
public record Rpc(ServerMethodDefinition<?, ?> method, Role role, @Nullable Http http) {
  /**
   * An HTTP route, in the terms of {@code google.api.HttpRule}.
   *
   * @param body the request's field that the body fills: {@code *} for all, or empty for none
   */
  public record Http(Verb verb, String path, String body) {}

  public enum Verb {
    GET,
    POST,
    DELETE
  }

  /** Returns the gallery that a request names, if its type has the field {@code gallery}. */
  public static Optional<String> galleryOf(Message request) {
    FieldDescriptor field = request.getDescriptorForType().findFieldByName("gallery");
    return field == null ? Optional.empty() : Optional.of((String) request.getField(field));
  }

  static <Q, A> Rpc of(
      MethodDescriptor<Q, A> method,
      Role role,
      @Nullable Http http,
      ServerCallHandler<Q, A> handler) {
    return new Rpc(ServerMethodDefinition.create(method, handler), role, http);
  }

  /** A call with one request and one reply, answered on a thread of {@code bulkhead}. */
  static <Q extends Message, A> Rpc unary(
      MethodDescriptor<Q, A> method,
      Role role,
      Http http,
      Bulkhead bulkhead,
      Function<Q, A> handler) {
    return unary(method, role, http, bulkhead, (request, _) -> handler.apply(request));
  }

  /** The same, for a handler that checks for cancellation or reserves memory for its reply. */
  static <Q extends Message, A> Rpc unary(
      MethodDescriptor<Q, A> method,
      Role role,
      Http http,
      Bulkhead bulkhead,
      BiFunction<Q, Call<?>, A> handler) {
    ServerCalls.UnaryMethod<Q, A> queued =
        (request, reply) -> {
          var call = new Call<>(reply);
          call.answerOn(
              bulkhead,
              galleryOf(request).orElse(Bulkhead.SHARED),
              () -> handler.apply(request, call));
        };
    return of(method, role, http, ServerCalls.asyncUnaryCall(queued));
  }
}
