"""Streams a gallery's backups from and to a server."""

import os
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import grpc

from eigendex._errors import EigendexError, FilePath, file_errors, of_call
from eigendex._messages import build, require_path
from eigendex._transport import Transport, encode
from eigendex.v1.gallery_pb2 import BackupRequest, GalleryStatus, RestoreRequest, RestoreResponse

CHUNK_BYTES = 256 << 10


async def save(transport: Transport, gallery: str, path: FilePath) -> None:
    require_path(path, "path")
    with file_errors("write", path, EigendexError, "STORAGE_FAILURE"):
        # A temporary file is readable by its owner only.
        descriptor, unfinished = tempfile.mkstemp(".partial", ".backup", Path(path).parent)
        call = transport.stream("Backup", encode(BackupRequest(gallery=gallery)))
        try:
            with open(descriptor, "wb") as file:
                while chunk := await transport.offload(lambda: next(call, None)):
                    await transport.offload(partial(file.write, chunk.data))
                file.flush()
                await transport.offload(partial(os.fsync, descriptor))
            os.replace(unfinished, path)
        except grpc.RpcError as error:
            raise of_call(error) from None
        finally:
            call.cancel()
            Path(unfinished).unlink(missing_ok=True)


async def load(transport: Transport, gallery: str, path: FilePath, replace: bool) -> GalleryStatus:
    require_path(path, "path")
    first = encode(build(RestoreRequest, gallery=gallery, replace=replace))
    # gRPC would swallow an error in reading. The server refuses a backup that it cuts short.
    unread: list[OSError] = []

    def requests() -> Iterator[bytes]:
        yield first
        try:
            while data := file.read(CHUNK_BYTES):
                yield encode(RestoreRequest(data=data))
        except OSError as error:
            unread.append(error)

    with file_errors("read", path, EigendexError, "STORAGE_FAILURE"), open(path, "rb") as file:
        call = transport.stream("Restore", requests())
        try:
            replies: list[RestoreResponse] = await transport.offload(lambda: list(call))
        except grpc.RpcError as error:
            raise (unread[0] if unread else of_call(error)) from None
        finally:
            call.cancel()
    return replies[0].status
