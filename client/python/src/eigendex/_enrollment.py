"""Enrolls pictures on one stream, no further ahead of its results than a fixed window."""

from collections import deque
from collections.abc import AsyncIterable, Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from itertools import islice
from queue import SimpleQueue
from threading import Thread

import grpc

from eigendex._errors import EigendexError, of_call, of_failure
from eigendex._images import Picture, image, is_slow
from eigendex._messages import build, require
from eigendex._transport import Transport, encode
from eigendex.v1.entry_pb2 import (
    Change,
    Enrolled,
    Enrollment,
    EnrollStreamRequest,
    EnrollStreamResponse,
    Labelling,
)
from eigendex.v1.image_pb2 import Image

WINDOW_ITEMS = 8192
WINDOW_BYTES = 32 << 20
READ_AHEAD_ITEMS = 64
READ_AHEAD_BYTES = 1 << 20


@dataclass(frozen=True, eq=False)
class Item:
    """A picture to enroll, with what to record about it."""

    picture: Picture
    label: str | None = None
    _: KW_ONLY
    id: str | None = None
    pose: float | None = None
    metadata: Mapping[str, str] | None = None


@dataclass
class Report:
    """What a bulk enrollment did."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    failures: list[tuple[Item, EigendexError]] = field(default_factory=list)
    labels_taken: int = 0
    """How many pictures were there without a label, and took one."""
    relabels_kept: int = 0
    """How many were relabelled since they had the label given, and stay so."""


Listener = Callable[[Item, Enrolled | EigendexError], object]


def enrollment(item: Item, picture: Image) -> Enrollment:
    metadata = {} if item.metadata is None else item.metadata
    return build(
        Enrollment, image=picture, id=item.id, label=item.label, pose=item.pose, metadata=metadata
    )


def _require_item(item: object) -> None:
    require(item, Item, "an item", "an eigendex.Item")


class _Stream:
    """Sends and receives on other threads, so that neither waits for the other."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._results: SimpleQueue[EnrollStreamResponse | grpc.RpcError | None] = SimpleQueue()
        self._call = transport.stream("EnrollStream", iter(self._requests.get, None))
        Thread(target=self._listen, daemon=True).start()

    def send(self, request: bytes | None) -> None:
        """None ends the requests."""
        self._requests.put(request)

    def has_result(self) -> bool:
        return not self._results.empty()

    async def receive(self) -> EnrollStreamResponse | None:
        """None is the end of the call."""
        get = self._results.get
        result = get() if self.has_result() else await self._transport.offload(get)
        if not isinstance(result, EnrollStreamResponse | None):
            raise of_call(result)
        return result

    def cancel(self) -> None:
        self._call.cancel()
        self.send(None)

    def _listen(self) -> None:
        try:
            for result in self._call:
                self._results.put(result)
        except grpc.RpcError as error:
            self._results.put(error)
        finally:
            self._results.put(None)


class BulkEnroll:
    def __init__(self, transport: Transport, gallery: str, progress: Listener | None) -> None:
        self._transport = transport
        self._gallery = gallery
        self._progress = progress
        self._stream = _Stream(transport)
        # Each item awaits its turn, with the size of its request or the reason it was not sent.
        self._window: deque[tuple[Item, int | EigendexError]] = deque()
        self._bytes = 0
        self._report = Report()

    async def run(self, items: Iterable[Item] | AsyncIterable[Item]) -> Report:
        try:
            # Only a list is read ahead, as a generator may reuse a file or a buffer.
            if isinstance(items, Sequence):
                read = partial(self._encode_some, iter(items))
                while batch := await self._transport.offload(read):
                    for item, request in batch:
                        await self._send(item, request)
            elif isinstance(items, AsyncIterable):
                async for item in items:
                    await self._read_and_send(item)
            else:
                for item in items:
                    await self._read_and_send(item)
            self._stream.send(None)
            while self._window:
                await self._report_next()
            await self._stream.receive()
        finally:
            self._stream.cancel()
        return self._report

    def _encode(self, item: Item) -> bytes | EigendexError:
        try:
            content = enrollment(item, image(item.picture))
            return encode(EnrollStreamRequest(gallery=self._gallery, enrollment=content))
        except EigendexError as error:
            return error

    def _encode_some(self, items: Iterator[Item]) -> list[tuple[Item, bytes | EigendexError]]:
        batch, size = [], 0
        for item in islice(items, READ_AHEAD_ITEMS):
            _require_item(item)
            request = self._encode(item)
            batch.append((item, request))
            size += len(request) if isinstance(request, bytes) else 0
            if size >= READ_AHEAD_BYTES:
                break
        return batch

    async def _read_and_send(self, item: Item) -> None:
        _require_item(item)
        work = partial(self._encode, item)
        await self._send(
            item, await self._transport.offload(work) if is_slow(item.picture) else work()
        )
        await self._transport.take_turns()

    async def _send(self, item: Item, request: bytes | EigendexError) -> None:
        if isinstance(request, EigendexError):
            self._window.append((item, request))
        else:
            self._window.append((item, len(request)))
            self._bytes += len(request)
            self._stream.send(request)
        while self._window and (self._is_full() or self._stream.has_result()):
            await self._report_next()

    def _is_full(self) -> bool:
        return len(self._window) >= WINDOW_ITEMS or self._bytes >= WINDOW_BYTES

    async def _report_next(self) -> None:
        item, sent = self._window.popleft()
        outcome = sent if isinstance(sent, EigendexError) else await self._receive(sent)
        if isinstance(outcome, EigendexError):
            self._report.failures.append((item, outcome))
        elif outcome.change == Change.CHANGE_ADDED:
            self._report.added += 1
        elif outcome.change == Change.CHANGE_REPLACED:
            self._report.replaced += 1
        else:
            self._report.unchanged += 1
        if isinstance(outcome, Enrolled):
            self._report.labels_taken += outcome.labelling == Labelling.LABELLING_TAKEN
            self._report.relabels_kept += outcome.labelling == Labelling.LABELLING_KEPT
        if self._progress:
            self._progress(item, outcome)

    async def _receive(self, request_bytes: int) -> Enrolled | EigendexError:
        result = await self._stream.receive()
        if result is None:
            raise EigendexError("the server left out a result", "INTERNAL")
        self._bytes -= request_bytes
        return of_failure(result.failure) if result.HasField("failure") else result.enrolled
