"""The asyncio client."""

from typing import Self

from eigendex import _messages
from eigendex._gallery import AsyncGallery
from eigendex._transport import AsyncioTransport, Tls, Transport
from eigendex.v1.gallery_pb2 import ListGalleriesRequest, ListGalleriesResponse

DEFAULT_ADDRESS = "localhost:7700"
DEFAULT_TIMEOUT = 60.0


class AsyncClient:
    """Like `Client`, for the tasks of one event loop. Make it while that loop runs."""

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        *,
        api_key: str | None = None,
        tls: Tls | bool | None = None,
        timeout: float | None = DEFAULT_TIMEOUT,
    ) -> None:
        self._transport = AsyncioTransport(address, api_key, tls)
        self._timeout = _messages.seconds(timeout)

    def gallery(self, name: str = "default") -> AsyncGallery:
        """Returns a handle without calling the server. The gallery need not exist yet."""
        return AsyncGallery(self._transport, name, self._timeout)

    async def galleries(self) -> list[str]:
        """Names the galleries that this client may use, in order."""
        return await list_galleries(self._transport, self._timeout)

    async def close(self) -> None:
        """Cancels the calls under way and disconnects."""
        await self._transport.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


async def list_galleries(transport: Transport, timeout: float | None) -> list[str]:
    reply = await transport.call(ListGalleriesRequest(), ListGalleriesResponse, timeout)
    return list(reply.galleries)
