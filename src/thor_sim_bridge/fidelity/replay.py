"""Replaying recorded runs of real AI2-THOR, action by action."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pyplanner.errors import invalid
from pyplanner.files import parse_json, read_text
from thor_sim_bridge.embedded import EmbeddedController
from thor_sim_bridge.fidelity.visibility import Agreement
from thor_sim_bridge.scenes import load_scene, scene_from_metadata
from thor_sim_bridge.scenes.geometry import vector_of

# Poses are left out: they jitter under physics on every step. Containment is counted from the
# child's side only, since `receptacleObjectIds` repeats it.
_FIELDS = (
    "isPickedUp",
    "isOpen",
    "isToggled",
    "isBroken",
    "isFilledWithLiquid",
    "isDirty",
    "isUsedUp",
    "isCooked",
    "isSliced",
    "temperature",
)
# Where a run does not say, its moves are all multiples of this.
_FINEST_GRID = 0.05

_Objects = Mapping[str, Mapping[str, Any]]


@dataclass
class Replay:
    """The tally over some runs. `differences` has a line for everything that did not match."""

    runs: int = 0
    steps: int = 0
    same_success: int = 0
    same_inventory: int = 0
    changes: int = 0
    same_changes: int = 0
    extra_changes: int = 0
    visibility: Agreement = field(default_factory=Agreement)
    differences: list[str] = field(default_factory=list)


def replay_runs(run_dir: Path, scene_dir: Path) -> Replay:
    """Replay every ``*.json.gz`` in a folder, each from its recorded first state."""
    tally = Replay()
    for path in sorted(run_dir.glob("*.json.gz")):
        run = parse_json(read_text(path), source=str(path))
        try:
            replay(run, scene_dir, tally)
        except (KeyError, TypeError) as error:
            raise invalid(f"{path} is not a recorded run: {error!r}.") from None
    if not tally.runs:
        raise invalid(f"There are no recorded runs in {run_dir}.")
    return tally


def replay(run: Mapping[str, Any], scene_dir: Path, tally: Replay) -> None:
    """Replay one run, and add it to the tally."""
    room = load_scene(run["sceneName"], scene_dir)
    start = scene_from_metadata(
        {**run["initial"], "sceneName": room.name}, map(vector_of, room.reachable)
    )
    grid_size = run["actionBeforeRecording"].get("gridSize", _FINEST_GRID)
    controller = EmbeddedController(
        dataclasses.replace(start, bounds=room.bounds), gridSize=grid_size
    )
    real, ours = _by_id(run["initial"]), _by_id(controller.last_event.metadata)
    tally.runs += 1
    for number, step in enumerate(run["steps"], 1):
        metadata = controller.step(step["action"]).metadata
        real_after = {
            key: {**obj, **step["changedObjects"].get(key, {})} for key, obj in real.items()
        }
        ours_after = _by_id(metadata)
        recorded, made = set(_changes(real, real_after)), set(_changes(ours, ours_after))
        real, ours = real_after, ours_after

        same_success = metadata["lastActionSuccess"] == step["lastActionSuccess"]
        same_inventory = metadata["inventoryObjects"] == step["inventoryObjects"]
        tally.steps += 1
        tally.same_success += same_success
        tally.same_inventory += same_inventory
        tally.changes += len(recorded)
        tally.same_changes += len(recorded & made)
        tally.extra_changes += len(made - recorded)
        tally.visibility.add(metadata["objects"], set(step["visibleObjectIds"]))
        notes = [f"only in AI2-THOR, {change}" for change in sorted(recorded - made)]
        notes += [f"only here, {change}" for change in sorted(made - recorded)]
        if not same_success:
            notes.append(
                f"the success flag differs: {metadata['errorMessage'] or 'succeeded here'}"
            )
        if not same_inventory:
            notes.append("the inventory differs")
        tally.differences += [f"{run['name']} step {number}: {note}" for note in notes]


def _by_id(metadata: Mapping[str, Any]) -> _Objects:
    return {obj["objectId"]: obj for obj in metadata["objects"]}


def _changes(before: _Objects, after: _Objects) -> Iterator[str]:
    for object_id in before.keys() & after.keys():
        old, new = before[object_id], after[object_id]
        yield from (f"{object_id} has {key} {new[key]}" for key in _FIELDS if old[key] != new[key])
        was_in, is_in = (set(obj["parentReceptacles"] or ()) for obj in (old, new))
        yield from (f"{object_id} enters {parent}" for parent in is_in - was_in)
        yield from (f"{object_id} leaves {parent}" for parent in was_in - is_in)
