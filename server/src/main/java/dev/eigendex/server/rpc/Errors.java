package dev.eigendex.server.rpc;

import com.google.protobuf.Any;
import com.google.rpc.ErrorInfo;
import dev.eigendex.EigendexException;
import dev.eigendex.client.CallException;
import dev.eigendex.client.Reason;
import dev.eigendex.v1.Failure;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletionException;

/** The one place where a failure becomes what the caller sees. */
public final class Errors {
  private static final Logger LOG = System.getLogger(Errors.class.getName());

  /** A message travels twice in the trailers, where clients accept 8 kB. */
  private static final int MESSAGE_CODE_POINTS = 400;

  private Errors() {}

  public static CallException invalid(String message) {
    return new CallException(Reason.INVALID_ARGUMENT, message);
  }

  public static CallException stopping() {
    return new CallException(Reason.CLOSED, "the server is stopping");
  }

  static CallException overloaded(String what) {
    return new CallException(Reason.OVERLOADED, "the server is overloaded: " + what);
  }

  public static Failure failure(Throwable error) {
    return explain(error).toFailure();
  }

  public static com.google.rpc.Status details(Throwable error) {
    Failure failure = failure(error);
    ErrorInfo info =
        ErrorInfo.newBuilder().setReason(failure.getReason()).setDomain(Reason.DOMAIN).build();
    return com.google.rpc.Status.newBuilder()
        .setCode(failure.getCode())
        .setMessage(shorten(failure.getMessage()))
        .addDetails(Any.pack(info))
        .build();
  }

  public static StatusRuntimeException status(Throwable error) {
    return StatusProto.toStatusRuntimeException(details(error));
  }

  static void log(Throwable unexpected) {
    LOG.log(Level.ERROR, "a call failed unexpectedly", unexpected);
  }

  private static CallException explain(Throwable error) {
    return switch (error) {
      case CallException known -> known;
      case EigendexException known ->
          new CallException(
              Reason.valueOf(known.reason().name()), String.valueOf(known.getMessage()));
      case CompletionException _ when error.getCause() != null -> explain(error.getCause());
      case OutOfMemoryError _ ->
          new CallException(Reason.OUT_OF_MEMORY, "the server ran out of memory");
      default -> {
        log(error);
        yield new CallException(Reason.INTERNAL, "an unexpected failure; see the server's log");
      }
    };
  }

  private static String shorten(String message) {
    return message.codePointCount(0, message.length()) <= MESSAGE_CODE_POINTS
        ? message
        : message.substring(0, message.offsetByCodePoints(0, MESSAGE_CODE_POINTS)) + "...";
  }
}
