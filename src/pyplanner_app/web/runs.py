"""The record of one run: its events, its latest view and its trace."""

from __future__ import annotations

import dataclasses
import io
import json
import threading
import time
from collections import deque

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase, Progress, TaskResult
from pyplanner.deadline import Deadline
from pyplanner.trace import TraceWriter
from pyplanner.world import WorldState
from pyplanner_app.web.backend import Point, Snapshot
from pyplanner_app.web.scene_view import rounded
from pyplanner_app.web.views import Json, task_view

MAP_EVENT = "map"
"""The console's addition to a trace: the floor, and the path that the robot took."""


class Run:
    """`source` is "console", or "ros" for a task that another node sent. Any thread may use it.

    `unsent` holds the progress that the one stream of a console's run has yet to send. `states`
    are the true states that it was seen to go through. It has `begun` once its turn has come.
    """

    def __init__(self, request: TaskRequest, source: str, *, streamed: bool = False) -> None:
        self.id, self.request, self.source = request.task_id, request, source
        self.deadline = Deadline(float("inf"))
        self.progress = self.first = Progress(self.id, request.task, request.method)
        self.result: TaskResult | None = None
        self.backend = ""
        self.begun = False
        self.revision = 0
        self.heard_at = time.monotonic()
        self.unsent: deque[Progress] = deque(maxlen=None if streamed else 0)
        self.states: list[WorldState] = []
        self._reported_at = self.heard_at
        self._lock = threading.Lock()
        self._text = io.StringIO()
        self._trace = TraceWriter(self._text, request)
        self._floor: tuple[Point, ...] = ()
        self._path: tuple[Point, ...] = ()
        self._walked_before = 0

    @property
    def elapsed_s(self) -> float:
        """Since its turn came. It goes on rising while the planner waits for a model."""
        since_s = time.monotonic() - self._reported_at if self.begun and not self.result else 0.0
        return self.progress.elapsed_s + since_s

    def update(self, progress: Progress, snapshot: Snapshot) -> None:
        """Take a report. One that differs only in its time is a heartbeat."""
        with self._lock:
            self.heard_at = time.monotonic()
            if self.result:
                return
            if progress.phase is not Phase.STARTING:  # Until then the old scene may be loaded.
                self._look(snapshot)
            timeless = dataclasses.replace(self.progress, elapsed_s=progress.elapsed_s)
            if progress != timeless or not self.begun:
                self.progress, self.begun, self._reported_at = progress, True, self.heard_at
                self._trace.progress(progress)
                self.unsent.append(progress)
                self.revision += 1

    def learn(self, request: TaskRequest) -> None:
        """Take what another node asked, which can be heard after the task's first status."""
        if request != self.request:
            self.request = request
            self.revision += 1

    def finish(self, result: TaskResult, snapshot: Snapshot) -> None:
        with self._lock:
            if self.begun and snapshot.world and snapshot.world.backend == result.backend:
                self._look(snapshot)
            elif result.world:
                self._look(Snapshot(result.world, self._floor))
            self._trace.result(dataclasses.replace(result, world=None))
            self.progress = dataclasses.replace(self.progress, elapsed_s=self.elapsed_s)
            self.backend, self.result = result.backend, result
            self.revision += 1

    def view(self, progress: Progress | None = None) -> Json:
        """As it stands, or as it stood at an earlier `progress`."""
        now = progress or dataclasses.replace(self.progress, elapsed_s=self.elapsed_s)
        world = next(reversed(self.states), None)
        return task_view(self.request, now, None if progress else self.result) | {
            "source": self.source,
            "backend": self.backend,
            "scene": world.scene if world else "",
        }

    def trace(self) -> str:
        """In the format of `pyplanner.trace`, with the map as a second line."""
        asked = io.StringIO()
        TraceWriter(asked, self.request)
        with self._lock:
            first, _, events = self._text.getvalue().partition("\n")
            floor, path = rounded(self._floor), rounded(self._path)
        header = json.loads(first) | {"request": json.loads(asked.getvalue())["request"]}
        extra = {"event": MAP_EVENT, "time_s": 0, "floor": floor, "path": path}
        return f"{json.dumps(header)}\n{json.dumps(extra)}\n{events}"

    def _look(self, snapshot: Snapshot) -> None:
        if (world := snapshot.world) is None:
            return
        if not self.states or self.states[-1].epoch != world.epoch:
            self.states, self._walked_before = [], max(0, len(snapshot.path) - 1)
        if not self.states or world is not self.states[-1]:
            self.states.append(world)
            self._trace.state(world)
        self.backend, self._floor = world.backend, snapshot.floor
        self._path = snapshot.path[self._walked_before :] or self._path
