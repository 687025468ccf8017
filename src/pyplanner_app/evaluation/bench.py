"""A system under test: sets each row up, injects its failure, and lets the scorer watch."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

from pyplanner.core.protocols import SimulatedRobot, StepReport
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import TaskResult
from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.world import WorldState, kinds, to_metadata
from pyplanner_app.evaluation.provenance import digest
from pyplanner_app.evaluation.scene_setup import Stagehand
from pyplanner_app.evaluation.settings import RowSettings
from pyplanner_app.evaluation.tasks import Case, Failure
from pyplanner_app.local import LocalSystem
from thor_sim_bridge import SimRobot
from thor_sim_bridge.settings import RobotSettings

SETUP_FAULTS = (ErrorCode.UNKNOWN_SCENE, ErrorCode.INVALID_REQUEST)
"""What `Bench.stage` raises when the fault is the row's, and other rows may still run."""
_OUTAGES = (
    ErrorCode.MODEL_UNREACHABLE,
    ErrorCode.MODEL_NOT_FOUND,
    ErrorCode.MODEL_BAD_KEY,
    ErrorCode.MODEL_RATE_LIMIT,
    ErrorCode.SIMULATOR_START,
    ErrorCode.CANCELED,
    ErrorCode.SHUTDOWN,
)


def raise_outage(result: TaskResult) -> None:
    """Raise if a server or simulator is away. That says nothing of a method, so it is no score."""
    if result.error_code in _OUTAGES:
        raise PlannerError(result.error_code, result.message)


@dataclass
class Watch:
    """Fails a robot's steps on request, and keeps the true state after each."""

    failure: Failure | None = None
    injected: int = 0
    trace: list[tuple[Step, WorldState]] = field(default_factory=list)

    def execute(
        self, robot: SimulatedRobot, step: Step, run: Callable[[], StepReport], deadline: Deadline
    ) -> StepReport:
        failure = self.failure
        if failure and self.injected < failure.times and failure.strikes(step, len(self.trace)):
            self.injected += 1
            report = StepReport(robot.observe(deadline), ErrorCode.STEP_FAILED, failure.message)
        else:
            report = run()
        self.trace.append((step, robot.truth()))
        return report


class Watched(SimulatedRobot, Protocol):
    watch: Watch


class _WatchedRobot(SimRobot):
    def __init__(self, settings: RobotSettings) -> None:
        super().__init__(settings)
        self.watch = Watch()

    def execute(self, step: Step, *, task_id: str, deadline: Deadline) -> StepReport:
        run = partial(super().execute, step, task_id=task_id, deadline=deadline)
        return self.watch.execute(self, step, run, deadline)


@dataclass(frozen=True)
class Trial:
    """One request run from a row's start.

    `trace` pairs each step that reached the robot with the true state after it. `unmet` is what
    the label lacks at the end, and `share_met` how much of it holds; both None without a label.
    """

    result: TaskResult
    trace: tuple[tuple[Step, WorldState], ...]
    injected: int
    unmet: list[str] | None
    met_at_start: bool
    share_met: float | None = None


