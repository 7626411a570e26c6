"""A re-learn, seen from the client."""

from collections.abc import Callable

from google.protobuf.duration_pb2 import Duration

from eigendex._errors import of_failure
from eigendex._messages import require_callback
from eigendex._transport import Transport
from eigendex.v1 import operation_pb2 as pb

PROGRESS_SECONDS = 0.2
LONG_POLL_SECONDS = 10.0


class AsyncOperation:
    """A re-learn running on a server. It goes on whether or not anyone waits for it."""

    def __init__(self, transport: Transport, timeout: float | None, started: pb.Operation) -> None:
        self._transport = transport
        self._timeout = timeout
        self._gallery = started.gallery
        self.id = started.id

    async def poll(self) -> pb.Operation:
        """Returns the operation as it is now."""
        return await self._get(0)

    async def wait(self, progress: Callable[[pb.Progress], object] | None = None) -> int:
        """Waits for the new generation and returns its number, or raises what stopped it."""
        require_callback(progress)
        while True:
            now = await self._get(PROGRESS_SECONDS if progress else LONG_POLL_SECONDS)
            if progress:
                progress(now.progress)
            if now.HasField("failure"):
                raise of_failure(now.failure)
            if now.HasField("generation"):
                return now.generation

    async def cancel(self) -> None:
        """Asks the work to stop. It then fails as CANCELLED, unless it had already switched."""
        request = pb.CancelOperationRequest(gallery=self._gallery, id=self.id)
        await self._transport.call(request, pb.CancelOperationResponse, self._timeout)

    async def _get(self, wait: float) -> pb.Operation:
        duration = Duration()
        duration.FromMilliseconds(round(wait * 1000))
        request = pb.GetOperationRequest(gallery=self._gallery, id=self.id, wait=duration)
        timeout = None if self._timeout is None else self._timeout + wait
        return (await self._transport.call(request, pb.GetOperationResponse, timeout)).operation
