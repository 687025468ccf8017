"""The latest tasks in the present scene, which follow-ups and questions refer to."""

from __future__ import annotations

from pyplanner.core.reading import PastTask
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import TaskResult
from pyplanner.errors import Outcome
from pyplanner.task.journal import Journal
from pyplanner.world import WorldState

REMEMBERED_TASKS = 20


class History:
    """A reset or another scene empties it. A plan that was not run is no part of it.

    Commands and questions are counted apart, so that talk does not make the robot forget its deeds.
    """

    def __init__(self) -> None:
        self._tasks: list[PastTask] = []

    def before(self, request: TaskRequest, world: WorldState) -> tuple[PastTask, ...]:
        """Those that a request starting in this state may refer to."""
        if request.has_own_world:
            return ()
        last = self._tasks[-1].before if self._tasks else world
        if request.scene or (last.scene, last.epoch) != (world.scene, world.epoch):
            self._tasks.clear()
        return tuple(self._tasks)

    def add(self, journal: Journal, result: TaskResult) -> None:
        request = journal.request
        if journal.first_seen and not (request.has_own_world or result.outcome is Outcome.PLANNED):
            self._tasks.append(
                PastTask(request.task, journal.reading, journal.first_seen, result, request.answer)
            )
            alike = [t for t in self._tasks if t.is_command == self._tasks[-1].is_command]
            if len(alike) > REMEMBERED_TASKS:
                self._tasks = [task for task in self._tasks if task is not alike[0]]
