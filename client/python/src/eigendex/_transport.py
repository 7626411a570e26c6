"""Makes the API's calls on a channel, blocking or under asyncio."""

import asyncio
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import grpc
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from eigendex._errors import (
    FilePath,
    InvalidArgumentError,
    file_errors,
    of_call,
    require_within,
)
from eigendex._messages import require, require_path, text
from eigendex.v1 import service_pb2

T = TypeVar("T")

MAX_REQUEST_BYTES = 96 << 20
MAX_REPLY_BYTES = 256 << 20

_LOOPBACK = re.compile(r"(localhost|127(\.\d+){3}|\[::1\]):\d+")
_SERVICE = service_pb2.DESCRIPTOR.services_by_name["EigendexService"]
_RETRIES = {
    "name": [
        {"service": _SERVICE.full_name, "method": method.name}
        for method in _SERVICE.methods
        if method.GetOptions().idempotency_level
    ],
    "retryPolicy": {
        "maxAttempts": 5,
        "initialBackoff": "0.1s",
        "maxBackoff": "1s",
        "backoffMultiplier": 2,
        "retryableStatusCodes": ["UNAVAILABLE"],
    },
}
_CHANNEL_OPTIONS = [
    ("grpc.max_receive_message_length", MAX_REPLY_BYTES),
    ("grpc.service_config", json.dumps({"methodConfig": [_RETRIES]})),
    ("grpc.per_rpc_retry_buffer_size", 1 << 20),
    # Calls with no deadline must still notice a server that has vanished.
    ("grpc.keepalive_time_ms", 60_000),
    ("grpc.http2.max_pings_without_data", 0),
]


@dataclass(frozen=True)
class Tls:
    """PEM files: the authorities to trust in place of the public ones, and one's own identity."""

    ca: FilePath | None = None
    certificate: FilePath | None = None
    key: FilePath | None = None


class Transport:
    """A channel whose calls are coroutines that block, and so never suspend."""

    def __init__(self, address: str, api_key: str | None, tls: Tls | bool | None) -> None:
        text(address, "address")
        require(tls, Tls | bool | None, "tls", "True, False or an eigendex.Tls")
        if tls is None:
            tls = api_key is not None and not _LOOPBACK.fullmatch(address)
        self._address = address
        self._headers = _headers(api_key)
        self._credentials = _credentials(Tls() if tls is True else tls) if tls else None
        self._channel, self._methods = self._open(grpc)

    async def call(self, request: Message, reply: type[T], timeout: float | None) -> T:
        """Makes the call that takes this request and gives this type of reply."""
        method = reply.__name__.removesuffix("Response")
        try:
            answer: T = await self._unary(method, encode(request), timeout)
        except grpc.RpcError as error:
            raise of_call(error) from None
        return answer

    def stream(self, method: str, requests: bytes | Iterator[bytes | None]) -> Any:
        """Starts a streaming call, with no deadline. Wait on it through `offload`."""
        return self._methods[method](requests, metadata=self._headers)

    async def offload(self, work: Callable[[], T]) -> T:
        """Does work that blocks, such as reading a file, without stalling an event loop."""
        return work()

    async def take_turns(self) -> None:
        """Lets an event loop's other tasks run."""

    async def close(self) -> None:
        self._channel.close()

    async def _unary(self, method: str, request: bytes, timeout: float | None) -> Any:
        return self._methods[method](request, timeout=timeout, metadata=self._headers)

    def _open(self, api: ModuleType) -> tuple[Any, dict[str, Any]]:
        if self._credentials:
            channel = api.secure_channel(self._address, self._credentials, _CHANNEL_OPTIONS)
        else:
            channel = api.insecure_channel(self._address, _CHANNEL_OPTIONS)
        return channel, {
            method.name: getattr(channel, _arity(method))(
                f"/{_SERVICE.full_name}/{method.name}",
                response_deserializer=GetMessageClass(method.output_type).FromString,
            )
            for method in _SERVICE.methods
        }


class AsyncioTransport(Transport):
    """Makes unary calls on the event loop.

    Streams stay on threads, because grpc.aio loses the server's error when a write races with it.
    """

    def __init__(self, address: str, api_key: str | None, tls: Tls | bool | None) -> None:
        super().__init__(address, api_key, tls)
        self._aio_channel, self._aio_methods = self._open(grpc.aio)

    async def offload(self, work: Callable[[], T]) -> T:
        return await asyncio.to_thread(work)

    async def take_turns(self) -> None:
        await asyncio.sleep(0)

    async def close(self) -> None:
        await self._aio_channel.close()
        await self.offload(self._channel.close)

    async def _unary(self, method: str, request: bytes, timeout: float | None) -> Any:
        return await self._aio_methods[method](request, timeout=timeout, metadata=self._headers)


def encode(request: Message) -> bytes:
    data = request.SerializeToString()
    require_within(len(data), MAX_REQUEST_BYTES, "bytes in a request")
    return data


def _arity(method: Any) -> str:
    """The one reply to an upload is read as a stream too, which is the same on the wire."""
    if method.client_streaming:
        return "stream_stream"
    return "unary_stream" if method.server_streaming else "unary_unary"


def _headers(api_key: str | None) -> tuple[tuple[str, str], ...]:
    if api_key is None:
        return ()
    # gRPC would show a header that it cannot send.
    if not isinstance(api_key, str) or not re.fullmatch("[!-~]+", api_key.strip()):
        raise InvalidArgumentError("an API key must be printable ASCII with no spaces")
    return (("authorization", f"Bearer {api_key.strip()}"),)


def _credentials(tls: Tls) -> grpc.ChannelCredentials:
    if (tls.certificate is None) != (tls.key is None):
        raise InvalidArgumentError("mutual TLS needs both a certificate and its key")
    return grpc.ssl_channel_credentials(_pem(tls.ca), _pem(tls.key), _pem(tls.certificate))


def _pem(path: FilePath | None) -> bytes | None:
    if path is None:
        return None
    require_path(path, "a PEM file")
    with file_errors("read", path, InvalidArgumentError, "INVALID_ARGUMENT"):
        pem = Path(path).read_bytes()
    if b"-----BEGIN " not in pem:
        raise InvalidArgumentError(f"{path} is not a PEM file")
    return pem
