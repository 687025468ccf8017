"""The sections `poses`, `steps`, `facts` and `state` of domain.yaml. Reading them needs no ROS."""

from __future__ import annotations

import contextlib
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from pyplanner.errors import PlannerError, invalid, suggestion
from pyplanner.files import check_keys, locate
from pyplanner.settings import Setting
from pyplanner_ros.bindings.comparison import Comparison
from pyplanner_ros.bindings.messages import Pose, load_type, scalar
from pyplanner_ros.executor.fact_store import Fact, parse_fact

SECTIONS = ("poses", "steps", "facts", "state")
_MARGIN_S = 10.0
_LARGEST_YAW = 6.3  # A full turn, rounded up.
_ROS_NAME = re.compile(r"(~/|/)?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", re.ASCII)
_STEP_KEYS = ("action", "service", "type", "goal", "request", "fails_if")
_STEP_TIMES = ("timeout_s", "feedback_timeout_s", "settle_s")
_FACT_KEYS = ("fact", "topic", "type", "near", "when", "list", "field", "tolerance_m")
_TOPIC_KEYS = ("max_age_s", "latched")


@dataclass(frozen=True)
class StepBinding:
    """The action or service that runs one kind of step. `fails_if` None means the usual fields."""

    where: str
    step: str
    kind: str
    name: str
    type: str
    goal: Mapping[str, Any]
    fails_if: tuple[Comparison, ...] | None
    timeout_s: float
    feedback_timeout_s: float
    settle_s: float

    def __str__(self) -> str:
        return f"the {self.kind} {self.name}"

    @property
    def longest_s(self) -> float:
        """Its time limit, with room to find the server, cancel the goal and see the effects."""
        return self.timeout_s + self.settle_s + _MARGIN_S

    def load_type(self) -> Any:
        return load_type(self.type, "action" if self.kind == "action" else "srv")

    def blanks(self) -> tuple[Any, Any]:
        """An empty goal or request, and an empty result or response."""
        kind = self.load_type()
        if self.kind == "action":
            return kind.Goal(), kind.Result()
        return kind.Request(), kind.Response()


@dataclass(frozen=True)
class TopicBinding:
    """A topic, and how old its latest message may be."""

    where: str
    name: str
    type: str
    max_age_s: float
    latched: bool
    kind: str = "topic"


@dataclass(frozen=True)
class FactBinding:
    """Facts that one topic decides, by one of `near`, `when` and `listed`.

    A pattern is a fact whose arguments may be `$variables`.
    """

    source: TopicBinding
    patterns: tuple[Fact, ...]
    near: str = ""
    tolerance_m: float = 0.0
    field: str = ""
    when: tuple[Comparison, ...] = ()
    listed: str = ""


@dataclass(frozen=True)
class Bindings:
    """How a domain reaches a robot. `steps` and `poses` are keyed in lower case."""

    poses: Mapping[str, Pose] = field(default_factory=dict)
    steps: Mapping[str, StepBinding] = field(default_factory=dict)
    facts: tuple[FactBinding, ...] = ()
    state: TopicBinding | None = None

    def __bool__(self) -> bool:
        return bool(self.steps or self.facts or self.state)

    def pose_named(self, name: str) -> Pose:
        if name.lower() not in self.poses:
            raise invalid(f"there is no pose named {name!r}.{suggestion(name, self.poses)}")
        return self.poses[name.lower()]


@contextlib.contextmanager
def located(where: str) -> Iterator[None]:
    """Put a place before the message of any error that does not begin with its file."""
    try:
        yield
    except PlannerError as error:
        if error.message.startswith(where.partition(", line ")[0]):
            raise
        raise invalid(f"{where}: {error}") from None


def read_bindings(config: Mapping[Any, Any], path: str, faults: list[str]) -> Bindings:
    """Read the sections. An entry with a fault is left out, and the fault appended to `faults`."""
    sections = {str(key).lower(): value for key, value in config.items()}

    def each(section: str, shape: Any, read: Any) -> list[tuple[str, Any]]:
        entries, found = sections.get(section) or shape(), []
        if not isinstance(entries, shape):
            form = "a list" if shape is list else "lines of 'name: ...'"
            faults.append(f"{locate(config, path, section)}: {section} must be {form}.")
            return []
        named = shape is dict
        for key, entry in entries.items() if named else enumerate(entries):
            where = locate(entries, path, key) if named else locate(entry, path)
            try:
                with located(where):
                    found.append((str(key).lower(), read(entry, path, where, str(key))))
            except PlannerError as error:
                faults.append(error.message)
        return found

    sections["state"] = [sections["state"]] if sections.get("state") else []
    return Bindings(
        dict(each("poses", dict, _pose)),
        dict(each("steps", dict, _step)),
        tuple(binding for _, binding in each("facts", list, _facts)),
        next((binding for _, binding in each("state", list, _state)), None),
    )


