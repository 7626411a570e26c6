"""A wrong argument is refused by name, as the SDK's own error, and changes nothing."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

import eigendex
from eigendex import Gallery, InvalidArgumentError, Item

PHOTO = "photo.jpg"
untyped: Any = eigendex

MISTAKES: list[tuple[Callable[[Any], object], str]] = [
    (lambda _: untyped.image(PHOTO, box=(1.5, 1, 40, 40)), "box.x must be an int"),
    (lambda _: untyped.image(PHOTO, box=np.array([1.0, 1, 40, 40])), "box.x must be an int"),
    (lambda _: untyped.image(PHOTO, box=(1, 1, 40)), "box must be (x, y, width, height)"),
    (lambda _: untyped.image(PHOTO, box="1234"), "box must be (x, y, width, height)"),
    (lambda _: untyped.image(PHOTO, eyes=(1, 2, 3, 4)), "eyes must be (left, right)"),
    (lambda _: untyped.image(PHOTO, eyes=((1, None), (3, 4))), "eyes.left_y must be a number"),
    (lambda g: g.search(PHOTO, where={"shelf": None}), "where['shelf'] must be a str"),
    (lambda g: g.search(PHOTO, where={"shelf": ["1"]}), "where['shelf'] must be a str"),
    (lambda g: g.search(PHOTO, where="shelf=1"), "where must be a dict"),
    (lambda g: g.search(PHOTO, top=True), "top must be an int"),
    (lambda g: g.search(PHOTO, top=1 << 40), "top must be an int"),
    (lambda g: g.search(PHOTO, within=float("nan")), "within must be a number"),
    (lambda g: g.search(PHOTO, by=9), "by must be one of"),
    (lambda g: g.search(PHOTO, wehre=None), "no option named wehre"),
    (lambda g: g.search_by_id(None), "id must be a str"),
    (lambda g: g.search_many(PHOTO), "pictures must be a list"),
    (lambda g: g.search_many(np.zeros((32, 32, 3), np.uint8)), "pictures must be a list"),
    (lambda g: g.search_many_by_id("abc"), "ids must be a list"),
    (lambda g: g.enroll(PHOTO, 7), "label must be a str"),
    (lambda g: g.enroll(PHOTO, metadata={"n": 1}), "metadata['n'] must be a str"),
    (lambda g: g.enroll(PHOTO, pose="90"), "pose must be a number"),
    (lambda g: g.enroll_all("photos"), "items must be a list"),
    (lambda g: g.enroll_all([PHOTO]), "an item must be an eigendex.Item"),
    (lambda g: g.enroll_all([Item(PHOTO)], "boat"), "progress must be a function"),
    (lambda g: g.delete(["a", "b"]), "ids[0] must be a str"),
    (lambda g: g.delete_label(None), "label must be a str"),
    (lambda g: g.delete_label(b"boat"), "label must be a str"),
    (lambda g: g.relabel("boat", "\udce9"), "new_label must be Unicode"),
    (lambda g: list(g.entries(7)), "label must be a str"),
    (lambda g: g.reconstruct(PHOTO, 4), "components must be a list"),
    (lambda g: g.reindex(frame="64"), "frame must be (width, height)"),
    (lambda g: g.reindex(components="40"), "components.count must be an int"),
    (lambda g: g.reindex(components=(1, 2, 3)), "components must be (rows, columns)"),
    (lambda g: g.create(exist_ok="no"), "exist_ok must be True or False"),
    (lambda g: g.restore(PHOTO, replace="no"), "replace must be True or False"),
    (lambda g: g.backup(None), "path must be a path"),
    (lambda g: g.with_timeout("5"), "timeout must be a number"),
    (lambda _: untyped.Client(7700), "address must be a str"),
    (lambda _: untyped.Client(tls="ca.crt"), "tls must be"),
    (lambda _: untyped.Client(api_key=b"secret"), "API key must be"),
    (lambda _: untyped.Client().gallery(None), "name must be a str"),
]


@pytest.mark.parametrize(("call", "message"), MISTAKES)
def test_a_mistake_is_named(toys: Gallery, call: Callable[[Any], object], message: str) -> None:
    before = toys.page()
    with pytest.raises(InvalidArgumentError) as caught:
        call(toys)
    assert message in str(caught.value)
    assert toys.page() == before


def test_numpy_numbers_are_numbers(toys: Gallery) -> None:
    boxed = untyped.image(PHOTO, box=np.array([1, 1, 40, 40]))
    assert boxed == eigendex.image(PHOTO, box=(1, 1, 40, 40))
    options: Any = {"top": np.int64(2), "recall": np.float32(1), "where": None}
    assert len(toys.search(boxed, **options).matches) == 2
