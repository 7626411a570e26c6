"""Keyword arguments, and the messages that they stand for."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, Literal, TypedDict

from google.protobuf.message import Message

from eigendex._messages import build, parts
from eigendex.v1 import search_pb2, settings_pb2


class SearchOptions(TypedDict, total=False):
    """What a search returns. With nothing set, it is the ten nearest images, exactly."""

    top: int
    by: Literal["image", "label"]
    where: Mapping[str, str]
    within: float
    recall: float
    index: Literal["auto", "tree", "graph", "scan"]
    false_accept: float
    all: bool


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
    return build(search_pb2.SearchOptions, **_given(search_pb2.SearchOptions, options))


def settings(given: Settings) -> settings_pb2.Settings:
    fields = _given(settings_pb2.Settings, given)
    if "frame" in fields:
        sides = parts(fields["frame"], "frame", "width", "height")
        fields["frame"] = build(settings_pb2.Frame, "frame.", **sides)
    if "components" in fields:
        rule = _rule(fields["components"])
        fields["components"] = build(settings_pb2.Components, "components.", **rule)
    return build(settings_pb2.Settings, **fields)


def _rule(components: object) -> dict[str, object]:
    if isinstance(components, tuple | list):
        sides = parts(components, "components", "rows", "columns")
        return {"grid": build(settings_pb2.Components.Grid, "components.", **sides)}
    is_fraction = isinstance(components, Real) and not isinstance(components, Integral)
    return {"variance" if is_fraction else "count": components}


def _given(message: type[Message], options: Mapping[str, Any]) -> dict[str, Any]:
    """Leaves out the options that are None, but not a misspelt one."""
    known = message.DESCRIPTOR.fields_by_name
    return {k: v for k, v in options.items() if v is not None or k not in known}
