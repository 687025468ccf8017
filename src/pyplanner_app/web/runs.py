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
from pyplanner_app.web.views import Json, rounded, task_view

MAP_EVENT = "map"
"""The console's addition to a trace: the floor, and the path that the robot took."""


class Run:
    """`source` is "console", or "ros" for a task that another node sent. Any thread may use it.

    `unsent` holds the progress that the one stream of a console's run has yet to send.
    """

    def __init__(self, request: TaskRequest, source: str, *, streamed: bool = False) -> None:
        self.id, self.request, self.source = request.task_id, request, source
        self.deadline = Deadline(float("inf"))
        self.progress = self.first = Progress(self.id, request.task, request.method)
        self.result: TaskResult | None = None
        self.backend = ""
        self.revision = 0
        self.heard_at = self._started = time.monotonic()
        self.unsent: deque[Progress] = deque(maxlen=None if streamed else 0)
        self._lock = threading.Lock()
        self._text = io.StringIO()
        self._trace = TraceWriter(self._text, request)
        self._world: WorldState | None = None
        self._floor: tuple[Point, ...] = ()
        self._path: tuple[Point, ...] = ()
        self._walked_before = 0

    @property
    def elapsed_s(self) -> float:
        return self.progress.elapsed_s if self.result else time.monotonic() - self._started

    def update(self, progress: Progress, snapshot: Snapshot) -> None:
        """Take a report. One that differs only in its time is a heartbeat."""
        with self._lock:
            self.heard_at = time.monotonic()
            if self.result:
                return
            if progress.phase is not Phase.STARTING:  # Until then the old scene may be loaded.
                self._look(snapshot)
            if progress != dataclasses.replace(self.progress, elapsed_s=progress.elapsed_s):
                self.progress = progress
                self._trace.progress(progress)
                self.unsent.append(progress)
                self.revision += 1

    def finish(self, result: TaskResult, snapshot: Snapshot) -> None:
        """End the run. Only the first result counts."""
        with self._lock:
            if self.result:
                return
            if result.backend and snapshot.world and snapshot.world.backend == result.backend:
                self._look(snapshot)
            elif result.world:
                self._look(Snapshot(result.world, self._floor))
            self._trace.result(dataclasses.replace(result, world=None))
            elapsed_s = max(self.elapsed_s, self.progress.elapsed_s)
            self.progress = dataclasses.replace(self.progress, elapsed_s=elapsed_s)
            self.backend, self.result = result.backend, result
            self.revision += 1

    def view(self, progress: Progress | None = None) -> Json:
        """As it stands, or as it stood at an earlier `progress`."""
        view = task_view(progress or self.progress, None if progress else self.result)
        return view | {"id": self.id, "task": self.title, "source": self.source} | self._where()

    @property
    def title(self) -> str:
        return title_of(dataclasses.replace(self.request, task=self.progress.task))

    def trace(self) -> str:
        """In the format of `pyplanner.trace`, with the map as a second line."""
        with self._lock:
            header, _, events = self._text.getvalue().partition("\n")
            floor, path = rounded(self._floor), rounded(self._path)
        extra = json.dumps({"event": MAP_EVENT, "time_s": 0, "floor": floor, "path": path})
        return f"{header}\n{extra}\n{events}"

    def _where(self) -> Json:
        return {"backend": self.backend, "scene": self._world.scene if self._world else ""}

    def _look(self, snapshot: Snapshot) -> None:
        if (world := snapshot.world) is None:
            return
        if self._world is None or self._world.epoch != world.epoch:
            self._walked_before = max(0, len(snapshot.path) - 1)
        if world is not self._world:
            self._trace.state(world)
        self._world, self.backend, self._floor = world, world.backend, snapshot.floor
        self._path = snapshot.path[self._walked_before :] or self._path


def title_of(request: TaskRequest) -> str:
    """The sentence, or else the direct command."""
    return request.task or "; ".join(map(str, request.steps))
