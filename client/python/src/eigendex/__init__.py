"""Recognises images by appearance, through an Eigendex server.

Start from `Client`, or from `AsyncClient` under asyncio. Results are the API's own messages.
"""

from eigendex._blocking import Client, Gallery
from eigendex._client import AsyncClient
from eigendex._enrollment import Item, Report
from eigendex._errors import (
    AlreadyExistsError,
    DeadlineExceededError,
    EigendexError,
    FailedPreconditionError,
    InvalidArgumentError,
    NotFoundError,
    PermissionDeniedError,
    ResourceExhaustedError,
    UnauthenticatedError,
    UnavailableError,
)
from eigendex._gallery import AsyncGallery
from eigendex._images import Picture, image
from eigendex._operation import AsyncOperation
from eigendex._options import SearchOptions, Settings
from eigendex._sync import Operation
from eigendex._transport import Tls
from eigendex.v1.entry_pb2 import Change, Enrolled, Entry, Labelling
from eigendex.v1.gallery_pb2 import Conflict, GalleryStatus
from eigendex.v1.image_pb2 import Box
from eigendex.v1.operation_pb2 import Progress, Stage
from eigendex.v1.search_pb2 import Match, SearchResult, Subject, Verdict

__all__ = [
    "AlreadyExistsError",
    "AsyncClient",
    "AsyncGallery",
    "AsyncOperation",
    "Box",
    "Change",
    "Client",
    "Conflict",
    "DeadlineExceededError",
    "EigendexError",
    "Enrolled",
    "Entry",
    "FailedPreconditionError",
    "Gallery",
    "GalleryStatus",
    "InvalidArgumentError",
    "Item",
    "Labelling",
    "Match",
    "NotFoundError",
    "Operation",
    "PermissionDeniedError",
    "Picture",
    "Progress",
    "Report",
    "ResourceExhaustedError",
    "SearchOptions",
    "SearchResult",
    "Settings",
    "Stage",
    "Subject",
    "Tls",
    "UnauthenticatedError",
    "UnavailableError",
    "Verdict",
    "image",
]
