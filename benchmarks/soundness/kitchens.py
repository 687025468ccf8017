"""Small random kitchens, and a run in one as the simulator's own events recorded it."""

from __future__ import annotations

import json
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyplanner.errors import PlannerError
from thor_sim_bridge.scenes.library import load_scene

Snapshot = Mapping[str, Mapping[str, Any]]
"""AI2-THOR's metadata of each object, by id."""

_ATTEMPTS = 50
_COUNTER = ("Toaster", "CoffeeMachine", "Microwave")
# How many of each type a kitchen may have, and where they may start.
_ITEMS = {
    "Apple": ((0, 1, 1, 1, 2, 3), ("CounterTop", "CounterTop", "Fridge", "Bowl", "Sink")),
    "Potato": ((1,), ("CounterTop", "Fridge", "DiningTable")),
    "Tomato": ((0, 1, 1), ("CounterTop", "Fridge", "Bowl", "GarbageCan")),
    "Egg": ((0, 1, 1, 2), ("Fridge", "Fridge", "CounterTop")),
    "Fork": ((1, 2, 3), ("Drawer", "CounterTop", "DiningTable")),
    "Knife": ((1, 2), ("Drawer", "CounterTop")),
    "Mug": ((1,), ("CounterTop", "Sink", "DiningTable")),
    "Pan": ((0, 1, 1), ("CounterTop",)),
    "WineBottle": ((0, 1), ("CounterTop",)),
}
_FLAGS = ("isToggled", "isSliced", "isCooked", "isBroken", "isDirty", "isFilledWithLiquid")


def write_kitchen(folder: Path, name: str, rng: random.Random) -> str:
    """Replace the folder's scene with a new one. If its things do not fit, it is drawn again."""
    for old in folder.iterdir():
        old.unlink()
    for attempt in range(_ATTEMPTS):
        path = folder / f"{name}x{attempt}.yaml"
        path.write_text(json.dumps(_kitchen(rng)), encoding="utf-8")
        try:
            load_scene(path.stem, folder)
        except PlannerError as error:
            problem = error
        else:
            return path.stem
    raise problem


def _kitchen(rng: random.Random) -> dict[str, Any]:
    def unit(name: str, x: float, **more: Any) -> dict[str, Any]:
        return {"type": name, "at": [x, 2.69], "facing": "south", "holds": [], **more}

    bowl: dict[str, Any] = {"type": "Bowl", "holds": []}
    counter = unit("CounterTop", 1.2, y=0.86, size=[2.4, 0.04, 0.62])
    counter["holds"] += [*_COUNTER, bowl]
    furniture = [
        counter,
        *(unit("Drawer", x, y=0.7) for x in (0.6, 1.2, 1.8)[: rng.choice((2, 2, 3))]),
        unit("Sink", 2.8, y=0.7, size=[0.8, 0.2, 0.62]),
        {"type": "Faucet", "at": [2.8, 2.88], "y": 0.9, "facing": "south"},
        {"type": "StoveBurner", "name": "burner", "at": [3.4, 2.6], "y": 0.88},
        {"type": "StoveKnob", "at": [3.4, 2.4], "y": 0.78, "facing": "south", "controls": "burner"},
        unit("Fridge", 4.05),
        {"type": "GarbageCan", "at": [0.3, 1.1], "facing": "east", "holds": []},
        {"type": "LightSwitch", "at": [1.2, 0.02], "y": 1.25, "is": "on"},
        *[{"type": "DiningTable", "at": [3.4, 0.6], "holds": []}] * rng.randrange(2),
    ]
    closed = ["Fridge"] * (rng.random() < 0.2)
    for name, (counts, places) in _ITEMS.items():
        for _ in range(rng.choice(counts)):
            place = rng.choice([place for place in places if place not in closed])
            holders = [one for one in (*furniture, bowl) if one["type"] == place] or [counter]
            state = {"WineBottle": ["full"], "Mug": ["dirty"] * rng.randrange(2)}.get(name, [])
            rng.choice(holders)["holds"].append({"type": name, "is": state})
    agent = {"at": [2.0, 1.5], "facing": "north"}
    return {"version": 1, "type": "kitchen", "size": [4.5, 3], "agent": agent, "objects": furniture}


def of_type(state: Snapshot, *types: str) -> list[str]:
    return [key for key, obj in state.items() if obj["objectType"] in types]


def holders(state: Snapshot, key: str) -> set[str]:
    """What an object is in or on, at any depth. What is in the bin may be on the floor as well."""
    found: set[str] = set()
    parents = state[key]["parentReceptacles"] or ()
    for parent in [one for one in parents if state[one]["objectType"] != "Floor"] or parents:
        found |= {parent, *(holders(state, parent) if state[parent]["pickupable"] else ())}
    return found


def lying_in(state: Snapshot, name: str, place: str) -> list[str]:
    """The objects of one type that are in or on any of another."""
    places = of_type(state, place, f"{place}Basin")
    whole = (key for key in of_type(state, name) if not state[key]["isSliced"])
    return [key for key in whole if holders(state, key).intersection(places)]


@dataclass(frozen=True)
class Run:
    """The state before a task, and after each action of the simulator."""

    states: Sequence[Snapshot]

    @property
    def end(self) -> Snapshot:
        return self.states[-1]

    def ever(self, key: str, flag: str, value: object = True) -> bool:
        return any(key in state and state[key][flag] == value for state in self.states)

    def changed(self) -> list[str]:
        """The objects that were at any time moved, switched or altered. Doors do not count."""
        return [
            key
            for key, first in self.states[0].items()
            if any(
                state[key]["isPickedUp"]
                or holders(state, key) != holders(self.states[0], key)
                or any(state[key][flag] != first[flag] for flag in _FLAGS)
                for state in self.states[1:]
            )
        ]
