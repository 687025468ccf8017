"""The simulator's `visible` flags against recorded ones."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from thor_sim_bridge.embedded import EmbeddedController
from thor_sim_bridge.scenes import load_scene


@dataclass
class Agreement:
    """How many objects were visible in both simulators, and in only one. The Floor is left out."""

    both: int = 0
    only_here: int = 0
    only_recorded: int = 0

    @property
    def precision(self) -> float:
        return self.both / max(self.both + self.only_here, 1)

    @property
    def recall(self) -> float:
        return self.both / max(self.both + self.only_recorded, 1)

    def add(self, objects: Iterable[Mapping[str, Any]], recorded_ids: Container[str]) -> None:
        """Count one event's objects against the ids that were visible in the recording."""
        for obj in objects:
            if obj["objectType"] != "Floor":
                here, recorded = obj["visible"], obj["objectId"] in recorded_ids
                self.both += here and recorded
                self.only_here += here and not recorded
                self.only_recorded += recorded and not here


def compare_start_poses(names: Iterable[str], scene_dir: Path) -> Agreement:
    """Look from the start pose of each scene, with the default camera."""
    agreement = Agreement()
    for name in names:
        scene = load_scene(name, scene_dir)
        recorded = {obj["objectId"] for obj in scene.objects if obj["visible"]}
        agreement.add(EmbeddedController(scene).last_event.metadata["objects"], recorded)
    return agreement