class Bench:
    """Runs rows one after another. `values` are flat settings, which override a row's own rules."""

    def __init__(self, values: Mapping[str, Any], api_key: str = "") -> None:
        self.values = {name: value for name, value in values.items() if value is not None}
        self.api_key = api_key
        self.stop = Deadline(math.inf)
        """Cancel it to end the present episode."""
        self.scene_digests: dict[str, str] = {}
        self._reference_lengths: dict[object, int] = {}
        self._rows, self._settings = RowSettings.pick(values), RobotSettings.pick(values)
        self._open: tuple[dict[str, Any], Watched, LocalSystem] | None = None

    def __enter__(self) -> Bench:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._open:
            _, robot, system = self._open
            self._open = None
            system.close()
            robot.close()

    def values_for(self, case: Case) -> dict[str, Any]:
        return {**case.rules, **self.values}

    def robot(self, case: Case) -> SimRobot:
        """The household's robot."""
        return self.system(case).robot

    def backend(self, case: Case) -> str:
        return self._system(case)[0].backend

    def system(self, case: Case) -> LocalSystem:
        return self._system(case)[1]

    def _system(self, case: Case) -> tuple[Watched, LocalSystem]:
        values = self.values_for(case)
        if self._open is None or self._open[0] != values:
            self.close()
            robot = self._new_robot(values)
            self._open = values, robot, LocalSystem(values, api_key=self.api_key, robot=robot)
        return self._open[1:]

    def _new_robot(self, values: Mapping[str, Any]) -> Watched:
        return _WatchedRobot(RobotSettings.pick(values))

    def _seed(self, case: Case, repeat: int) -> int:
        return case.draw(self._rows.seed + self._settings.failure_seed + repeat)

    def _note_scene(self, loaded: WorldState) -> None:
        if loaded.scene not in self.scene_digests:
            content = [to_metadata(loaded)["objects"], sorted(loaded.facts)]
            self.scene_digests[loaded.scene] = digest(content)

    def stage(self, case: Case, *, in_room: bool = False, repeat: int = 0) -> WorldState:
        """Load the row's scene, or its built-in room, and set it up. Returns the true state."""
        robot = self.robot(case)
        settings = robot.settings
        deadline = Deadline(settings.thor_download_timeout_s + 2 * settings.thor_start_timeout_s)
        seed = self._seed(case, repeat)
        room = case.built_in_room
        usual = settings.scene or ("FloorPlan1" if settings.sim == "ai2thor" else "kitchen")
        first = room if room and (in_room or self._rows.built_in_rooms) else case.scene
        try:
            robot.reset(first or room or usual, deadline, seed=seed)
        except PlannerError as error:
            if error.code is not ErrorCode.UNKNOWN_SCENE or not room:
                raise
            robot.reset(room, deadline, seed=seed)
        self._note_scene(robot.truth())
        Stagehand(robot, deadline).arrange(case.setup)
        return robot.truth()

    def known(self, case: Case) -> WorldState:
        """What the robot knows now."""
        return self._system(case)[0].observe(Deadline(self._settings.thor_start_timeout_s))

    def reference_length(self, case: Case) -> int:
        """How many steps the row's reference takes from its start, which must be staged.

        An outline is counted with the steps that repair adds, such as opening doors.
        """
        if not case.outline or self._settings.knowledge != "full":
            return len(case.reference)
        key = (case.trial, case.reference)
        if key not in self._reference_lengths:
            request = TaskRequest(steps=case.reference, plan_only=True, options={"repair": "true"})
            self._reference_lengths[key] = len(
                self.system(case).run(request).steps or case.reference
            )
        return self._reference_lengths[key]

    def attempt(self, case: Case, request: TaskRequest, *, inject: bool = False) -> Trial:
        """Run a request from the present state. The label is read only once it has ended."""
        robot, system = self._system(case)
        watch = robot.watch = Watch(case.failure if inject else None)
        start = robot.truth()
        result = system.run(request, deadline=self.stop)
        found = check_label(case, start, (world for _, world in watch.trace))
        return Trial(result, tuple(watch.trace), watch.injected, *found)


def check_label(
    case: Case, start: WorldState, states: Iterable[WorldState]
) -> tuple[list[str] | None, bool, float | None]:
    """The last three fields of a `Trial`, for these true states."""
    if not case.label:
        return None, False, None
    scorer = case.label.scorer()
    scorer.observe(start)
    met_at_start = not scorer.unmet()
    for world in states:
        scorer.observe(world)
    return scorer.unmet(), met_at_start, scorer.share_met()


def types_in(world: WorldState, *, only_visible: bool = False) -> list[str]:
    return sorted({o.object_type for o in world.objects if o.visible or not only_visible})


def observation(world: WorldState) -> str:
    """What the robot holds and sees, in a sentence or two."""
    seen = []
    for obj in world.objects:
        if obj.visible and not obj.is_picked_up and obj.object_type != "Floor":
            states = [("open" if obj.is_open else "closed")] * obj.openable
            states += [("on" if obj.is_toggled else "off")] * obj.toggleable
            states += ["dirty"] * obj.is_dirty + [obj.fill_liquid] * obj.is_filled_with_liquid
            for holder in world.parents(obj)[: obj.pickupable]:
                states.append(f"{kinds.kind(holder.object_type).preposition} {holder.object_type}")
            seen.append(f"{obj.object_type} ({', '.join(states)})" if states else obj.object_type)
    held = world.held.object_type if world.held else "nothing"
    return f"Holding {held}. In view: {', '.join(dict.fromkeys(seen)) or 'nothing'}."
