"""Every call on a gallery. The blocking form is derived from this one."""

from collections.abc import AsyncIterable, AsyncIterator, Iterable, Mapping
from typing import Unpack

from google.protobuf.message import Message

from eigendex import _backups, _messages, _options
from eigendex._enrollment import BulkEnroll, Item, Listener, Report, enrollment
from eigendex._errors import EigendexError, FilePath, of_failure
from eigendex._images import Picture, load, several_pictures
from eigendex._messages import build, require_callback, several, text
from eigendex._operation import AsyncOperation
from eigendex._options import SearchOptions, Settings
from eigendex._transport import T, Transport
from eigendex.v1 import eigenspace_pb2, entry_pb2, gallery_pb2, operation_pb2, search_pb2
from eigendex.v1.entry_pb2 import Enrolled, Entry
from eigendex.v1.gallery_pb2 import GalleryStatus
from eigendex.v1.image_pb2 import Image
from eigendex.v1.search_pb2 import SearchResult

PAGE_SIZE = 1000


class AsyncGallery:
    """A gallery on a server. Cancelling the task that awaits a call cancels the call."""

    def __init__(self, transport: Transport, name: str, timeout: float | None) -> None:
        self._transport = transport
        self._timeout = _messages.seconds(timeout)
        self.name = text(name, "name")

    def with_timeout(self, seconds: float | None) -> "AsyncGallery":
        """Returns a handle whose calls each have this deadline, or none."""
        return AsyncGallery(self._transport, self.name, seconds)

    async def create(
        self, *, exist_ok: bool = False, **settings: Unpack[Settings]
    ) -> GalleryStatus:
        """Makes the gallery. `exist_ok` accepts one that has the settings given."""
        request = build(
            gallery_pb2.CreateGalleryRequest,
            gallery=self.name,
            settings=_options.settings(settings),
            exist_ok=exist_ok,
        )
        return (await self._call(request, gallery_pb2.CreateGalleryResponse)).status

    async def status(self) -> GalleryStatus:
        """Gives the settings, size, generation and next re-learn."""
        request = build(gallery_pb2.GetGalleryRequest, gallery=self.name)
        return (await self._call(request, gallery_pb2.GetGalleryResponse)).status

    async def drop(self) -> None:
        """Deletes the gallery and all its files."""
        request = build(gallery_pb2.DropGalleryRequest, gallery=self.name)
        await self._call(request, gallery_pb2.DropGalleryResponse)

    async def enroll(
        self,
        picture: Picture,
        label: str | None = None,
        *,
        id: str | None = None,
        pose: float | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> Enrolled:
        """Adds or replaces an entry, which is durable and searchable on return."""
        item = Item(picture, label, id=id, pose=pose, metadata=metadata)
        request = build(
            entry_pb2.EnrollRequest,
            gallery=self.name,
            enrollment=enrollment(item, await load(self._transport, picture)),
        )
        return (await self._call(request, entry_pb2.EnrollResponse)).enrolled

    async def enroll_all(
        self, items: Iterable[Item] | AsyncIterable[Item], progress: Listener | None = None
    ) -> Report:
        """Enrolls any number of pictures in shared commits. A bad picture fails alone.

        `progress` hears of each item once, in order, when it is durable or has failed. If this
        raises, what was reported stays enrolled, and it is safe to enroll everything again.
        """
        require_callback(progress)
        if not isinstance(items, AsyncIterable):
            several(items, "items")
        return await BulkEnroll(self._transport, self.name, progress).run(items)

    async def search(self, picture: Picture, **options: Unpack[SearchOptions]) -> SearchResult:
        """Finds the entries nearest to a picture."""
        return await self._search(options, image=await load(self._transport, picture))

    async def search_by_id(self, id: str, **options: Unpack[SearchOptions]) -> SearchResult:
        """Searches with a stored entry as the query. The entry is among its own matches."""
        return await self._search(options, id=text(id, "id"))

    async def search_many(
        self, pictures: Iterable[Picture], **options: Unpack[SearchOptions]
    ) -> list[SearchResult | EigendexError]:
        """Searches in parallel and in one generation, with an outcome for each query in order."""
        queries: list[Image | EigendexError] = []
        for picture in several_pictures(pictures):
            try:
                queries.append(await load(self._transport, picture))
            except EigendexError as error:
                queries.append(error)
        images = [query for query in queries if isinstance(query, Image)]
        outcomes = iter(await self._search_many(options, images=images))
        return [next(outcomes) if isinstance(query, Image) else query for query in queries]

    async def search_many_by_id(
        self, ids: Iterable[str], **options: Unpack[SearchOptions]
    ) -> list[SearchResult | EigendexError]:
        """Like `search_many`, with stored entries as the queries."""
        return await self._search_many(options, ids=ids)

    async def verify(
        self, picture: Picture, label: str, *, false_accept: float | None = None
    ) -> search_pb2.VerifyResponse:
        """Says whether a picture shows one label, at the gallery's false-accept rate or this."""
        request = build(
            search_pb2.VerifyRequest,
            gallery=self.name,
            image=await load(self._transport, picture),
            label=label,
            false_accept=false_accept,
        )
        return await self._call(request, search_pb2.VerifyResponse)

    async def project(self, picture: Picture) -> eigenspace_pb2.ProjectResponse:
        """Gives a picture's coordinates in the eigenspace."""
        image = await load(self._transport, picture)
        request = build(eigenspace_pb2.ProjectRequest, gallery=self.name, image=image)
        return await self._call(request, eigenspace_pb2.ProjectResponse)

    async def project_by_id(self, id: str) -> eigenspace_pb2.ProjectResponse:
        """Projects an entry's stored picture, which is not cropped again."""
        request = build(eigenspace_pb2.ProjectRequest, gallery=self.name, id=text(id, "id"))
        return await self._call(request, eigenspace_pb2.ProjectResponse)

    async def eigenimages(self, count: int | None = None) -> eigenspace_pb2.GetEigenimagesResponse:
        """Draws the mean and the leading eigenimages."""
        request = build(eigenspace_pb2.GetEigenimagesRequest, gallery=self.name, count=count)
        return await self._call(request, eigenspace_pb2.GetEigenimagesResponse)

    async def reconstruct(
        self, picture: Picture, components: Iterable[int]
    ) -> eigenspace_pb2.ReconstructResponse:
        """Rebuilds a picture from each of these numbers of eigenimages."""
        request = build(
            eigenspace_pb2.ReconstructRequest,
            gallery=self.name,
            image=await load(self._transport, picture),
            components=components,
        )
        return await self._call(request, eigenspace_pb2.ReconstructResponse)

    async def reconstruct_by_id(
        self, id: str, components: Iterable[int]
    ) -> eigenspace_pb2.ReconstructResponse:
        """Rebuilds an entry's stored picture, which is not cropped again."""
        request = build(
            eigenspace_pb2.ReconstructRequest,
            gallery=self.name,
            id=text(id, "id"),
            components=components,
        )
        return await self._call(request, eigenspace_pb2.ReconstructResponse)

    async def get(self, id: str) -> Entry:
        """Fetches one entry."""
        request = build(entry_pb2.GetEntryRequest, gallery=self.name, id=id)
        return (await self._call(request, entry_pb2.GetEntryResponse)).entry

    async def master(self, id: str) -> bytes:
        """Fetches an entry's stored picture, as a PNG file."""
        request = build(entry_pb2.GetEntryRequest, gallery=self.name, id=id, with_master=True)
        return (await self._call(request, entry_pb2.GetEntryResponse)).master_png

    async def entries(self, label: str | None = None) -> AsyncIterator[Entry]:
        """Lists a label's entries, or all, in the order of their ids, fetching pages as needed."""
        token = ""
        while True:
            page = await self.page(label, size=PAGE_SIZE, token=token)
            for entry in page.entries:
                yield entry
            if not (token := page.next_page_token):
                return

    async def page(
        self, label: str | None = None, *, size: int = 100, token: str = ""
    ) -> entry_pb2.ListEntriesResponse:
        """Lists one page. The first has an empty token."""
        request = build(
            entry_pb2.ListEntriesRequest,
            gallery=self.name,
            label=label,
            page_size=size,
            page_token=token,
        )
        return await self._call(request, entry_pb2.ListEntriesResponse)

    async def delete(self, *ids: str) -> list[str]:
        """Deletes entries, and returns the ids of those that existed."""
        request = build(entry_pb2.DeleteEntriesRequest, gallery=self.name, ids=ids)
        return list((await self._call(request, entry_pb2.DeleteEntriesResponse)).deleted_ids)

    async def delete_label(self, label: str) -> int:
        """Deletes every entry of a label, and returns how many there were."""
        request = build(entry_pb2.DeleteLabelRequest, gallery=self.name, label=label)
        return (await self._call(request, entry_pb2.DeleteLabelResponse)).deleted

    async def relabel(self, old: str, new: str) -> int:
        """Moves every entry of one label to another, and returns how many there were."""
        request = build(entry_pb2.RelabelRequest, gallery=self.name, old_label=old, new_label=new)
        return (await self._call(request, entry_pb2.RelabelResponse)).relabelled

    async def relabel_entry(self, id: str, label: str | None) -> Entry:
        """Gives one entry another label, or none."""
        request = build(entry_pb2.RelabelEntryRequest, gallery=self.name, id=id, label=label)
        return (await self._call(request, entry_pb2.RelabelEntryResponse)).entry

    async def reindex(self, **changes: Unpack[Settings]) -> AsyncOperation:
        """Starts to re-learn, keeping the settings that are not given."""
        settings = _options.settings(changes)
        request = build(operation_pb2.ReindexRequest, gallery=self.name, settings=settings)
        return self._follow((await self._call(request, operation_pb2.ReindexResponse)).operation)

    async def learn(self) -> AsyncOperation:
        """Starts to re-learn, unless nothing has changed."""
        request = build(operation_pb2.LearnRequest, gallery=self.name)
        return self._follow((await self._call(request, operation_pb2.LearnResponse)).operation)

    async def purge(self) -> AsyncOperation:
        """Starts to erase what is left of deleted and replaced entries."""
        request = build(operation_pb2.PurgeRequest, gallery=self.name)
        return self._follow((await self._call(request, operation_pb2.PurgeResponse)).operation)

    async def check(self) -> gallery_pb2.CheckResponse:
        """Verifies every checksum, and the entries against their projections and the tree."""
        request = build(gallery_pb2.CheckRequest, gallery=self.name)
        return await self._transport.call(request, gallery_pb2.CheckResponse, timeout=None)

    async def backup(self, path: FilePath) -> None:
        """Saves one moment to a file that only its owner can read, and that appears only whole."""
        await _backups.save(self._transport, self.name, path)

    async def restore(self, path: FilePath, *, replace: bool = False) -> GalleryStatus:
        """Makes this gallery from a backup. Nothing changes until the whole backup is verified."""
        return await _backups.load(self._transport, self.name, path, replace)

    async def _call(self, request: Message, reply: type[T]) -> T:
        return await self._transport.call(request, reply, self._timeout)

    async def _search(
        self, options: SearchOptions, image: Image | None = None, id: str | None = None
    ) -> SearchResult:
        request = build(
            search_pb2.SearchRequest,
            gallery=self.name,
            image=image,
            id=id,
            options=_options.search_options(options),
        )
        return (await self._call(request, search_pb2.SearchResponse)).result

    async def _search_many(
        self, options: SearchOptions, images: Iterable[Image] = (), ids: Iterable[str] = ()
    ) -> list[SearchResult | EigendexError]:
        request = build(
            search_pb2.SearchManyRequest,
            gallery=self.name,
            images=images,
            ids=ids,
            options=_options.search_options(options),
        )
        reply = await self._call(request, search_pb2.SearchManyResponse)
        return [
            of_failure(outcome.failure) if outcome.HasField("failure") else outcome.result
            for outcome in reply.outcomes
        ]

    def _follow(self, started: operation_pb2.Operation) -> AsyncOperation:
        return AsyncOperation(self._transport, self._timeout, started)
