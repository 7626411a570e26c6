"""Turns pictures as Python programs hold them into the API's images."""

import io
import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from eigendex._errors import FilePath, InvalidArgumentError, file_errors, require_within
from eigendex._messages import build, parts, several
from eigendex._transport import Transport
from eigendex.v1.image_pb2 import Box, Eyes, Image, Pixels

if TYPE_CHECKING:
    import numpy.typing
    import PIL.Image

MAX_FILE_BYTES = 64 << 20
_PAM_TYPES = {1: "GRAYSCALE", 2: "GRAYSCALE_ALPHA", 3: "RGB", 4: "RGB_ALPHA"}

Picture: TypeAlias = Union[
    FilePath, bytes, bytearray, memoryview, "numpy.typing.NDArray[Any]", "PIL.Image.Image", Image
]
"""A path, a file's bytes, a NumPy array, a PIL image, or what `image` returns."""


def image(
    picture: Picture,
    *,
    box: Box | tuple[int, int, int, int] | None = None,
    eyes: tuple[tuple[float, float], tuple[float, float]] | None = None,
) -> Image:
    """Reads a picture, and says where its subject is.

    `box` is a result's box, or (x, y, width, height) in whole pixels.
    `eyes` is (x, y) of each, the viewer's left first.
    """
    if box is not None and eyes is not None:
        raise InvalidArgumentError("give a box or eyes, not both")
    result = _convert(picture)
    if isinstance(box, Box):
        result.box.CopyFrom(box)
    elif box is not None:
        result.box.CopyFrom(build(Box, "box.", **parts(box, "box", "x", "y", "width", "height")))
    if eyes is not None:
        pair = parts(eyes, "eyes", "left", "right")
        left = parts(pair["left"], "the left eye", "left_x", "left_y")
        right = parts(pair["right"], "the right eye", "right_x", "right_y")
        result.eyes.CopyFrom(build(Eyes, "eyes.", **left, **right))
    return result


async def load(transport: Transport, picture: Picture) -> Image:
    """Like `image`, but keeps reading and decoding off the event loop."""
    return await transport.offload(lambda: image(picture)) if is_slow(picture) else image(picture)


def several_pictures(pictures: Iterable[Picture]) -> Iterable[Picture]:
    """Refuses the array of one picture, whose rows would each be taken for another."""
    if _is_a(pictures, "numpy", "ndarray"):
        shape: Any = getattr(pictures, "shape", ())
        if len(shape) < 3 or (len(shape) == 3 and shape[2] in _PAM_TYPES):
            raise InvalidArgumentError(f"pictures must be a list, not one array shaped {shape}")
    return several(pictures, "pictures")


def is_slow(picture: Picture) -> bool:
    return isinstance(picture, str | os.PathLike) or _is_a(picture, "PIL.Image", "Image")


def _is_a(value: object, module: str, kind: str) -> bool:
    """Whoever holds a module's object has imported it, so the SDK need not."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], kind))


def _convert(picture: Any) -> Image:
    if isinstance(picture, bytes | bytearray | memoryview):
        return Image(file=bytes(picture))
    if isinstance(picture, str | os.PathLike):
        return Image(file=_read(picture))
    if isinstance(picture, Image):
        return Image.FromString(picture.SerializeToString())
    if _is_a(picture, "numpy", "ndarray"):
        return _of_array(picture)
    if _is_a(picture, "PIL.Image", "Image"):
        return _of_pil(picture)
    raise InvalidArgumentError(
        f"a picture is a path, bytes, a NumPy array or a PIL image, not {type(picture).__name__}"
    )


def _read(path: FilePath) -> bytes:
    with (
        file_errors("read", path, InvalidArgumentError, "UNREADABLE_IMAGE"),
        open(path, "rb") as file,
    ):
        size = os.fstat(file.fileno()).st_size
        require_within(size, MAX_FILE_BYTES, "bytes in an image")
        # A pipe has no size.
        return file.read(size or MAX_FILE_BYTES + 1)


def _of_array(array: "numpy.typing.NDArray[Any]") -> Image:
    if array.dtype.kind != "u" or array.itemsize > 2:
        raise InvalidArgumentError(
            f"an array must be uint8 or uint16, as {array.dtype} does not say what white is"
        )
    channels = array.shape[2] if array.ndim == 3 else 1
    if array.ndim not in (2, 3) or channels not in _PAM_TYPES:
        raise InvalidArgumentError(
            f"an array must be (height, width) or (height, width, 1 to 4), not {array.shape}"
        )
    samples = array.astype(f">u{array.itemsize}", copy=False).tobytes()
    return _of_samples(array.shape[1], array.shape[0], channels, samples, 256**array.itemsize - 1)


def _of_pil(picture: "PIL.Image.Image") -> Image:
    from PIL import ImageOps

    # PIL decodes an opened file only now.
    try:
        picture = ImageOps.exif_transpose(picture)
    except OSError as error:
        raise InvalidArgumentError(str(error), "UNREADABLE_IMAGE") from error
    if picture.mode.startswith(("I", "F")):
        # PIL would clip these to 8 bits, where the server scales them.
        file = io.BytesIO()
        picture.save(file, "TIFF", compression="raw")
        return Image(file=file.getvalue())
    mode = "L" if picture.mode in ("1", "L") else "RGB"
    if picture.has_transparency_data:
        mode = "RGBA"
    return _of_samples(*picture.size, len(mode), picture.convert(mode).tobytes(), 255)


def _of_samples(width: int, height: int, channels: int, samples: bytes, white: int) -> Image:
    if channels in (1, 3) and white == 255:
        return Image(pixels=Pixels(width=width, height=height, channels=channels, samples=samples))
    # As a PAM file, alpha and depth get the same treatment as in any other file.
    header = (
        f"P7\nWIDTH {width}\nHEIGHT {height}\nDEPTH {channels}\nMAXVAL {white}\n"
        f"TUPLTYPE {_PAM_TYPES[channels]}\nENDHDR\n"
    )
    return Image(file=header.encode() + samples)
