"""The entries of `data/catalogue.yaml`, whose header explains their fields."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pyplanner.files import read_yaml
from pyplanner.household.actions.arguments import Argument
from pyplanner.household.skills import Skill
from pyplanner.stopwatch import loading


@dataclass(frozen=True)
class Action:
    """One AI2-THOR action. Exactly one of `model` and `check` gives its postcondition."""

    name: str
    summary: str
    aliases: tuple[str, ...] = ()
    subject: str = ""
    needs: tuple[str, ...] = ()
    model: str = ""
    check: str = ""
    direction: tuple[int, ...] = ()
    arguments: tuple[Argument, ...] = ()
    either: tuple[tuple[str, ...], ...] = ()
    one_needed: bool = False

    def with_defaults(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments of a step, and AI2-THOR's default for each that it leaves out."""
        return {a.name: a.default for a in self.arguments if a.default is not None} | dict(given)

    def to_dict(self) -> dict[str, Any]:
        """What someone who writes steps needs to know, ready for JSON."""
        return {
            "name": self.name,
            "summary": self.summary,
            "subject": self.subject,
            "needs": list(self.needs),
            "arguments": [argument.to_dict() for argument in self.arguments],
        }


@cache
def catalogue() -> tuple[Action, ...]:
    """Every action, in the order of the data file."""
    return tuple(
        Action(name, **_frozen(raw) | {"arguments": _arguments(raw.get("arguments", {}))})
        for name, raw in _data()["actions"].items()
    )


def lookup(action_name: str) -> Action | None:
    """The action with this name, whatever its case or separators. A skill is not an action."""
    return _by_name().get("".join(filter(str.isalnum, action_name)).lower())


@cache
def skill_arguments(skill: Skill) -> tuple[Argument, ...]:
    return _arguments(_data()["skills"].get(skill.value, {}))


@cache
@loading()
def _data() -> Any:
    return read_yaml(Path(__file__).with_name("data") / "catalogue.yaml")


@cache
def _by_name() -> dict[str, Action]:
    return {name.lower(): a for a in catalogue() for name in (a.name, *a.aliases)}


def _arguments(raw: Mapping[str, Any]) -> tuple[Argument, ...]:
    return tuple(Argument(name, **_frozen(fields)) for name, fields in raw.items())


def _frozen(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _frozen(item) for key, item in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
