package dev.eigendex.server.http;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import com.google.rpc.ErrorInfo;
import com.linecorp.armeria.common.AggregatedHttpResponse;
import com.linecorp.armeria.common.HttpData;
import com.linecorp.armeria.common.HttpHeaderNames;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.HttpStatus;
import com.linecorp.armeria.common.MediaType;
import com.linecorp.armeria.common.RequestContext;
import com.linecorp.armeria.common.ResponseHeaders;
import com.linecorp.armeria.common.grpc.protocol.GrpcHeaderNames;
import com.linecorp.armeria.common.grpc.protocol.StatusMessageEscaper;
import com.linecorp.armeria.server.HttpStatusException;
import com.linecorp.armeria.server.ServiceRequestContext;
import com.linecorp.armeria.server.grpc.UnframedGrpcStatusMappingFunction;
import dev.eigendex.client.CallException;
import dev.eigendex.server.rpc.Errors;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.protobuf.StatusProto;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes failures as gRPC trailers, or as a {@code google.rpc.Status} in JSON. */
public final class HttpErrors {
  private static final JsonFormat.Printer JSON =
      JsonFormat.printer()
          .usingTypeRegistry(
              JsonFormat.TypeRegistry.newBuilder().add(ErrorInfo.getDescriptor()).build());

  private HttpErrors() {}

  /** Answers what a route threw, or leaves it to the default handler. */
  public static @Nullable HttpResponse ofRoute(ServiceRequestContext context, Throwable error) {
    if (error instanceof HttpStatusException http
        && http.httpStatus().equals(HttpStatus.BAD_REQUEST)) {
      return respond(context, malformed(error));
    }
    return ours(error).map(known -> respond(context, known)).orElse(null);
  }

  /** Gives a status to what the gRPC transport threw, or leaves it to the default handler. */
  static @Nullable Status ofTransport(
      RequestContext context, Status status, Throwable error, Metadata trailers) {
    return ours(error)
        .map(Errors::status)
        .map(
            known -> {
              trailers.merge(requireNonNull(known.getTrailers()));
              return known.getStatus();
            })
        .orElse(null);
  }

  /** Turns the gRPC failure behind a JSON route into its response. */
  static HttpResponse ofTranscoded(
      ServiceRequestContext context, Status status, AggregatedHttpResponse grpc) {
    String details = grpc.headers().get(GrpcHeaderNames.GRPC_STATUS_DETAILS_BIN);
    if (details == null) {
      return json(context, StatusProto.fromStatusAndTrailers(status, null));
    }
    try {
      return json(context, com.google.rpc.Status.parseFrom(Base64.getDecoder().decode(details)));
    } catch (InvalidProtocolBufferException e) {
      throw new UncheckedIOException(e);
    }
  }

  static HttpResponse respond(ServiceRequestContext context, CallException error) {
    com.google.rpc.Status status = Errors.details(error);
    MediaType type = context.request().contentType();
    if (type == null || !type.subtype().startsWith("grpc")) {
      return json(context, status);
    }
    return HttpResponse.of(
        ResponseHeaders.builder(HttpStatus.OK)
            .endOfStream(true)
            .contentType(MediaType.create("application", "grpc"))
            .addInt(GrpcHeaderNames.GRPC_STATUS, status.getCode())
            .add(GrpcHeaderNames.GRPC_MESSAGE, StatusMessageEscaper.escape(status.getMessage()))
            .add(
                GrpcHeaderNames.GRPC_STATUS_DETAILS_BIN,
                Base64.getEncoder().encodeToString(status.toByteArray()))
            .build());
  }

  private static Optional<CallException> ours(Throwable error) {
    for (Throwable cause : Throwables.getCausalChain(error)) {
      if (cause instanceof CallException known) {
        return Optional.of(known);
      }
      if (cause instanceof InvalidProtocolBufferException) {
        return Optional.of(malformed(cause));
      }
      if (cause instanceof OutOfMemoryError) {
        return Optional.of(CallException.of(Errors.failure(cause)));
      }
    }
    return Optional.empty();
  }

  private static CallException malformed(Throwable error) {
    return Errors.invalid(
        "the request is malformed: " + Throwables.getRootCause(error).getMessage());
  }

  private static HttpResponse json(ServiceRequestContext context, com.google.rpc.Status status) {
    HttpStatus http =
        requireNonNull(
            UnframedGrpcStatusMappingFunction.of()
                .apply(context, Status.fromCodeValue(status.getCode()), null));
    var headers =
        ResponseHeaders.builder(http)
            .contentType(MediaType.JSON_UTF_8)
            .addInt(GrpcHeaderNames.GRPC_STATUS, status.getCode());
    if (http.equals(HttpStatus.UNAUTHORIZED)) {
      headers.add(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer");
    }
    try {
      return HttpResponse.of(headers.build(), HttpData.ofUtf8(JSON.print(status)));
    } catch (InvalidProtocolBufferException e) {
      throw new UncheckedIOException(e);
    }
  }
}
