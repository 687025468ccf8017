"""Reading a trace back into whole progress reports, states and a result."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pyplanner.core.metrics import PlanMetrics
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase, Progress, TaskResult
from pyplanner.core.steps import Step, StepRecord
from pyplanner.errors import ErrorCode, Outcome, PlannerError, invalid
from pyplanner.files import check_version, parse_json, read_text
from pyplanner.goals import Evidence, Goal, condition_from_dict
from pyplanner.trace.writer import PROGRESS_FIELDS, TRACE_FORMAT, TRACE_VERSION, WORLD_FIELDS
from pyplanner.world import Layout, WorldState
from pyplanner.world.metadata import FACT_FIELDS, WorldReader

_R = TypeVar("_R")
_DAMAGE = (PlannerError, AttributeError, LookupError, TypeError, ValueError, OverflowError)


@dataclass(frozen=True)
class TraceEvent:
    """The whole picture after one event. `kind` is progress, state or result."""

    kind: str
    time_s: float
    progress: Progress
    world: WorldState | None


@dataclass(frozen=True)
class Trace:
    """One task. `started` is in ISO 8601. `result` is None if the planner was killed first."""

    request: TaskRequest
    started: str
    events: tuple[TraceEvent, ...]
    result: TaskResult | None


def read_trace(path: str | Path) -> Trace:
    """Read a file, gzipped or not. Raises `INVALID_REQUEST` naming the line and the cause."""
    return parse_trace(read_text(path), source=str(path))


def parse_trace(text: str, *, source: str = "trace") -> Trace:
    """A last line that was cut short is dropped. Unknown fields and events are skipped."""
    *lines, unended = text.removeprefix("\ufeff").split("\n")
    replay: _Replay | None = None
    for number, line in enumerate([*lines, unended], start=1):
        if not line.strip():
            continue
        try:
            record = parse_json(line, source=source, first_line=number)
        except PlannerError:
            if replay and number > len(lines):
                break
            raise
        if replay is None:
            if not isinstance(record, dict) or record.get("format") != TRACE_FORMAT:
                break
            check_version(record.get("version"), TRACE_VERSION, source=source)
        try:
            if replay is None:
                replay = _Replay(record)
            else:
                replay.apply(record)
        except _DAMAGE as error:
            cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
            raise invalid(f"{source}, line {number}: a damaged record: {cause}") from None
    if replay is None:
        raise invalid(f'{source} is not a trace: its first line lacks "format": "{TRACE_FORMAT}".')
    return Trace(replay.request, replay.started, tuple(replay.events), replay.result)


class _Replay:
    def __init__(self, header: Mapping[str, Any]) -> None:
        asked = header["request"]
        steps = tuple(map(Step.from_dict, asked["steps"]))
        self.request = _updated(TaskRequest(), asked, goal=_goal(asked["goal"]), steps=steps)
        self.started = str(header["started"])
        self.events: list[TraceEvent] = []
        self.result: TaskResult | None = None
        self._progress = Progress(self.request.task_id, self.request.task)
        self._world: WorldState | None = None
        self._objects: dict[str, Any] = {}
        self._reader = WorldReader()
        self._layout = Layout()
        self._facts = dict.fromkeys(FACT_FIELDS, frozenset[tuple[str, ...]]())

    def apply(self, record: Mapping[str, Any]) -> None:
        kind, time_s = record["event"], float(record["time_s"])
        readers = {"progress": self._on_progress, "state": self._on_state, "result": self._on_end}
        if kind in readers:
            readers[kind](record)
            self._progress = dataclasses.replace(self._progress, elapsed_s=time_s)
            self.events.append(TraceEvent(kind, time_s, self._progress, self._world))

    def _on_progress(self, record: Mapping[str, Any]) -> None:
        before = self._progress
        steps = dict(enumerate(before.steps))
        for step in map(dict, record.get("steps", ())):
            index = step.pop("index")
            steps[index] = _step(step)
        self._progress = _updated(
            before,
            {name: record[name] for name in PROGRESS_FIELDS if name in record},
            phase=Phase(record["phase"]),
            goal=_goal(record["goal"]) if "goal" in record else before.goal,
            steps=tuple(steps[index] for index in range(record.get("step_count", len(steps)))),
        )

    def _on_state(self, record: Mapping[str, Any]) -> None:
        for object_id in record["removed"]:
            del self._objects[object_id]
        self._objects |= {raw["objectId"]: raw for raw in record["objects"]}
        world = self._reader.read({"objects": self._objects.values(), "agent": record["agent"]})
        if "layout" in record:
            self._layout = Layout.from_json(record["layout"])
        for name in filter(record.__contains__, FACT_FIELDS):
            added, removed = (
                {tuple(map(str, fact)) for fact in record[name][key]}
                for key in ("added", "removed")
            )
            self._facts[name] = self._facts[name] - removed | added
        fields = {name: record[name] for name in WORLD_FIELDS}
        self._world = _updated(world, fields, layout=self._layout, **self._facts)

    def _on_end(self, record: Mapping[str, Any]) -> None:
        self.result = result = _updated(
            TaskResult(),
            record,
            outcome=Outcome[record["outcome"].upper()],
            error_code=ErrorCode[record["error_code"]],
            goal=_goal(record["goal"]),
            steps=tuple(map(_step, record["steps"])),
            evidence=tuple(_updated(Evidence("", False, ""), item) for item in record["evidence"]),
            metrics=_updated(PlanMetrics(), record["metrics"]),
            world=self._world,
        )
        attempted = sum(step.success is not None for step in result.steps)
        self._progress = dataclasses.replace(
            self._progress, phase=Phase.DONE, steps=result.steps, step_index=attempted
        )


def _goal(records: Any) -> Goal:
    return tuple(map(condition_from_dict, records))


def _step(record: Mapping[str, Any]) -> StepRecord:
    success = record["success"]
    return StepRecord(
        Step.from_dict(record),
        None if success is None else bool(success),
        ErrorCode[record.get("error_code", "NONE")],
        str(record.get("message", "")),
    )


def _updated(before: _R, record: Mapping[str, Any], **read: Any) -> _R:
    """A copy with the fields in `read`, and with others from `record`, each in its own type."""
    target: Any = before
    for field in dataclasses.fields(target):
        if field.name in record and field.name not in read:
            kind, value = type(getattr(before, field.name)), record[field.name]
            read[field.name] = kind(map(str, value) if kind in (tuple, list) else value)
    updated: _R = dataclasses.replace(target, **read)
    return updated
