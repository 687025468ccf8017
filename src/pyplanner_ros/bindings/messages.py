"""Filling and reading messages whose type is only known by name. Importing this needs no ROS.

Every value is checked here, since the generated C code aborts the process on one of the wrong type.
"""

from __future__ import annotations

import array
import importlib
import math
import re
import string
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pyplanner.errors import invalid, suggestion
from pyplanner.settings import Setting, Value

_LIST = re.compile(r"sequence<(?P<of>.+?)(, (?P<most>\d+))?>|(?P<each>.+)\[(?P<exactly>\d+)\]")
_INTEGER = re.compile(r"(u?)int(\d+)")
_FLOAT32_MAX = 3.4e38
_POSES = ("PoseStamped", "Pose", "PointStamped", "Point", "Pose2D")


@dataclass(frozen=True)
class Pose:
    """A named place, in metres and radians."""

    x: float
    y: float
    z: float = 0.0
    yaw: float = 0.0
    frame: str = "map"


def load_type(name: str, kind: str) -> Any:
    """The class of `pkg/Name` or `pkg/KIND/Name`, where `kind` is msg, srv or action."""
    parts = name.split("/")
    if len(parts) < 2 or parts[1:-1] not in ([], [kind]) or not all(map(str.isidentifier, parts)):
        raise invalid(f"the type must be written PACKAGE/{kind}/Name, not {name!r}.")
    try:
        module = importlib.import_module(f"{parts[0]}.{kind}")
    except ImportError:
        why = f"{parts[0]} is not installed and sourced, or has no {kind} types"
        raise ModuleNotFoundError(f"the type {name} cannot be loaded: {why}.") from None
    if not isinstance(found := getattr(module, parts[-1], None), type):
        raise invalid(f"there is no type {name}.{suggestion(parts[-1], dir(module))}")
    return found


def substitute(text: str, variables: Mapping[str, str]) -> str:
    """Replace each `$name`. Names may have hyphens, as in PDDL, and any letter case."""
    try:
        return _Template(text).substitute(_Caseless(variables))
    except (KeyError, ValueError):
        known = ", ".join(f"${name}" for name in variables) or "none"
        raise invalid(f"{text!r} names no variable. There are: {known}.") from None


class _Template(string.Template):
    idpattern = r"[a-z_][\w-]*"


class _Caseless(dict[str, str]):
    def __missing__(self, key: str) -> str:
        return {name.lower(): value for name, value in self.items()}[key.lower()]


def scalar(raw: object, like: Value, name: str) -> Value:
    """`raw` as a value of the same type as `like`."""
    if isinstance(raw, (list, Mapping)) or raw is None:
        raise invalid(f"{name} takes a single value.")
    return Setting(name, like, "").parse(raw)


def read(msg: Any, path: str) -> Any:
    """The field at `pose.position.x` or `position[0]`. Raises `IndexError` past a list's end."""
    for name, index in re.findall(r"(\w+)(?:\[(\d+)\])?", path):
        listed = _LIST.fullmatch(_type_of(msg, name))
        msg = getattr(msg, name)
        if index and not listed:
            raise invalid(f"{name} is not a list.")
        msg = msg[int(index)] if index else msg
    return msg.item() if getattr(msg, "shape", None) == () else msg


def _type_of(msg: Any, name: str) -> str:
    fields = msg.get_fields_and_field_types() if hasattr(msg, "get_fields_and_field_types") else {}
    if name not in fields:
        hint = suggestion(name, fields) or f" Its fields: {', '.join(fields) or 'none'}."
        raise invalid(f"{type(msg).__name__} has no field {name!r}.{hint}")
    return str(fields[name])


def summary(msg: Any) -> str:
    """The single values of a message that are set, such as "distance_remaining: 1.2"."""
    values = ((name, getattr(msg, name)) for name in msg.get_fields_and_field_types())
    return ", ".join(
        f"{name}: {value:.3g}" if isinstance(value, float) else f"{name}: {value}"
        for name, value in values
        if value and isinstance(value, (bool, int, float, str))
    )


