"""Which facts a message makes true. No ROS."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pyplanner.errors import PlannerError, invalid
from pyplanner_ros.bindings import messages
from pyplanner_ros.bindings.config import Bindings, FactBinding
from pyplanner_ros.executor.fact_store import Fact, FactStore, parse_fact

_ONE_FACT = re.compile(r"\([^()]*\)")


class Facts(NamedTuple):
    """What one binding says. Any other fact that it covers is false."""

    true: frozenset[Fact]
    unknown: frozenset[Fact]
    problem: str = ""


def covers(binding: FactBinding, bindings: Bindings, fact: Fact) -> bool:
    """Whether a binding decides a fact. It cannot for a place that has no pose."""
    matches = (_match(pattern, fact) for pattern in binding.patterns)
    return any(found is not None and _has_pose(binding, bindings, found) for found in matches)


def groundings(pattern: Fact, store: FactStore) -> Iterator[tuple[Fact, dict[str, str]]]:
    """Each fact that fits a pattern, with the values of its variables."""
    terms = zip(pattern[1:], store.model.predicates[pattern[0]], strict=True)
    ranges = [store.objects_of(p.type) if t.startswith("$") else [t] for t, p in terms]
    for arguments in itertools.product(*ranges):
        if (variables := _match(pattern, fact := (pattern[0], *arguments))) is not None:
            yield fact, variables


def decide(binding: FactBinding, bindings: Bindings, store: FactStore, msg: Any) -> Facts:
    """Without a message, and with one that cannot be read, all that it covers is unknown."""
    problem = ""
    if msg is not None:
        try:
            return read_facts(binding, bindings, store, msg)
        except PlannerError as error:
            problem = error.message
        except IndexError:
            problem = "a list in its message is shorter than the index that is read."
    unknown = frozenset(fact for fact, _ in _covered(binding, bindings, store))
    return Facts(frozenset(), unknown, problem)


def read_facts(binding: FactBinding, bindings: Bindings, store: FactStore, msg: Any) -> Facts:
    """Raises `INVALID_REQUEST` if the message does not fit the binding."""
    return (_listed if binding.listed else _tested)(binding, bindings, store, msg)


def _match(pattern: Fact, fact: Fact) -> dict[str, str] | None:
    variables: dict[str, str] = {}
    if len(pattern) != len(fact):
        return None
    for term, name in zip(pattern, fact, strict=True):
        if (variables.setdefault(term[1:], name) if term.startswith("$") else term) != name:
            return None
    return variables


def _has_pose(binding: FactBinding, bindings: Bindings, variables: dict[str, str]) -> bool:
    return (
        not binding.near or messages.substitute(binding.near, variables).lower() in bindings.poses
    )


def _covered(
    binding: FactBinding, bindings: Bindings, store: FactStore
) -> Iterator[tuple[Fact, dict[str, str]]]:
    for pattern in binding.patterns:
        for fact, variables in groundings(pattern, store):
            if _has_pose(binding, bindings, variables):
                yield fact, variables


def _tested(binding: FactBinding, bindings: Bindings, store: FactStore, msg: Any) -> Facts:
    def holds(variables: dict[str, str]) -> bool | None:
        if not binding.near:
            values = [test.holds(msg, variables) for test in binding.when]
            return False if False in values else None if None in values else True
        pose = bindings.pose_named(messages.substitute(binding.near, variables))
        x, y, frame = messages.find_position(messages.read(msg, binding.field))
        frame = frame or (msg.header.frame_id if hasattr(msg, "header") else "")
        if frame.lstrip("/") not in ("", pose.frame.lstrip("/")):
            raise invalid(f"it is in the frame {frame}, and the poses are in {pose.frame}.")
        distance = math.hypot(x - pose.x, y - pose.y)
        return None if math.isnan(distance) else distance <= binding.tolerance_m

    values = {fact: holds(variables) for fact, variables in _covered(binding, bindings, store)}
    true, unknown = (frozenset(f for f, v in values.items() if v is it) for it in (True, None))
    return Facts(true, unknown)


def _listed(binding: FactBinding, bindings: Bindings, store: FactStore, msg: Any) -> Facts:
    """A fact that does not fit the domain is left out. Text that is not facts spoils them all."""
    value = messages.read(msg, binding.listed)
    if not isinstance(value, (str, list)) or not all(isinstance(item, str) for item in value):
        raise invalid(f"{binding.listed} must be a string or a list of strings.")
    true, problem = set(), ""
    for text in filter(str.strip, [value] if isinstance(value, str) else value):
        several = _ONE_FACT.findall(text) if not _ONE_FACT.sub("", text).strip(" ,\r\n\t") else []
        for fact in map(parse_fact, several or [text]):
            try:
                true.add(store.resolve(fact, store.state()))
            except PlannerError as error:
                problem = error.message
    return Facts(frozenset(f for f in true if covers(binding, bindings, f)), frozenset(), problem)
