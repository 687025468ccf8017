"""Writing a trace: one JSON object a line, each holding only what has changed."""

from __future__ import annotations

import dataclasses
import json
import re
import time
from datetime import datetime, timezone
from pathlib import Path
from typing import Any, TextIO

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Progress, TaskResult
from pyplanner.errors import invalid
from pyplanner.goals import condition_to_dict
from pyplanner.world import WorldState, to_metadata
from pyplanner.world.metadata import FACT_FIELDS, object_metadata

TRACE_FORMAT = "pyplanner-trace"
TRACE_VERSION = 1

PROGRESS_FIELDS = ("method", "assumptions", "step_index", "replans", "decisions")
WORLD_FIELDS = ("scene", "backend", "epoch", "sequence", "complete", "free_placement")


class TraceWriter:
    """Appends a task's events to a stream, and flushes each, so that a kill loses none.

    `time_s` is an event's time since the task began; without it, the writer's own clock is read.
    A full disk must not stop a robot in mid-task, so after a failed write the writer only keeps the
    reason in `failure`.
    """

    def __init__(self, stream: TextIO, request: TaskRequest) -> None:
        self.failure = ""
        self._stream = stream
        self._started = time.monotonic()
        self._progress = Progress(request.task_id)
        self._world = WorldState()
        asked = {field.name: getattr(request, field.name) for field in dataclasses.fields(request)}
        asked |= {
            "goal": [condition_to_dict(condition) for condition in request.goal],
            "steps": [step.to_dict() for step in request.steps],
            "options": dict(request.options),
        }
        started = datetime.now(timezone.utc).isoformat(timespec="milliseconds")
        self._write(format=TRACE_FORMAT, version=TRACE_VERSION, started=started, request=asked)

    @classmethod
    def create(cls, folder: str | Path, request: TaskRequest) -> TraceWriter:
        """Start the file `TIME-TASK_ID.jsonl`. Raises `INVALID_REQUEST` if that is impossible."""
        task_id = re.sub(r"[^\w-]", "_", request.task_id)[:64]
        name = f"{datetime.now(timezone.utc):%Y%m%dT%H%M%S.%fZ}-{task_id}.jsonl"
        path = Path(folder).expanduser() / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            return cls(path.open("x", encoding="utf-8", newline="\n"), request)
        except OSError as error:
            raise invalid(f"Cannot write a trace in {folder}: {error.strerror}.") from None

    def progress(self, progress: Progress, time_s: float | None = None) -> None:
        before, self._progress = self._progress, progress
        changes: dict[str, Any] = {"phase": progress.phase.value}
        for name in PROGRESS_FIELDS:
            if getattr(progress, name) != getattr(before, name):
                changes[name] = getattr(progress, name)
        if progress.goal != before.goal:
            changes["goal"] = [condition_to_dict(condition) for condition in progress.goal]
        if progress.steps != before.steps:
            changes["step_count"] = len(progress.steps)
            changes["steps"] = [
                {"index": index} | record.to_dict()
                for index, record in enumerate(progress.steps)
                if before.steps[index : index + 1] != (record,)
            ]
        self._event("progress", time_s, changes)

    def state(self, world: WorldState, time_s: float | None = None) -> None:
        before, self._world = self._world, world
        known = before.by_id
        changed = (obj for obj in world.objects if known.get(obj.object_id) != obj)
        changes = {name: getattr(world, name) for name in WORLD_FIELDS} | {
            "agent": to_metadata(WorldState(agent=world.agent))["agent"],
            "objects": [object_metadata(obj) for obj in changed],
            "removed": [object_id for object_id in known if object_id not in world.by_id],
        }
        if world.layout != before.layout:
            changes["layout"] = world.layout.to_json()
        for name in FACT_FIELDS:
            old, new = getattr(before, name), getattr(world, name)
            if old != new:
                changes[name] = {"added": sorted(new - old), "removed": sorted(old - new)}
        self._event("state", time_s, changes)

    def result(self, result: TaskResult, time_s: float | None = None) -> None:
        """The last event. The result's world is written as a state before it, if it is new."""
        if result.world and result.world != self._world:
            self.state(result.world, time_s)
        record = dataclasses.replace(result, world=None).to_dict()
        del record["world"]
        self._event("result", time_s, record)

    def close(self) -> None:
        """Close the stream."""
        try:
            self._stream.close()
        except OSError as error:
            self.failure = self.failure or str(error)

    def _event(self, kind: str, time_s: float | None, fields: dict[str, Any]) -> None:
        time_s = time.monotonic() - self._started if time_s is None else time_s
        self._write(event=kind, time_s=round(time_s, 6), **fields)

    def _write(self, **record: Any) -> None:
        if not self.failure:
            try:
                self._stream.write(json.dumps(record, default=str) + "\n")
                self._stream.flush()
            except OSError as error:
                self.failure = str(error)
