"""A task and a scene as the page shows them, ready for JSON."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

from pyplanner.core.result import Phase, Progress, TaskResult
from pyplanner.core.steps import StepRecord
from pyplanner.goals import describe_goal
from pyplanner.household.scene_text import states_of
from pyplanner.world import WorldObject, WorldState
from pyplanner_app.web.backend import Point

Json = dict[str, Any]


def task_view(progress: Progress, result: TaskResult | None) -> Json:
    """`verdict` is None until the task has ended. The reward is 1 for each successful step."""
    latest = result or progress
    current = progress.step_index if not result and progress.phase is Phase.EXECUTING else None
    return {
        "task": progress.task,
        "method": (result.metrics.method if result else "") or progress.method,
        "phase": (Phase.DONE if result else progress.phase).value,
        "elapsed_s": round(progress.elapsed_s, 3),
        "goal": describe_goal(latest.goal) if latest.goal else "",
        "assumptions": list(latest.assumptions),
        "steps": [_step(record, index == current) for index, record in enumerate(latest.steps)],
        "reward": sum(bool(record.success) for record in latest.steps),
        "decisions": [*latest.decisions, *(result.metrics.repairs if result else ())],
        "verdict": _verdict(result) if result else None,
    }


def _step(record: StepRecord, running: bool) -> Json:
    status = {True: "done", False: "failed", None: "running" if running else "planned"}
    return record.step.to_dict() | {
        "status": status[record.success],
        "reward": None if record.success is None else int(record.success),
        "observation": record.message,
    }


def _verdict(result: TaskResult) -> Json:
    record = dataclasses.replace(result, world=None).to_dict()
    kept = ("outcome", "error_code", "message", "evidence", "choices", "metrics", "backend")
    return {key: record[key] for key in kept}


def scene_view(world: WorldState, floor: Sequence[Point], path: Sequence[Point]) -> Json:
    """From above, in AI2-THOR's x and z. The heading is in degrees clockwise from +z."""
    agent = world.agent
    return {
        "scene": world.scene,
        "backend": world.backend,
        "robot": {
            "x": round(agent.position.x, 3),
            "z": round(agent.position.z, 3),
            "heading": round(agent.rotation.y, 1),
        },
        "floor": rounded(floor),
        "path": rounded(path),
        "objects": [_object(obj, world) for obj in world.objects if not obj.gone],
    }


def rounded(points: Sequence[Point]) -> list[Point]:
    return [(round(x, 3), round(z, 3)) for x, z in points]


def _object(obj: WorldObject, world: WorldState) -> Json:
    box = obj.axis_aligned_bounding_box
    centre = box.center if any(box.size) else obj.position
    return {
        "id": obj.object_id,
        "type": obj.object_type,
        "x": round(centre.x, 3),
        "z": round(centre.z, 3),
        "width": round(box.size.x, 3),
        "depth": round(box.size.z, 3),
        "portable": obj.pickupable,
        "held": obj.is_picked_up,
        "shut_in": bool(world.shut_in(obj)),
        "states": states_of(obj, world),
    }
