"""Keyword arguments, and the messages that they stand for."""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict

from google.protobuf.message import Message

from eigendex._errors import InvalidArgumentError
from eigendex.v1 import search_pb2, settings_pb2


class SearchOptions(TypedDict, total=False):
    """What a search returns. With nothing set, it is the ten nearest images, exactly."""

    top: int
    by: Literal["image", "label"]
    where: Mapping[str, str]
    within: float
    recall: float
    index: Literal["auto", "tree", "graph", "scan"]


class Settings(TypedDict, total=False):
    """How a gallery turns pictures into projections.

    `components` is a count, a fraction of the variance, or the VKLT's (rows, columns).
    `frame` is (width, height).
    """

    features: Literal["auto", "pixels", "shape", "lighting"]
    method: Literal["klt", "vklt"]
    components: int | float | tuple[int, int]
    frame: tuple[int, int]
    crop: Literal["none", "object", "face"]
    false_accept: float


def search_options(options: SearchOptions) -> search_pb2.SearchOptions:
    return search_pb2.SearchOptions(**_fields(search_pb2.SearchOptions, options))


def settings(given: Settings) -> settings_pb2.Settings:
    fields = _fields(settings_pb2.Settings, given)
    if "frame" in fields:
        width, height = fields["frame"]
        fields["frame"] = {"width": width, "height": height}
    match fields.get("components"):
        case None:
            pass
        case (rows, columns):
            fields["components"] = {"grid": {"rows": rows, "columns": columns}}
        case float(variance):
            fields["components"] = {"variance": variance}
        case count:
            fields["components"] = {"count": count}
    return settings_pb2.Settings(**fields)


def _fields(message: type[Message], given: Mapping[str, Any]) -> dict[str, Any]:
    """Spells out each word as its enum's constant: by="label" is BY_LABEL."""
    fields = {name: value for name, value in given.items() if value is not None}
    for name, value in fields.items():
        field = message.DESCRIPTOR.fields_by_name.get(name)
        if field is None:
            raise TypeError(f"unexpected keyword argument {name!r}")
        if field.enum_type and isinstance(value, str):
            words = {v.name.partition("_")[2].lower(): v.number for v in field.enum_type.values[1:]}
            if value not in words:
                raise InvalidArgumentError(f"{name} must be one of {list(words)}, not {value!r}")
            fields[name] = words[value]
    return fields
