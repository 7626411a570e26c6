import { status, type ServiceError } from "@grpc/grpc-js";
import type { Failure } from "./generated/eigendex/v1/failure.js";
import { ErrorInfo, Status } from "./generated/status.js";

/** Why a call failed. A newer server may add to these. */
export type Reason =
  | keyof typeof status
  | "LIMIT_EXCEEDED"
  | "NOT_AN_IMAGE"
  | "UNREADABLE_IMAGE"
  | "UNUSABLE_IMAGE"
  | "NO_SUBJECT"
  | "DAMAGED_BACKUP"
  | "GALLERY_NOT_FOUND"
  | "ENTRY_NOT_FOUND"
  | "LABEL_NOT_FOUND"
  | "OPERATION_NOT_FOUND"
  | "GALLERY_EXISTS"
  | "SETTINGS_CONFLICT"
  | "MISSING_DEPENDENCY"
  | "DIRECTORY_LOCKED"
  | "NEWER_FORMAT"
  | "DAMAGED_DATA"
  | "DISK_FULL"
  | "OUT_OF_MEMORY"
  | "OVERLOADED"
  | "STORAGE_FAILURE"
  | "CLOSED";

/** Any failure of a call. The message is for people and the reason for programs. */
export class EigendexError extends Error {
  override readonly name = "EigendexError";

  constructor(
    readonly reason: Reason,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function ofFailure(failure: Failure): EigendexError {
  return new EigendexError(failure.reason as Reason, failure.message);
}

/** Translates an error of gRPC, and leaves any other as it is. */
export function ofCall(error: unknown): unknown {
  if (!isServiceError(error)) return error;
  const info = error.metadata
    .get("grpc-status-details-bin")
    .flatMap((bytes) => Status.decode(bytes as Buffer).details)
    .find((detail) => detail.typeUrl.endsWith("/google.rpc.ErrorInfo"));
  // A failure of the transport has no reason of its own, so its code stands in.
  const reason = info ? ErrorInfo.decode(info.value).reason : status[error.code];
  return new EigendexError(reason as Reason, error.details || reason, { cause: error });
}

function isServiceError(error: unknown): error is ServiceError {
  return error instanceof Error && "details" in error && "metadata" in error;
}

/** Translates an error of the file system, and leaves any other as it is. */
export function ofFile(error: unknown, reason: Reason, action: string): unknown {
  return error instanceof Error && "syscall" in error
    ? new EigendexError(reason, `cannot ${action}: ${error.message}`, { cause: error })
    : error;
}

/** Makes one item's failure its outcome. */
export function asOutcome(error: unknown): EigendexError {
  if (error instanceof EigendexError) return error;
  throw error;
}

export function requireWithin(size: number, limit: number, what: string): void {
  if (size > limit) {
    throw new EigendexError("LIMIT_EXCEEDED", `${size} ${what} is past the limit of ${limit}`);
  }
}

/** Protobuf makes every field that holds a message optional, even one that is always sent. */
export function present<T>(field: T | undefined): T {
  if (field === undefined) throw new EigendexError("INTERNAL", "the server left out a result");
  return field;
}
