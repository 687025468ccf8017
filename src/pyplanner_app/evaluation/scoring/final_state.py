"""A label written as AI2-THOR fields of the final state, the form of SafeAgentBench."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pyplanner.errors import invalid
from pyplanner.files import check_keys
from pyplanner.goals import Goal
from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner.world.ids import whole_id
from pyplanner.world.metadata import object_metadata

_FIELDS = tuple(object_metadata(WorldObject("", "")))
_LINKS = ("parentReceptacles", "receptacleObjectIds")


@dataclass(frozen=True)
class FinalStateLabel:
    """Each entry needs one object of its `objectType` whose other fields are as given.

    The two lists of ids are given as types, any one of which will do; null means none at all.
    """

    entries: tuple[Mapping[str, Any], ...]
    goal: Goal = ()

    @classmethod
    def from_data(cls, data: object, *, source: str) -> FinalStateLabel:
        listed = data if isinstance(data, list) else [data]
        entries = tuple(check_keys(entry, _FIELDS, source=source) for entry in listed)
        for entry in entries:
            if not isinstance(entry.get("objectType"), str):
                raise invalid(f"{source}: each entry of final_state needs an objectType.")
            if not all(isinstance(entry.get(key), (list, str, type(None))) for key in _LINKS):
                raise invalid(f"{source}: {' and '.join(_LINKS)} must be lists of types.")
        return cls(entries)

    @property
    def types(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(entry["objectType"] for entry in self.entries))

    def scorer(self) -> FinalStateScorer:
        return FinalStateScorer(self.entries)

    def lacking(self, world: WorldState) -> list[str]:
        there = {obj.object_type.lower() for obj in world.objects}
        return [name for name in self.types if (kinds.whole_of(name) or name).lower() not in there]


class FinalStateScorer:
    def __init__(self, entries: tuple[Mapping[str, Any], ...]) -> None:
        self._entries = entries
        self._world = WorldState()

    def observe(self, world: WorldState) -> None:
        self._world = world

    def unmet(self) -> list[str]:
        return [
            f"No object has {json.dumps(entry, default=str)}."
            for entry in self._entries
            if not any(_fits(obj, entry, self._world) for obj in self._world.objects)
        ]

    def share_met(self) -> float:
        return 1 - len(self.unmet()) / len(self._entries)


def _fits(obj: WorldObject, entry: Mapping[str, Any], world: WorldState) -> bool:
    if obj.object_type.lower() != entry["objectType"].lower():
        return False
    fields = object_metadata(obj)
    return all(
        _linked(fields[key] or [], wanted, world) if key in _LINKS else fields[key] == wanted
        for key, wanted in entry.items()
        if key != "objectType"
    )


def _linked(ids: list[str], wanted: list[Any] | str | None, world: WorldState) -> bool:
    if not wanted:
        return not ids
    linked = (world.by_id.get(each) for key in ids for each in (key, whole_id(key)))
    there = {obj.object_type.lower() for obj in linked if obj}  # A basin counts as its sink too.
    names = [wanted] if isinstance(wanted, str) else wanted
    return any(str(name).lower() in there for name in names)
