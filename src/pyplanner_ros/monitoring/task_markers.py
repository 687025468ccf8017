"""Markers for the latest task: its plan, its current step and its verdict."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import Any

from visualization_msgs.msg import Marker

from pyplanner.core.result import Phase
from pyplanner.errors import Outcome
from pyplanner.world import Vec3, WorldObject, WorldState
from pyplanner_ros.monitoring import shapes
from pyplanner_ros.monitoring.scene_markers import centre_of, top_of

_LINE_M = 0.12
_LINE_LENGTH = 70
_STEPS_LISTED = 9
_EVIDENCE_LISTED = 6
_ABOVE_FLOOR_M = 2.8
_HALO_M = 0.15
_VERDICT_COLOURS = {
    Outcome.SUCCESS: shapes.GREEN,
    Outcome.PLANNED: shapes.WHITE,
    **dict.fromkeys(
        (
            Outcome.APPROXIMATE_SUCCESS,
            Outcome.UNVERIFIED,
            Outcome.NEEDS_CLARIFICATION,
            Outcome.CANCELED,
        ),
        shapes.AMBER,
    ),
}


def task_markers(status: Any, world: WorldState) -> list[Marker]:
    """Draw a `TaskStatus`. Its texts float above the middle of the room, the verdict on top."""
    done = status.phase == Phase.DONE
    plan_lines = _plan_lines(status)
    plan = [_board(plan_lines, world, 0, shapes.WHITE)]
    ahead = [] if done and status.outcome != Outcome.PLANNED else status.steps[status.step_index :]
    stops = [obj for step in ahead if (obj := _place_of(step, world))]
    if stops:
        route = [world.agent.position, *(top_of(obj, 0.02) for obj in stops)]
        plan.append(shapes.line(route, 0.015, shapes.AMBER))
    markers = shapes.named("plan", plan)
    if done:
        colour = _VERDICT_COLOURS.get(status.outcome, shapes.RED)
        verdict = _board(_verdict_lines(status), world, len(plan_lines) + 1, colour)
        markers += shapes.named("verdict", [verdict])
    elif ahead and (obj := _place_of(ahead[0], world)):
        size = Vec3(*(extent + _HALO_M for extent in obj.axis_aligned_bounding_box.size))
        halo = shapes.solid(Marker.CUBE, centre_of(obj), size, shapes.AMBER, alpha=0.4)
        label = shapes.text(_describe(ahead[0]), top_of(obj, 0.3), _LINE_M, shapes.AMBER)
        markers += shapes.named("current_step", [halo, label])
    return markers


def _plan_lines(status: Any) -> list[str]:
    """The task, and the steps around the current one."""
    steps, index = status.steps, status.step_index
    lines = [f"{_shortened(status.task) or 'Task ' + status.task_id} [{status.phase}]"]
    first = max(0, min(index - _STEPS_LISTED // 3, len(steps) - _STEPS_LISTED))
    for number, step in enumerate(steps[first : first + _STEPS_LISTED], first):
        current = number == index and status.phase != Phase.DONE
        ending = (" (done)" if step.success else " (failed)") if step.attempted else ""
        mark = ">> " if current else ""
        lines.append(f"{mark}{number + 1}/{len(steps)} {_describe(step)}{ending}")
    return lines


def _verdict_lines(status: Any) -> list[str]:
    names = {outcome.value: outcome.name.lower() for outcome in Outcome}
    headline = f"{names.get(status.outcome, 'unknown')}: {status.message}"
    lines = textwrap.wrap(headline, _LINE_LENGTH, max_lines=3, placeholder="...")
    for evidence in status.evidence[:_EVIDENCE_LISTED]:
        mark = "[holds]" if evidence.holds else "[does not hold]"
        source = "" if evidence.source == "observed" else " (a model's opinion)"
        lines.append(f"{mark}{source} {_shortened(evidence.condition)}")
    return lines


def _board(lines: Sequence[str], world: WorldState, lines_below: int, colour: shapes.Colour) -> Any:
    floor = next(iter(world.of_type("Floor")), None)
    middle = centre_of(floor) if floor else world.agent.position
    height = _ABOVE_FLOOR_M + (lines_below + len(lines) / 2) * _LINE_M
    return shapes.text("\n".join(lines), middle._replace(y=height), _LINE_M, colour)


def _place_of(step: Any, world: WorldState) -> WorldObject | None:
    return world.by_id.get(step.target_id or step.object_id)


def _describe(step: Any) -> str:
    text = f"{step.action} {step.object or step.object_id}".strip()
    target = step.target or step.target_id
    return _shortened(f"{text} -> {target}" if target else text)


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LINE_LENGTH else f"{text[: _LINE_LENGTH - 3]}..."
