"""One row of a task set."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pyplanner.core.steps import ARGS, Step
from pyplanner.digest import sha256
from pyplanner.goals import Goal
from pyplanner.household.skills import skill_named
from pyplanner.world import Vec3
from pyplanner_app.evaluation.scoring.alfred import AlfredLabel
from pyplanner_app.evaluation.scoring.label import Label
from thor_sim_bridge.scenes import BUILT_IN_ROOMS

ALFRED_RULES = {"placement": "free", "safety": "warn", "substitute": "allow"}


@dataclass(frozen=True)
class Failure:
    """Makes the first `times` steps with this action, on this type if one is given, fail.

    With `at_step`, it is the step with that index, counted from 0, whatever its action.
    """

    action: str
    object: str = ""
    times: int = 1
    message: str = "The action failed."
    at_step: int | None = None

    def strikes(self, step: Step, index: int) -> bool:
        if self.at_step is not None:
            return index == self.at_step
        types = (step.object, step.object_id.partition("|")[0], *step.arguments.get(ARGS, ()))
        return self.action in (skill_named(step.action), step.action) and self.object in (
            "",
            *types,
        )


@dataclass(frozen=True)
class Layout:
    """ALFRED's set-up: a type, position and rotation for each portable object, and the agent."""

    poses: tuple[tuple[str, Vec3, Vec3], ...] = ()
    toggles: tuple[tuple[str, bool], ...] = ()
    dirty_and_empty: bool = False
    position: Vec3 | None = None
    yaw: float = 0.0
    horizon: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Case:
    """A task, where it starts, and how it is judged.

    A planner may see `instruction`, and offline also `observation` and `visible_objects`; nothing
    else. `room` is the built-in room that stands in when `scene` is not available. `setup` is
    conditions to bring about first, or a layout. An `outline` reference leaves out steps such as
    opening doors. `row` is the row as it was read, and `source` its file and line.
    """

    id: str
    instruction: str
    scene: str = ""
    room: str = ""
    difficulty: str = ""
    setup: Goal | Layout = ()
    failure: Failure | None = None
    label: Label | None = None
    expected_objects: tuple[str, ...] = ()
    reference: tuple[Step, ...] = ()
    outline: bool = False
    observation: str = ""
    visible_objects: tuple[str, ...] = ()
    tags: Mapping[str, Any] = field(default_factory=dict)
    row: Mapping[str, Any] = field(default_factory=dict, compare=False)
    source: str = field(default="", compare=False)

    @property
    def task_type(self) -> str:
        return self.label.task_type if isinstance(self.label, AlfredLabel) else ""

    @property
    def built_in_room(self) -> str:
        return self.room if self.room in BUILT_IN_ROOMS else ""

    @property
    def trial(self) -> str:
        """The same for rows that word one task in several ways, and so are not independent."""
        for column, value in self.tags.items():
            if column.lower() == "trial":
                return str(value)
        if "#" not in self.id[1:] and isinstance(self.setup, Layout):
            shared = repr((self.scene, self.label, self.setup))
            return sha256(shared.encode())[:16]
        return self.id.rpartition("#")[0] or self.id

    @property
    def rules(self) -> Mapping[str, str]:
        """The settings that this row runs under unless the user gives others."""
        return ALFRED_RULES if self.task_type else {}

    @property
    def digest(self) -> str:
        """Changes when the row does."""
        text = json.dumps(self.row, sort_keys=True)
        return sha256(text.encode())[:16]

    def draw(self, seed: int) -> int:
        """A random number that depends on the seed and the id alone."""
        key = json.dumps([seed, self.id]).encode()
        return int(sha256(key)[:14], 16)
