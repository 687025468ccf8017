"""What the console needs of a robot and its planner, whether in this process or behind ROS."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from pyplanner.core.model import Image
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Progress, TaskResult
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.world import WorldState

Point = tuple[float, float]
"""A place on the floor: AI2-THOR's x and z, in metres."""


@dataclass(frozen=True)
class Submission:
    """A task, with what only a web request can add to one.

    `host` and `api_key` replace the server's own for this task. `real_thor` asks for AI2-THOR
    whatever the configured simulator, and `allow_fallback` lets the embedded one stand in for it.
    With `queue`, a busy robot is waited for.
    """

    request: TaskRequest
    host: str = ""
    api_key: str = field(default="", repr=False)
    real_thor: bool = False
    allow_fallback: bool = False
    queue: bool = False


@dataclass(frozen=True)
class Snapshot:
    """The true state, where the robot can stand, where it has been, and what is amiss."""

    world: WorldState | None = None
    floor: tuple[Point, ...] = ()
    path: tuple[Point, ...] = ()
    fault: str = ""


@dataclass(frozen=True)
class Waiting:
    """The tasks that wait their turn, how many may, and whether the next step is held back."""

    tasks: tuple[TaskRequest, ...] = ()
    limit: int = 0
    paused: bool = False


Listener = Callable[[Progress, TaskResult | None, TaskRequest | None], None]
"""Takes a task's progress, its result once it has one, and what was asked, if that is known."""


class ConsoleBackend(Protocol):
    """Any thread may call it. Expected failures raise `PlannerError`."""

    @property
    def attached(self) -> bool:
        """Whether the planner is a ROS node, with its own credentials and other clients."""

    def snapshot(self) -> Snapshot:
        """Returns at once, also during a step."""

    def settings(self) -> Mapping[str, Any]:
        """The planner's and the robot's settings as they are in force."""

    def has_key(self) -> bool | None:
        """Whether the configured model has a key, or None if only the planner knows."""

    def run(
        self, submission: Submission, deadline: Deadline, on_progress: Callable[[Progress], None]
    ) -> TaskResult: ...

    def follow(self, listener: Listener) -> None:
        """Report every task that the planner takes up, whoever sent it."""

    def waiting(self) -> Waiting: ...

    def pause(self, paused: bool) -> None:
        """Let the running step end and hold back the next, or go on."""

    def cancel_other(self, task_id: str) -> bool:
        """Cancel a task that another client sent. Returns whether there was one."""

    def load(self, scene: str) -> None: ...

    def picture(self, object_id: str) -> Image:
        """A close-up, or for an empty id what the robot sees now."""

    def object_at(self, x: float, y: float) -> str:
        """The id of what is drawn at a point of the camera's picture, or nothing."""

    def close(self) -> None: ...


def is_thor(backend: str) -> bool:
    """Whether AI2-THOR's own client drives a player, which may say that it is a stand-in."""
    return backend.startswith("ai2thor")


def not_real_thor(why: str) -> PlannerError:
    return PlannerError(
        ErrorCode.SIMULATOR_START,
        f'{why} This route means real AI2-THOR unless the request has "allow_fallback": true.',
    )
