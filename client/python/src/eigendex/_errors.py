"""One exception for each kind of failure that a caller may want to handle."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import grpc
from google.rpc.error_details_pb2 import ErrorInfo
from google.rpc.status_pb2 import Status

from eigendex.v1.failure_pb2 import Failure

FilePath = str | os.PathLike[str]


class EigendexError(Exception):
    """Any failure of a call. The message is for people and `reason` for programs."""

    def __init__(self, message: str, reason: str = "INVALID_ARGUMENT") -> None:
        super().__init__(message)
        self.reason = reason


class InvalidArgumentError(EigendexError, ValueError):
    """The picture or another argument cannot be used."""


class NotFoundError(EigendexError, LookupError):
    """There is no such gallery, entry, label or operation."""


class AlreadyExistsError(EigendexError):
    """The gallery exists."""


class FailedPreconditionError(EigendexError):
    """The gallery or the server is in no state for the call."""


class UnauthenticatedError(EigendexError):
    """The API key is missing or unknown."""


class PermissionDeniedError(EigendexError):
    """The key's role or galleries do not cover the call."""


class ResourceExhaustedError(EigendexError):
    """The server is overloaded, or out of disk or memory."""


class UnavailableError(EigendexError):
    """The server cannot be reached, or is stopping."""


class DeadlineExceededError(EigendexError):
    """No answer came in time. A write may still have happened."""


_BY_CODE: dict[int, type[EigendexError]] = {
    grpc.StatusCode[code].value[0]: kind
    for code, kind in {
        "INVALID_ARGUMENT": InvalidArgumentError,
        "NOT_FOUND": NotFoundError,
        "ALREADY_EXISTS": AlreadyExistsError,
        "FAILED_PRECONDITION": FailedPreconditionError,
        "UNAUTHENTICATED": UnauthenticatedError,
        "PERMISSION_DENIED": PermissionDeniedError,
        "RESOURCE_EXHAUSTED": ResourceExhaustedError,
        "UNAVAILABLE": UnavailableError,
        "DEADLINE_EXCEEDED": DeadlineExceededError,
    }.items()
}


def of_failure(failure: Failure) -> EigendexError:
    return _BY_CODE.get(failure.code, EigendexError)(failure.message, failure.reason)


def of_call(error: grpc.RpcError) -> EigendexError:
    code = error.code()
    # A failure of the transport has no reason of its own, so its code stands in.
    info = ErrorInfo(reason=code.name)
    for key, value in error.trailing_metadata() or ():
        if key == "grpc-status-details-bin":
            for detail in Status.FromString(value).details:
                detail.Unpack(info)
    message = error.details() or code.name
    return of_failure(Failure(code=code.value[0], reason=info.reason, message=message))


def require_within(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InvalidArgumentError(
            f"{size:,} {what} is past the limit of {limit:,}", "LIMIT_EXCEEDED"
        )


@contextmanager
def file_errors(
    action: str, path: FilePath, kind: type[EigendexError], reason: str
) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise kind(f"cannot {action} {path}: {error.strerror}", reason) from error
