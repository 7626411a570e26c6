"""These tests run from scripts/test-packages, which provides the pictures and the servers."""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest

from eigendex import Client, Gallery, Item


@pytest.fixture(scope="session")
def client() -> Iterator[Client]:
    with Client(os.environ["PLAIN_SERVER"]) as client:
        yield client


@pytest.fixture
def empty(client: Client) -> Iterator[Gallery]:
    gallery = client.gallery("empty")
    gallery.create(features="pixels", frame=(16, 16))
    yield gallery
    gallery.drop()


@pytest.fixture(scope="session")
def toys(client: Client) -> Iterator[Gallery]:
    gallery = client.gallery("toys")
    gallery.create(features="pixels", frame=(16, 16))
    gallery.enroll_all(Item(file, file.parent.name) for file in Path("photos").glob("*/*0.png"))
    gallery.learn().wait()
    yield gallery
    gallery.drop()
