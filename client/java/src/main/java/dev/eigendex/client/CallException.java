package dev.eigendex.client;

import com.google.common.base.Throwables;
import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.rpc.ErrorInfo;
import dev.eigendex.v1.Failure;
import io.grpc.Status;
import io.grpc.protobuf.StatusProto;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Any failure of the SDK. The message is for people and the reason for programs. */
public final class CallException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Reason reason;

  public CallException(Reason reason, String message) {
    this(reason, message, null);
  }

  public CallException(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  /** Turns the failure of one item, or of an operation, into an exception. */
  public static CallException of(Failure failure) {
    return new CallException(Reason.named(failure.getReason()), failure.getMessage());
  }

  static CallException of(Throwable error) {
    if (error instanceof CallException known) {
      return known;
    }
    if (error instanceof InterruptedException) {
      Thread.currentThread().interrupt();
      return new CallException(Reason.CANCELLED, "the thread was interrupted", error);
    }
    Status status = Status.fromThrowable(error);
    String message = Objects.requireNonNullElse(status.getDescription(), status.getCode().name());
    if (status.getCause() != null) {
      // Netty describes its pipeline, and dumps the bytes of a reply that is not TLS.
      String cause = String.valueOf(Throwables.getRootCause(status.getCause()).getMessage());
      String what =
          status.getCode() == Status.Code.UNAVAILABLE ? "cannot reach the server" : message;
      message = what + ": " + cause.replaceFirst(": \\p{XDigit}{32,}$", "");
    }
    return new CallException(Reason.named(reasonIn(error, status)), message, error);
  }

  static CallException ofFile(Reason reason, String action, Path file, IOException error) {
    String cause = error.getMessage();
    if (error instanceof NoSuchFileException) {
      cause = "no such file or folder";
    } else if (error instanceof AccessDeniedException) {
      cause = "permission denied";
    }
    return new CallException(reason, "cannot " + action + " " + file + ": " + cause, error);
  }

  /** A failure of the transport has no reason of its own, so its code stands in. */
  private static String reasonIn(Throwable error, Status status) {
    com.google.rpc.Status details = StatusProto.fromThrowable(error);
    if (details != null) {
      for (Any detail : details.getDetailsList()) {
        if (detail.is(ErrorInfo.class)) {
          try {
            return detail.unpack(ErrorInfo.class).getReason();
          } catch (InvalidProtocolBufferException e) {
            error.addSuppressed(e);
          }
        }
      }
    }
    return status.getCode().name();
  }

  public Reason reason() {
    return reason;
  }

  public Failure toFailure() {
    return Failure.newBuilder()
        .setCode(reason.code().value())
        .setReason(reason.name())
        .setMessage(String.valueOf(getMessage()))
        .build();
  }
}
