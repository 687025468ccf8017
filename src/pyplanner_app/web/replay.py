"""A trace as frames that the page can step through. Nothing is run."""

from __future__ import annotations

import contextlib
import json
import math
from collections.abc import Sequence

from pyplanner.errors import invalid
from pyplanner.trace import parse_trace
from pyplanner.world import WorldState
from pyplanner_app.web.backend import Point
from pyplanner_app.web.runs import MAP_EVENT
from pyplanner_app.web.scene_view import rounded, scene_view
from pyplanner_app.web.views import Json, task_view
from thor_sim_bridge.scenes.footprints import Footprints

MAX_FRAMES = 400
_AT_POINT_M = 0.05


def replay(text: str) -> Json:
    """A longer trace is thinned to `MAX_FRAMES`, its last among them. Raises `INVALID_REQUEST`.

    A frame's `walked` counts the points of `path` that lie behind the robot.
    """
    trace = parse_trace(text, source="The trace")
    events = [e for e in trace.events if e.kind != "state" or e is trace.events[-1]]
    if not events:
        raise invalid("The trace ends before its task began, so there is nothing to replay.")
    stops = [_place(event.world) for event in trace.events if event.world]
    floor, path = _map_in(text)
    path = path or stops
    request, walked = trace.request, 1
    footprints = Footprints(floor)
    frames: list[Json] = []
    for event in events[:: -math.ceil(len(events) / MAX_FRAMES)][::-1]:
        world = event.world
        walked = _reached(path, world, walked) if world else walked
        result = trace.result if event.kind == "result" else None
        run = task_view(request, event.progress, result) | {
            "source": "trace",
            "scene": world.scene if world else "",
            "backend": world.backend if world else "",
        }
        scene = scene_view(world, footprints, {}) if world else None
        frames.append({"time_s": event.time_s, "run": run, "scene": scene, "walked": walked})
    return {
        "started": trace.started,
        "complete": trace.result is not None,
        "floor": rounded(floor),
        "path": rounded(path),
        "frames": frames,
    }


def _map_in(text: str) -> tuple[list[Point], list[Point]]:
    """The floor and the path, which only a trace from the console has."""
    with contextlib.suppress(LookupError, TypeError, ValueError, OverflowError):
        record = json.loads(text.split("\n", 2)[1])
        if record["event"] == MAP_EVENT:
            floor, path = ([(float(x), float(z)) for x, z in record[k]] for k in ("floor", "path"))
            return floor, path
    return [], []


def _place(world: WorldState) -> Point:
    return world.agent.position.x, world.agent.position.z


def _reached(path: Sequence[Point], world: WorldState, walked: int) -> int:
    here = _place(world)
    ahead = range(walked - 1, len(path))
    return next((i + 1 for i in ahead if math.dist(path[i], here) < _AT_POINT_M), walked)
