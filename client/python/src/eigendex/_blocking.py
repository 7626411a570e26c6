"""The blocking classes, which run the asynchronous ones' code with no event loop.

Over a blocking transport a coroutine never suspends, so one step takes it to its end.
"""

from collections.abc import Awaitable, Callable, Iterator
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self

from eigendex import _messages
from eigendex._client import DEFAULT_ADDRESS, DEFAULT_TIMEOUT, list_galleries
from eigendex._gallery import AsyncGallery
from eigendex._operation import AsyncOperation
from eigendex._transport import T, Tls, Transport
from eigendex.v1.entry_pb2 import Entry

P = ParamSpec("P")


def _run(work: Awaitable[T]) -> T:
    try:
        next(work.__await__())
    except StopIteration as finished:
        result: T = finished.value
        return result
    raise TypeError("a blocking call cannot await anything: use AsyncClient")


def _blocking(
    method: Callable[Concatenate[Any, P], Awaitable[T]],
) -> Callable[Concatenate[Any, P], T]:
    @wraps(method)
    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return _run(method(self._inner, *args, **kwargs))

    return call


class Operation:
    """A re-learn running on a server. It goes on whether or not anyone waits for it."""

    def __init__(self, inner: AsyncOperation) -> None:
        self._inner = inner
        self.id = inner.id

    poll = _blocking(AsyncOperation.poll)
    wait = _blocking(AsyncOperation.wait)
    cancel = _blocking(AsyncOperation.cancel)


def _starting(
    method: Callable[Concatenate[Any, P], Awaitable[AsyncOperation]],
) -> Callable[Concatenate[Any, P], Operation]:
    @wraps(method)
    async def start(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> Operation:
        return Operation(await method(self, *args, **kwargs))

    return _blocking(start)


class Gallery:
    """A gallery on a server."""

    def __init__(self, inner: AsyncGallery) -> None:
        self._inner = inner
        self.name = inner.name

    def with_timeout(self, seconds: float | None) -> "Gallery":
        """Returns a handle whose calls each have this deadline, or none."""
        return Gallery(self._inner.with_timeout(seconds))

    def entries(self, label: str | None = None) -> Iterator[Entry]:
        """Lists a label's entries, or all, in the order of their ids, fetching pages as needed."""
        entries = self._inner.entries(label)
        while (entry := _run(anext(entries, None))) is not None:
            yield entry

    create = _blocking(AsyncGallery.create)
    status = _blocking(AsyncGallery.status)
    drop = _blocking(AsyncGallery.drop)
    enroll = _blocking(AsyncGallery.enroll)
    enroll_all = _blocking(AsyncGallery.enroll_all)
    search = _blocking(AsyncGallery.search)
    search_by_id = _blocking(AsyncGallery.search_by_id)
    search_many = _blocking(AsyncGallery.search_many)
    search_many_by_id = _blocking(AsyncGallery.search_many_by_id)
    verify = _blocking(AsyncGallery.verify)
    project = _blocking(AsyncGallery.project)
    project_by_id = _blocking(AsyncGallery.project_by_id)
    eigenimages = _blocking(AsyncGallery.eigenimages)
    reconstruct = _blocking(AsyncGallery.reconstruct)
    reconstruct_by_id = _blocking(AsyncGallery.reconstruct_by_id)
    get = _blocking(AsyncGallery.get)
    master = _blocking(AsyncGallery.master)
    page = _blocking(AsyncGallery.page)
    delete = _blocking(AsyncGallery.delete)
    delete_label = _blocking(AsyncGallery.delete_label)
    relabel = _blocking(AsyncGallery.relabel)
    relabel_entry = _blocking(AsyncGallery.relabel_entry)
    check = _blocking(AsyncGallery.check)
    backup = _blocking(AsyncGallery.backup)
    restore = _blocking(AsyncGallery.restore)
    reindex = _starting(AsyncGallery.reindex)
    learn = _starting(AsyncGallery.learn)
    purge = _starting(AsyncGallery.purge)


class Client:
    """A connection to a server, which any number of threads may share. The first call opens it.

    `tls=True` trusts the public authorities, and is the default for a key sent beyond loopback.
    `timeout` is each call's deadline in seconds. Bulk enrollment, check, backup, restore and
    waiting for an operation take as long as they need.
    """

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        *,
        api_key: str | None = None,
        tls: Tls | bool | None = None,
        timeout: float | None = DEFAULT_TIMEOUT,
    ) -> None:
        self._transport = Transport(address, api_key, tls)
        self._timeout = _messages.seconds(timeout)

    def gallery(self, name: str = "default") -> Gallery:
        """Returns a handle without calling the server. The gallery need not exist yet."""
        return Gallery(AsyncGallery(self._transport, name, self._timeout))

    def galleries(self) -> list[str]:
        """Names the galleries that this client may use, in order."""
        return _run(list_galleries(self._transport, self._timeout))

    def close(self) -> None:
        """Cancels the calls under way and disconnects."""
        _run(self._transport.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
