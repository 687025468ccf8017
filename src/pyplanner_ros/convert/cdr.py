"""Plain stand-ins for messages, which read and write the same bytes in a fraction of the time.

rclpy makes each nested part of a message several times over, and sets each field through a checked
property. For a state update that costs more than sending it. The layout here is taken from the
message's own definition, and any node can publish or read the topic in the usual way.
"""

from __future__ import annotations

import functools
import importlib
import itertools
import operator
import re
import struct
from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from rclpy.serialization import deserialize_message

HEADER = b"\x00\x01\x00\x00"

_NUMBERS = {"boolean": "?", "uint8": "B", "uint16": "H", "int32": "i", "uint32": "I"}
_NUMBERS |= {"uint64": "Q", "double": "d"}
_MANY = re.compile(r"sequence<(.+)>|(.+)\[(\d+)\]")
_COUNT = struct.Struct("<I")

_Read = Callable[[bytes, int], tuple[Any, int]]
_Write = Callable[[Any, bytearray], None]


class Plain:
    """Has a message's fields and defaults, and checks nothing. Its lists are read as tuples."""

    _parts: ClassVar[dict[str, type[Plain]]]
    _readers: ClassVar[list[tuple[Any, _Read]]]
    _writers: ClassVar[list[tuple[Callable[[Any], Any], _Write]]]

    def __init__(self, **fields: Any) -> None:
        self.__dict__ = fields
        for name, kind in self._parts.items():
            if name not in fields:
                fields[name] = kind()

    @classmethod
    def read(cls, data: bytes, at: int) -> tuple[Any, int]:
        """The message that starts `at` an offset of bytes without their header, and its end."""
        msg = cls.__new__(cls)
        fields = msg.__dict__
        for name, read in cls._readers:
            value, at = read(data, at)
            if type(name) is str:
                fields[name] = value
            else:
                fields.update(zip(name, value, strict=True))
        return msg, at

    @classmethod
    def write(cls, msg: Any, data: bytearray) -> None:
        """Append a message, plain or not, to bytes without their header."""
        for get, write in cls._writers:
            write(get(msg), data)


@functools.cache
def plain(kind: Any) -> Any:
    """The stand-in for a message class that holds no list of numbers."""
    types, blank = kind.get_fields_and_field_types(), kind()
    parts = {name: _nested(text) for name, text in types.items() if re.fullmatch(r"\w+/\w+", text)}
    defaults = {name: getattr(blank, name) for name in types if name not in parts}
    members = {name: tuple(v) if isinstance(v, list) else v for name, v in defaults.items()}
    runs = list(_runs(types))
    members |= {
        "_parts": parts,
        "_readers": [(names if names[1:] else names[0], read) for names, read, _ in runs],
        "_writers": [(operator.attrgetter(*names), write) for names, _, write in runs],
    }
    return type(kind.__name__, (Plain,), members)


def encode(msg: Plain) -> bytes:
    """For `Publisher.publish`."""
    data = bytearray()
    msg.write(msg, data)
    return HEADER + data


def is_little_endian(data: bytes) -> bool:
    """Some middlewares note trailing padding in the rest of the header."""
    return data.startswith(HEADER[:2])


def decode(data: bytes, kind: Any) -> Any:
    """Read what a raw subscription gives."""
    if not is_little_endian(data):
        return deserialize_message(data, kind)
    return plain(kind).read(data[len(HEADER) :], 0)[0]


def subscribe(
    node: Any, kind: Any, topic: str, callback: Callable[[Any], object], profile: Any
) -> None:
    """As `create_subscription`, for a callback that takes plain messages."""

    def take(data: bytes) -> None:
        try:
            msg = decode(data, kind)
        except struct.error:
            why = f"A message on {topic} is not a {kind.__name__} as this node knows it."
            node.get_logger().error(why, throttle_duration_sec=10.0)
        else:
            callback(msg)

    node.create_subscription(kind, topic, take, profile, raw=True)


def _runs(types: dict[str, str]) -> Iterator[tuple[tuple[str, ...], _Read, _Write]]:
    """Each field, except that numbers in a row are read and written as one."""
    for numeric, group in itertools.groupby(types, lambda name: types[name] in _NUMBERS):
        names = tuple(group)
        if numeric:
            yield names, *_numbers([_NUMBERS[types[name]] for name in names])
        else:
            yield from (((name,), *_field(types[name])) for name in names)


def _field(text: str) -> tuple[_Read, _Write]:
    if many := _MANY.fullmatch(text):
        return _list(*_field(many[1] or many[2]), length=int(many[3] or 0))
    return (
        (_read_text, _write_text) if text == "string" else (_nested(text).read, _nested(text).write)
    )


def _nested(text: str) -> Any:
    package, name = text.split("/")
    return plain(getattr(importlib.import_module(f"{package}.msg"), name))


def _numbers(codes: list[str]) -> tuple[_Read, _Write]:
    """CDR aligns a number to its own size, so a row of them has a layout for each start."""
    layouts, several = [], len(codes) > 1
    for start in range(8):
        layout = "<"
        for code in codes:
            layout += f"{-(start + struct.calcsize(layout)) % struct.calcsize(code)}x{code}"
        layouts.append(struct.Struct(layout))

    def read(data: bytes, at: int) -> tuple[Any, int]:
        layout = layouts[at % 8]
        values = layout.unpack_from(data, at)
        return values if several else values[0], at + layout.size

    def write(values: Any, data: bytearray) -> None:
        layout = layouts[len(data) % 8]
        data += layout.pack(*values) if several else layout.pack(values)

    return read, write


def _read_count(data: bytes, at: int) -> tuple[int, int]:
    at += -at % 4
    return _COUNT.unpack_from(data, at)[0], at + 4


def _write_count(count: int, data: bytearray) -> None:
    data += bytes(-len(data) % 4) + _COUNT.pack(count)


def _read_text(data: bytes, at: int) -> tuple[str, int]:
    size, at = _read_count(data, at)
    return data[at : at + size - 1].decode(errors="replace"), at + size


def _write_text(text: str, data: bytearray) -> None:
    encoded = text.partition("\0")[0].encode(errors="replace")
    _write_count(len(encoded) + 1, data)
    data += encoded + b"\0"


def _list(read_one: _Read, write_one: _Write, *, length: int) -> tuple[_Read, _Write]:
    """One of a fixed `length` has no count before it."""

    def read(data: bytes, at: int) -> tuple[Any, int]:
        count, at = (length, at) if length else _read_count(data, at)
        items = []
        for _ in range(count):
            item, at = read_one(data, at)
            items.append(item)
        return tuple(items), at

    def write(items: Any, data: bytearray) -> None:
        if not length:
            _write_count(len(items), data)
        for item in items:
            write_one(item, data)

    return read, write
