"""Prints the best of three runs: enrolling the small pictures by path, and searching by bytes."""

import asyncio
import inspect
import os
from pathlib import Path
from time import perf_counter
from typing import Any

from eigendex import AsyncClient, AsyncGallery, Client, Gallery, Item

FILES = list(Path("small").iterdir())
SEARCHES = 1000


async def done(call: Any) -> Any:
    return await call if inspect.iscoroutine(call) else call


async def measure(name: str, gallery: Gallery | AsyncGallery) -> None:
    query = FILES[0].read_bytes()
    enroll, search = [], []
    for _ in range(3):
        await done(gallery.create(features="pixels", frame=(16, 16)))
        start = perf_counter()
        report = await done(gallery.enroll_all([Item(file) for file in FILES]))
        enroll.append((perf_counter() - start) * 1e6 / report.added)
        await done((await done(gallery.reindex(components=8))).wait())
        start = perf_counter()
        for _ in range(SEARCHES):
            await done(gallery.search(query, top=10))
        search.append((perf_counter() - start) * 1e6 / SEARCHES)
        await done(gallery.drop())
    print(f"{name}: enroll {min(enroll):.0f} µs, search {min(search):.0f} µs")


async def main() -> None:
    with Client(os.environ["PLAIN_SERVER"]) as blocking:
        await measure("Python", blocking.gallery("speed"))
    async with AsyncClient(os.environ["PLAIN_SERVER"]) as client:
        await measure("Python with asyncio", client.gallery("speed"))


asyncio.run(main())
