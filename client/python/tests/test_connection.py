"""Retries, deadlines and large replies, against a server that misbehaves on purpose."""

import os
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc
import pytest

import eigendex
from eigendex import Client, Gallery, Tls
from eigendex.v1.entry_pb2 import GetEntryResponse


class Flaky:
    """Is away for the first two tries of each call, and never answers GetGallery."""

    def __init__(self) -> None:
        self.tries: Counter[str] = Counter()

    def service(self, call: Any) -> Any:
        method = call.method.rpartition("/")[2]

        def answer(_: bytes, context: Any) -> bytes:
            self.tries[method] += 1
            if method == "GetGallery":
                ended = threading.Event()
                context.add_callback(ended.set)
                ended.wait(10)
            elif self.tries[method] <= 2:
                context.abort(grpc.StatusCode.UNAVAILABLE, "away")
            return GetEntryResponse(master_png=bytes(5 << 20)).SerializeToString()

        return grpc.unary_unary_rpc_method_handler(answer)


@pytest.fixture
def flaky() -> Iterator[tuple[Gallery, Counter[str]]]:
    handler = Flaky()
    server = grpc.server(ThreadPoolExecutor(2), [handler])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    with Client(f"127.0.0.1:{port}") as client:
        yield client.gallery(), handler.tries
    server.stop(0)


def test_repeats_only_what_is_safe(flaky: tuple[Gallery, Counter[str]]) -> None:
    gallery, tries = flaky
    assert len(gallery.master("id")) == 5 << 20
    with pytest.raises(eigendex.UnavailableError):
        gallery.delete_label("label")
    assert tries == {"GetEntry": 3, "DeleteLabel": 1}


def test_deadline(flaky: tuple[Gallery, Counter[str]]) -> None:
    with pytest.raises(eigendex.DeadlineExceededError):
        flaky[0].with_timeout(0.05).status()


def test_an_untrusted_server_is_refused() -> None:
    tls = Tls(ca="me.crt", certificate="me.crt", key="me.key")
    with (
        Client(os.environ["SECURE_SERVER"], tls=tls) as client,
        pytest.raises(eigendex.UnavailableError),
    ):
        client.galleries()


def test_bad_credentials_are_named_but_not_shown() -> None:
    with pytest.raises(eigendex.InvalidArgumentError, match=r"^an API key must be [\w ]+$"):
        Client(api_key="sec\nret")
    with pytest.raises(eigendex.InvalidArgumentError, match="not a PEM"):
        Client(tls=Tls(ca="photo.jpg"))
