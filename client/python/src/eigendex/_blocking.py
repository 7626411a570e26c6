"""The blocking client. setup.py derives its gallery's calls from those of `AsyncGallery`."""

from collections.abc import Iterator
from typing import Self

from eigendex import _messages
from eigendex._blocking_calls import BlockingCalls
from eigendex._client import DEFAULT_ADDRESS, DEFAULT_TIMEOUT, list_galleries
from eigendex._gallery import AsyncGallery
from eigendex._sync import run
from eigendex._transport import Tls, Transport
from eigendex.v1.entry_pb2 import Entry


class Gallery(BlockingCalls):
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
        while (entry := run(anext(entries, None))) is not None:
            yield entry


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
        return run(list_galleries(self._transport, self._timeout))

    def close(self) -> None:
        """Cancels the calls under way and disconnects."""
        run(self._transport.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