@dataclass(frozen=True)
class Filler:
    """Sets fields from YAML values. Text in place of a pose or a point is the name of a pose."""

    variables: Mapping[str, str]
    pose_named: Callable[[str], Pose]
    stamp: Any = None

    def fill(self, msg: Any, values: object) -> Any:
        if not isinstance(values, Mapping):
            raise invalid(f"expected the fields of {type(msg).__name__}, not {values!r}.")
        for path, raw in values.items():
            parent, _, name = str(path).rpartition(".")
            holder = read(msg, parent)
            value = self._value(_type_of(holder, name), raw, name)
            if isinstance(default := getattr(holder, name), array.array):
                value = array.array(default.typecode, value)
            setattr(holder, name, value)
        return msg

    def _value(self, kind: str, raw: object, name: str) -> Any:
        if listed := _LIST.fullmatch(kind):
            if not isinstance(raw, list):
                raise invalid(f"{name} takes a list.")
            size = int(listed["exactly"] or listed["most"] or len(raw))
            if len(raw) > size or (listed["exactly"] and len(raw) != size):
                raise invalid(f"{name} has room for {size} values, not {len(raw)}.")
            return [self._value(listed["of"] or listed["each"], item, name) for item in raw]
        if isinstance(raw, str):
            if raw.startswith("?") and raw[1:].lower() in self.variables:
                raise invalid(f"write ${raw[1:]} for the step's argument {raw}.")
            raw = substitute(raw, self.variables)
        if "/" in kind:
            short = kind.rpartition("/")[2]
            if isinstance(raw, str) and short in _POSES:
                return self._pose(load_type(kind, "msg")(), self.pose_named(raw))
            return self.fill(load_type(kind, "msg")(), raw)
        return _primitive(kind, raw, name)

    def _pose(self, msg: Any, pose: Pose) -> Any:
        inner = msg
        if hasattr(msg, "header"):
            msg.header.frame_id, msg.header.stamp = pose.frame, self.stamp or msg.header.stamp
            inner = msg.pose if hasattr(msg, "pose") else msg.point
        if hasattr(inner, "orientation"):
            inner.orientation.z, inner.orientation.w = (
                math.sin(pose.yaw / 2),
                math.cos(pose.yaw / 2),
            )
            inner = inner.position
        inner.x, inner.y = pose.x, pose.y
        setattr(inner, *(("theta", pose.yaw) if hasattr(inner, "theta") else ("z", pose.z)))
        return msg


def _primitive(kind: str, raw: object, name: str) -> Any:
    if kind == "boolean":
        return scalar(raw, False, name)
    if "string" in kind:
        text, most = str(scalar(raw, "", name)), re.search(r"\d+", kind)
        if most and len(text.encode()) > int(most[0]):
            raise invalid(f"{name} has room for {most[0]} bytes of text.")
        return text
    if whole := _INTEGER.fullmatch("uint8" if kind == "octet" else kind):
        span = 2 ** int(whole[2])
        low = 0 if whole[1] else -span // 2
        number = int(Setting(name, 0, "", (), low, low + span - 1).parse(scalar(raw, 0, name)))
        return bytes([number]) if kind == "octet" else number
    limit = _FLOAT32_MAX if kind == "float" else math.inf
    return Setting(name, 0.0, "", (), -limit, limit).parse(scalar(raw, 0.0, name))


def find_position(msg: Any) -> tuple[float, float, str]:
    """x, y and the frame of a pose, a point, an odometry or a transform, however it is wrapped."""
    frame = ""
    while not hasattr(msg, "x"):
        frame = msg.header.frame_id if hasattr(msg, "header") else frame
        inner = ("pose", "position", "point", "transform", "translation")
        if not (name := next((name for name in inner if hasattr(msg, name)), "")):
            raise invalid(f"{type(msg).__name__} holds no position. Name one with 'field'.")
        msg = getattr(msg, name)
    return msg.x, msg.y, frame