def _pose(entry: Any, path: str, where: str, name: str) -> Pose:
    if isinstance(entry, list) and len(entry) in (2, 3):
        entry = dict(zip(("x", "y", "yaw"), entry, strict=False))
    values = check_keys(entry, ("x", "y", "z", "yaw", "frame"), source=_source(entry, path, where))
    if not {"x", "y"} <= values.keys():
        raise invalid(f"the pose {name} needs x and y.")
    frame = str(scalar(values.pop("frame", Pose.frame), "", "frame"))
    pose = Pose(frame=frame, **{key: float(scalar(raw, 0.0, key)) for key, raw in values.items()})
    if abs(pose.yaw) > _LARGEST_YAW:
        raise invalid(
            f"yaw is in radians. For {pose.yaw:g} degrees, write {math.radians(pose.yaw):.3g}."
        )
    return pose


def _step(entry: Any, path: str, where: str, step: str) -> StepBinding:
    values = check_keys(entry, (*_STEP_KEYS, *_STEP_TIMES), source=_source(entry, path, where))
    kind = _one_of(values, "action", "service")
    goal = values.get("goal") or values.get("request") or {}
    if "goal" in values and "request" in values:
        raise invalid("goal and request mean the same. Give one of them.")
    return StepBinding(
        where,
        step,
        kind,
        _ros_name(values, kind),
        _text(values, "type"),
        goal,
        _comparisons(values["fails_if"]) if "fails_if" in values else None,
        _positive(values, "timeout_s", 100.0, endless=False),
        _positive(values, "feedback_timeout_s", math.inf),
        _positive(values, "settle_s", 2.0, endless=False),
    )


def _facts(entry: Any, path: str, where: str, _: str) -> FactBinding:
    values = check_keys(entry, (*_FACT_KEYS, *_TOPIC_KEYS), source=path)
    way = _one_of(values, "near", "when", "list")
    if not (written := _listed(values.get("fact"))):
        raise invalid("'fact' is missing. Write one such as (at robot $place), or a list of them.")
    patterns = tuple(parse_fact(str(text).replace("?", "$")) for text in written)
    source = _topic(values, where)
    if way == "near":
        near, tolerance_m = _text(values, way), _positive(values, "tolerance_m", 0.5, endless=False)
        near = near.replace("?", "$")
        return FactBinding(source, patterns, near, tolerance_m, str(values.get("field") or ""))
    if way == "list":
        return FactBinding(source, patterns, listed=_text(values, way))
    if not (when := _comparisons(values[way])):
        raise invalid("'when' needs a comparison, such as percentage >= 0.9.")
    return FactBinding(source, patterns, when=when)


def _state(entry: Any, path: str, where: str, _: str) -> TopicBinding:
    values = check_keys(entry, ("topic", *_TOPIC_KEYS), source=path)
    return _topic(values | {"type": "pyplanner_msgs/msg/WorldState"}, where)


def _topic(values: Mapping[str, Any], where: str) -> TopicBinding:
    latched = bool(scalar(values.get("latched", False), False, "latched"))
    max_age_s = _positive(values, "max_age_s", 5.0)
    return TopicBinding(
        where, _ros_name(values, "topic"), _text(values, "type"), max_age_s, latched
    )


def _source(entry: object, path: str, where: str) -> str:
    """Only a mapping knows its own lines."""
    return path if hasattr(entry, "lines") else where


def _one_of(values: Mapping[str, Any], *keys: str) -> str:
    if len(given := [key for key in keys if key in values]) != 1:
        raise invalid(f"give exactly one of {', '.join(map(repr, keys))}.")
    return given[0]


def _text(values: Mapping[str, Any], key: str) -> str:
    if values.get(key) in (None, ""):
        raise invalid(f"{key!r} is missing.")
    return str(scalar(values[key], "", key))


def _ros_name(values: Mapping[str, Any], key: str) -> str:
    name = _text(values, key)
    if not _ROS_NAME.fullmatch(name):
        raise invalid(f"{name!r} is not a ROS name. Use letters, digits, underscores and slashes.")
    return name


def _positive(
    values: Mapping[str, Any], key: str, default: float, *, endless: bool = True
) -> float:
    raw = values.get(key)
    if raw is None:
        return default
    if endless and (raw == math.inf or str(raw).lower() == "never"):
        return math.inf
    return float(Setting(key, 0.0, "", minimum=0.001, maximum=1e6).parse(raw))


def _listed(raw: object) -> list[Any]:
    return raw if isinstance(raw, list) else [] if raw is None else [raw]


def _comparisons(raw: object) -> tuple[Comparison, ...]:
    return tuple(map(Comparison.parse, _listed(raw)))
