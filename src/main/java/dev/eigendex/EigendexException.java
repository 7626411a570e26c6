package dev.eigendex;

import org.jspecify.annotations.Nullable;

/** Any refusal or failure of the library. The message is for people and the reason for programs. */
public final class EigendexException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why a call failed. The names are stable, and the gRPC API reports the same ones. */
  public enum Reason {
    INVALID_ARGUMENT,
    /** The input is past one of the {@link Limits}. */
    LIMIT_EXCEEDED,
    /** The bytes are no picture at all. */
    NOT_AN_IMAGE,
    /** A picture that is damaged, or in a format that cannot be read. */
    UNREADABLE_IMAGE,
    /** A picture with nothing to recognise: blank, or only a few pixels. */
    UNUSABLE_IMAGE,
    /** The crop found no object or no face. */
    NO_SUBJECT,
    /** Finding faces needs eigendex-opencv and its native libraries, which are absent. */
    MISSING_DEPENDENCY,
    LABEL_NOT_FOUND,
    GALLERY_NOT_FOUND,
    GALLERY_EXISTS,
    ENTRY_NOT_FOUND,
    /** The settings differ from those of the existing gallery. */
    SETTINGS_CONFLICT,
    /** Another process or instance has the data directory open. */
    DIRECTORY_LOCKED,
    /** The data was written by a newer release, and is left untouched. */
    NEWER_FORMAT,
    /** Stored entries fail their checksums. */
    DAMAGED_DATA,
    DAMAGED_BACKUP,
    DISK_FULL,
    OUT_OF_MEMORY,
    STORAGE_FAILURE,
    /** The cluster that holds the galleries cannot answer now. Try again after a pause. */
    UNAVAILABLE,
    CANCELLED,
    CLOSED
  }

  private final Reason reason;

  public EigendexException(Reason reason, String message) {
    this(reason, message, null);
  }

  public EigendexException(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
