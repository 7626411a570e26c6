package dev.eigendex.client;

import io.grpc.Status.Code;
import java.util.Arrays;

/** Why a call failed. The names are stable, and each has one gRPC status code. */
public enum Reason {
  INVALID_ARGUMENT(Code.INVALID_ARGUMENT),
  /** The input is past one of the stated limits. */
  LIMIT_EXCEEDED(Code.INVALID_ARGUMENT),
  /** The bytes are no picture at all. */
  NOT_AN_IMAGE(Code.INVALID_ARGUMENT),
  /** A picture that is damaged, or in a format that cannot be read. */
  UNREADABLE_IMAGE(Code.INVALID_ARGUMENT),
  /** A picture with nothing to recognise: blank, or only a few pixels. */
  UNUSABLE_IMAGE(Code.INVALID_ARGUMENT),
  /** The crop found no object or no face. */
  NO_SUBJECT(Code.INVALID_ARGUMENT),
  DAMAGED_BACKUP(Code.INVALID_ARGUMENT),
  GALLERY_NOT_FOUND(Code.NOT_FOUND),
  ENTRY_NOT_FOUND(Code.NOT_FOUND),
  LABEL_NOT_FOUND(Code.NOT_FOUND),
  OPERATION_NOT_FOUND(Code.NOT_FOUND),
  GALLERY_EXISTS(Code.ALREADY_EXISTS),
  /** The settings differ from those of the existing gallery. */
  SETTINGS_CONFLICT(Code.FAILED_PRECONDITION),
  /** Finding faces needs OpenCV, which the server lacks. */
  MISSING_DEPENDENCY(Code.FAILED_PRECONDITION),
  /** Another process has the data directory open. */
  DIRECTORY_LOCKED(Code.FAILED_PRECONDITION),
  /** The data was written by a newer release, and is left untouched. */
  NEWER_FORMAT(Code.FAILED_PRECONDITION),
  /** Stored entries fail their checksums. */
  DAMAGED_DATA(Code.DATA_LOSS),
  DISK_FULL(Code.RESOURCE_EXHAUSTED),
  OUT_OF_MEMORY(Code.RESOURCE_EXHAUSTED),
  /** The server has no room for the call now. Try again after a pause. */
  OVERLOADED(Code.RESOURCE_EXHAUSTED),
  /** Reading or writing a file failed. */
  STORAGE_FAILURE(Code.INTERNAL),
  CANCELLED(Code.CANCELLED),
  DEADLINE_EXCEEDED(Code.DEADLINE_EXCEEDED),
  /** The server is stopping, or the gallery was dropped or replaced during the call. */
  CLOSED(Code.UNAVAILABLE),
  /** The server, or the cluster behind it, cannot be reached. */
  UNAVAILABLE(Code.UNAVAILABLE),
  /** The API key is missing or unknown. */
  UNAUTHENTICATED(Code.UNAUTHENTICATED),
  /** The key's role or galleries do not cover the call. */
  PERMISSION_DENIED(Code.PERMISSION_DENIED),
  /** A fault in the server, which its log describes. */
  INTERNAL(Code.INTERNAL),
  /** A reason that this SDK does not know. */
  UNKNOWN(Code.UNKNOWN);

  /** The domain of the {@code google.rpc.ErrorInfo} that carries a reason. */
  public static final String DOMAIN = "eigendex.dev";

  private final Code code;

  Reason(Code code) {
    this.code = code;
  }

  public Code code() {
    return code;
  }

  static Reason named(String name) {
    return Arrays.stream(values()).filter(r -> r.name().equals(name)).findAny().orElse(UNKNOWN);
  }
}
