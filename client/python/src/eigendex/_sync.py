"""Runs the asynchronous classes' code with no event loop.

Over a blocking transport a coroutine never suspends, so one step takes it to its end.
"""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from eigendex._operation import AsyncOperation
from eigendex._transport import T

P = ParamSpec("P")


def run(work: Awaitable[T]) -> T:
    try:
        next(work.__await__())
    except StopIteration as finished:
        result: T = finished.value
        return result
    raise TypeError("a blocking call cannot await anything: use AsyncClient")


def blocking(
    method: Callable[Concatenate[Any, P], Awaitable[T]],
) -> Callable[Concatenate[Any, P], T]:
    @wraps(method)
    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return run(method(self._inner, *args, **kwargs))

    return call


class Operation:
    """A re-learn running on a server. It goes on whether or not anyone waits for it."""

    def __init__(self, inner: AsyncOperation) -> None:
        self._inner = inner
        self.id = inner.id

    poll = blocking(AsyncOperation.poll)
    wait = blocking(AsyncOperation.wait)
    cancel = blocking(AsyncOperation.cancel)


def starting(
    method: Callable[Concatenate[Any, P], Awaitable[AsyncOperation]],
) -> Callable[Concatenate[Any, P], Operation]:
    @wraps(method)
    async def start(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> Operation:
        return Operation(await method(self, *args, **kwargs))

    return blocking(start)
