"""Taking turns at the robot in this process, as the planner node's queue does over ROS."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator

from pyplanner.core.request import TaskRequest
from pyplanner.deadline import POLL_S, Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner_app.web.backend import Waiting

LIMIT = 16


class LocalQueue:
    """First come, first served. While `paused`, no step and no waiting task starts."""

    def __init__(self) -> None:
        self.paused = False
        self._tasks: list[TaskRequest] = []
        self._running: TaskRequest | None = None

    def waiting(self) -> Waiting:
        tasks = tuple(task for task in self._tasks.copy() if task is not self._running)
        return Waiting(tasks, LIMIT, self.paused)

    @contextlib.contextmanager
    def turn(self, request: TaskRequest, deadline: Deadline) -> Iterator[None]:
        """Wait for the robot, and have it within the block. Raises if canceled first."""
        if len(self._tasks) > LIMIT:
            raise PlannerError(ErrorCode.BUSY, f"The queue is full: {LIMIT} tasks are waiting.")
        self._tasks.append(request)
        try:
            while self._tasks[0] is not request or self.paused:
                deadline.sleep(POLL_S)
            self._running = request
            yield
        finally:
            self._tasks.remove(request)

    def hold(self, deadline: Deadline) -> None:
        """Return once the pause or the deadline is over."""
        while self.paused and not (deadline.canceled or deadline.expired):
            time.sleep(POLL_S)
