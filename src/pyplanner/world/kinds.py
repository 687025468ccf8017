"""General facts about AI2-THOR's object types, from `data/kinds.yaml`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pyplanner.files import read_yaml
from pyplanner.world.objects import WorldObject


@dataclass(frozen=True)
class Kind:
    """What is true of an object type in any scene.

    `traits` are the `WorldObject` flags that most instances have. `accepts` are the types that
    AI2-THOR lets into it. It `encloses` if its door hides what is inside, and `must_be_open` if
    AI2-THOR refuses to put anything in while it is shut. A `single` receptacle holds one thing, of
    an accepted type, even when the action is forced. `piece` is what slicing it gives.
    """

    name: str
    traits: frozenset[str] = frozenset()
    materials: tuple[str, ...] = ()
    accepts: frozenset[str] = frozenset()
    encloses: bool = False
    must_be_open: bool = False
    single: bool = False
    basin: bool = False
    blade: bool = False
    piece: str = ""
    preposition: str = "on"
    only_in_houses: bool = False

    def example(self, object_id: str) -> WorldObject:
        """A typical object of this kind, in its resting state."""
        flags = dict.fromkeys(self.traits, True)
        return WorldObject(object_id, self.name, salient_materials=self.materials, **flags)  # type: ignore[arg-type]


@cache
def all_kinds() -> dict[str, Kind]:
    """iTHOR's types. `kind` also knows the few that only ProcTHOR's houses have."""
    return {name: known for name, known in _kinds().items() if not known.only_in_houses}


@cache
def _kinds() -> dict[str, Kind]:
    data = read_yaml(Path(__file__).with_name("data") / "kinds.yaml")
    groups = {key: set(names.split()) for key, names in data["groups"].items()}
    traits = {key: set(names.split()) for key, names in data["traits"].items()}
    materials = {key: set(names.split()) for key, names in data["materials"].items()}
    return {
        name: Kind(
            name,
            traits=frozenset(key for key, names in traits.items() if name in names),
            materials=tuple(key for key, names in materials.items() if name in names),
            accepts=frozenset(data["accepts"].get(name, "").split()),
            encloses=name in groups["encloses"],
            must_be_open=name in groups["must_be_open"],
            single=name in groups["single"],
            basin=name in groups["basin"],
            blade=name in groups["blade"],
            piece=data["pieces"].get(name, ""),
            preposition="in" if name in groups["hollow"] else "on",
            only_in_houses=name in groups["in_houses"],
        )
        for name in sorted(groups["fixed"].union(groups["in_houses"], *traits.values()))
    }


def kind(object_type: str) -> Kind:
    """The facts about a type. Nothing is claimed about a type that AI2-THOR does not have."""
    return _kinds().get(object_type) or Kind(object_type)


@cache
def _wholes() -> dict[str, str]:
    return {known.piece: known.name for known in all_kinds().values() if known.piece}


def whole_of(object_type: str) -> str:
    """The type that a piece is cut from (`Apple` for `AppleSliced`), or nothing."""
    return _wholes().get(object_type, "")


@cache
def _restricted() -> frozenset[str]:
    tables = (known.accepts for known in all_kinds().values())
    return frozenset().union(*tables)


def fits(object_type: str, receptacle_type: str, *, free: bool = False) -> bool:
    """Whether AI2-THOR lets one type be put in another; `free` is ALFRED's forced placement."""
    receptacle = kind(receptacle_type)
    if object_type in receptacle.accepts:
        return True
    if receptacle.single:
        return False
    return free or object_type not in _restricted() or receptacle_type not in _kinds()


def words(object_type: str) -> str:
    """A type in plain English: "coffee machine", "apple slice"."""
    if object_type == "Doorway":
        return "door"
    if whole := whole_of(object_type):
        return "cracked egg" if whole == "Egg" else f"{words(whole)} slice"
    parts = re.findall(r"[A-Z]{2,}(?![a-z])|[A-Z]?[^A-Z\s_]+|[A-Z]", object_type)
    return " ".join(part if part.isupper() else part.lower() for part in parts)
