"""Builds requests, and names any argument that protobuf would refuse obscurely or convert."""

import math
import os
import reprlib
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any, TypeVar

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from eigendex._errors import InvalidArgumentError

M = TypeVar("M", bound=Message)
T = TypeVar("T")


def build(kind: type[M], prefix: str = "", /, **fields: Any) -> M:
    """Makes a message. None leaves a field unset, if it is one that can be."""
    known = kind.DESCRIPTOR.fields_by_name
    values = {}
    for name, value in fields.items():
        if name not in known:
            raise InvalidArgumentError(
                f"there is no option named {name}; the options are {', '.join(known)}"
            )
        if value is not None or not known[name].has_presence:
            values[name] = _field(known[name], value, prefix + name)
    return kind(**values)


def wrong(name: str, expected: str, value: object) -> InvalidArgumentError:
    return InvalidArgumentError(f"{name} must be {expected}, not {reprlib.repr(value)}")


def require(value: object, kind: Any, name: str, expected: str) -> None:
    if not isinstance(value, kind):
        raise wrong(name, expected, value)


def require_path(path: object, name: str) -> None:
    """`open` would take a number for a file descriptor."""
    require(path, str | os.PathLike, name, "a path")


def require_callback(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise wrong("progress", "a function", progress)


def seconds(timeout: float | None) -> float | None:
    return None if timeout is None else _real(timeout, "timeout")


def several(values: Iterable[T], name: str) -> Iterable[T]:
    """Refuses text, which would be taken a letter at a time."""
    if isinstance(values, str | bytes | bytearray | Mapping) or not isinstance(values, Iterable):
        raise wrong(name, "a list", values)
    return values


def parts(value: Any, name: str, *names: str) -> dict[str, Any]:
    """Names the members of a tuple."""
    ordered = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | set)
    members = list(value) if ordered else []
    if len(members) != len(names):
        raise wrong(name, f"({', '.join(names)})", value)
    return dict(zip(names, members, strict=True))


def text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise wrong(name, "a str", value)
    try:
        value.encode()
    except UnicodeEncodeError:
        raise wrong(name, "Unicode text", value) from None
    return value


def _field(field: Any, value: Any, name: str) -> Any:
    if field.message_type and field.message_type.GetOptions().map_entry:
        require(value, Mapping, name, "a dict")
        return {text(k, f"a key of {name}"): text(v, f"{name}[{k!r}]") for k, v in value.items()}
    if isinstance(field.default_value, list):
        return [_value(field, v, f"{name}[{i}]") for i, v in enumerate(several(value, name))]
    return _value(field, value, name)


def _value(field: Any, value: Any, name: str) -> Any:
    match field.type:
        case FieldDescriptor.TYPE_STRING:
            return text(value, name)
        case FieldDescriptor.TYPE_INT32:
            return _integer(value, name)
        case FieldDescriptor.TYPE_DOUBLE:
            return _real(value, name)
        case FieldDescriptor.TYPE_ENUM:
            return _constant(field.enum_type, value, name)
        case FieldDescriptor.TYPE_BOOL:
            require(value, bool, name, "True or False")
    return value


def _integer(value: Any, name: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or abs(int(value)) >= 1 << 31:
        raise wrong(name, "an int of 32 bits", value)
    return int(value)


def _real(value: Any, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or math.isnan(value):
        raise wrong(name, "a number", value)
    return float(value)


def _constant(enum: Any, word: object, name: str) -> int:
    """Spells out a word as its enum's constant: by="label" is BY_LABEL."""
    words = {v.name.partition("_")[2].lower(): v.number for v in enum.values[1:]}
    if isinstance(word, str) and word in words:
        return int(words[word])
    # A reply's settings hold the constants themselves.
    if type(word) is int and word in words.values():
        return word
    raise wrong(name, f"one of {list(words)}", word)
