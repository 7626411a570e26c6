"""A picture in memory gives the result of the same picture in a file."""

from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image
import pytest

import eigendex
from eigendex import Gallery, InvalidArgumentError, Picture


def photo() -> PIL.Image.Image:
    return PIL.Image.open("photo.jpg").crop((0, 8, 96, 88))


def variant(mode: str) -> PIL.Image.Image:
    if mode == "I;16":
        return PIL.Image.fromarray(np.asarray(photo().convert("L")).astype(np.uint16) * 257)
    picture = photo().convert(mode)
    if mode.endswith("A"):
        picture.putalpha(PIL.Image.linear_gradient("L").resize(picture.size))
    return picture


def assert_same(toys: Gallery, one: Picture, other: Picture) -> None:
    expected = list(toys.project(other).coordinates)
    assert list(toys.project(one).coordinates) == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA", "P", "1", "I;16"])
def test_every_mode(toys: Gallery, tmp_path: Path, mode: str) -> None:
    picture, file = variant(mode), tmp_path / "picture.png"
    picture.save(file)
    assert_same(toys, picture, file)
    if mode not in ("P", "1"):
        assert_same(toys, np.asarray(picture), file)


def test_an_array_that_is_a_view(toys: Gallery) -> None:
    turned = photo().transpose(PIL.Image.Transpose.ROTATE_90)
    assert_same(toys, np.rot90(np.asarray(photo())), turned)


def test_exif_orientation(toys: Gallery, tmp_path: Path) -> None:
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    photo().transpose(PIL.Image.Transpose.ROTATE_90).save(tmp_path / "turned.png", exif=exif)
    assert_same(toys, PIL.Image.open(tmp_path / "turned.png"), photo())


def test_a_box(toys: Gallery) -> None:
    boxed = eigendex.image(photo(), box=(10, 5, 70, 60))
    assert_same(toys, boxed, photo().crop((10, 5, 80, 65)))


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (np.zeros((32, 32)), "float64"),
        (np.zeros((3, 32, 32), np.uint8), r"\(3, 32, 32\)"),
        (None, "NoneType"),
        ("missing.png", "missing.png: No such file"),
        ("photos", "Is a directory"),
    ],
)
def test_bad_pictures(toys: Gallery, picture: Any, cause: str) -> None:
    with pytest.raises(InvalidArgumentError, match=cause):
        toys.search(picture)


def test_limits(toys: Gallery, tmp_path: Path) -> None:
    with open(tmp_path / "large", "wb") as file:
        file.truncate(65 << 20)
    for picture in (file.name, bytes(97 << 20)):
        with pytest.raises(InvalidArgumentError) as caught:
            toys.search(picture)
        assert caught.value.reason == "LIMIT_EXCEEDED"
