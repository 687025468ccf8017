"""Markers for the latest task: its title, its plan, where it leads, and its verdict."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence

from visualization_msgs.msg import Marker

from pyplanner.core.result import Progress, TaskResult
from pyplanner.core.steps import Step
from pyplanner.errors import Outcome
from pyplanner.goals import describe_goal
from pyplanner.transliteration import transliterated
from pyplanner.world import Vec3, WorldObject, WorldState
from pyplanner_ros.monitoring import overview, shapes
from pyplanner_ros.monitoring.labels import SIZE, Labels
from pyplanner_ros.monitoring.overview import Overview
from pyplanner_ros.monitoring.scene_markers import caption_of, centre_of
from pyplanner_ros.monitoring.wording import (
    Tone,
    evidence_words,
    outcome_words,
    running_index,
    tone_of,
)

_COLOURS = {
    Tone.GOOD: shapes.GREEN,
    Tone.NEUTRAL: shapes.WHITE,
    Tone.DOUBTFUL: shapes.AMBER,
    Tone.BAD: shapes.RED,
}
_HEADLINE, _HEADLINE_CHARS = 0.095, 62
_LINE, _LINE_CHARS = 0.055, 105
_COLUMN, _COLUMN_CHARS = -0.93, 32
_STEPS_LISTED = 14
_EVIDENCE_LINES = 10
_FACTS_LISTED = 28
_HALO_M = 0.15
_QUEUE_TOP = -0.8
_LATIN = re.compile("[\x00-\u024f\u2000-\u206f]*")


def task_markers(
    progress: Progress | None, result: TaskResult | None, view: Overview
) -> list[Marker]:
    """The text above and to the left of the scene."""
    if progress is None:
        return shapes.named("task", [_board(view, ["No task yet"], 0, 0.98, _HEADLINE)])
    task = result or progress
    goal = describe_goal(task.goal) if task.goal else ""
    title = [_board(view, _wrap(_title(progress, goal), _HEADLINE_CHARS), 0, 0.98, _HEADLINE)]
    markers = shapes.named("task", title)
    plan = _plan_lines(progress, result)
    if plan:
        markers += shapes.named("plan", [_board(view, plan, _COLUMN, overview.TOP, _LINE)])
    if result:
        return markers + shapes.named("verdict", _verdict(result, view, len(plan)))
    doing, index = progress.phase.value.capitalize(), running_index(progress)
    if index is not None:
        doing = f"Step {index + 1} of {len(task.steps)}: {task.steps[index].step}"
    if progress.replans:
        doing += f" (replan {progress.replans})"
    now = [_board(view, _wrap(doing, _HEADLINE_CHARS), 0, 0.875, _HEADLINE, shapes.AMBER)]
    if goal:
        now.append(_board(view, _wrap(f"Goal: {goal}.", _LINE_CHARS, 2), 0, 0.77, _LINE))
    return markers + shapes.named("current_step", now)


def queue_markers(waiting: Sequence[str], paused: bool, view: Overview) -> list[Marker]:
    """Under the plan: whether the robot is held back, and the tasks that wait their turn."""
    lines = ["Paused"] if paused else []
    if waiting:
        lines += [f"Waiting: {len(waiting)}", *_wrap(f"Next: {waiting[0]}", _COLUMN_CHARS)]
    if not lines:
        return []
    return shapes.named("queue", [_board(view, lines, _COLUMN, _QUEUE_TOP, _LINE, shapes.AMBER)])


def stops_of(progress: Progress, result: TaskResult | None, world: WorldState) -> list[WorldObject]:
    """The places of the steps that lie ahead."""
    ahead = progress.steps[progress.step_index :]
    if result:
        ahead = result.steps if result.outcome is Outcome.PLANNED else ()
    return [obj for record in ahead if (obj := _place_of(record.step, world))]


def route_markers(
    stops: Sequence[WorldObject], world: WorldState, view: Overview, labels: Labels
) -> list[Marker]:
    """An arrow to where the robot is going, and a line through the places that follow."""
    y = view.ground_y + shapes.ABOVE_FURNITURE_M - 0.1
    places = [world.agent.position, *(_middle(obj, world) for obj in stops)]
    here, there, *later = (view.at(*view.project(place), y) for place in places)
    width_m = view.metres(0.014, y)
    caption = caption_of(stops[0], world)
    markers = labels.place(caption, places[1], shapes.WHITE, 1.3 * SIZE, of=stops[0].object_id)
    if here.ground_distance(there) > 5 * width_m:
        markers.append(shapes.arrow(here, there, width_m, shapes.AMBER))
    if later:
        markers.append(shapes.line([there, *later], width_m / 4, shapes.AMBER))
    if stops[0].object_id not in world.layout.by_id:
        size = Vec3(*(extent + _HALO_M for extent in stops[0].axis_aligned_bounding_box.size))
        markers.append(shapes.solid(Marker.CUBE, places[1], size, shapes.AMBER, alpha=0.3))
    return shapes.named("route", markers)


def fact_markers(world: WorldState, first: WorldState, view: Overview) -> list[Marker]:
    """In place of a scene, for a domain without geometry. What is new since `first` leads."""
    facts = sorted(world.facts, key=lambda fact: (fact in first.facts, fact))
    lines = [f"({' '.join(fact)})"[:_HEADLINE_CHARS] for fact in facts[:_FACTS_LISTED]]
    if len(facts) > _FACTS_LISTED:
        lines.append(f"and {len(facts) - _FACTS_LISTED} more")
    middle = (overview.LEFT + overview.RIGHT) / 2
    return shapes.named("facts", [_board(view, ["Facts", *lines], middle, overview.TOP, _LINE)])


def _title(progress: Progress, goal: str) -> str:
    """A sentence in another script, such as Chinese, gives way to its goal once it has one."""
    if progress.task and (_LATIN.fullmatch(progress.task) or not goal):
        return progress.task
    return f"Goal: {goal}" if goal else "Steps given directly"


def _plan_lines(progress: Progress, result: TaskResult | None) -> list[str]:
    """The steps around the current one."""
    steps = (result or progress).steps
    running = None if result else running_index(progress)
    first = max(0, min(progress.step_index - _STEPS_LISTED // 3, len(steps) - _STEPS_LISTED))
    lines = []
    for index, record in enumerate(steps[first : first + _STEPS_LISTED], first):
        mark = {True: "ok", False: "X", None: ">>" if index == running else "--"}[record.success]
        lines.append(f"{mark} {index + 1} {record.step}"[:_COLUMN_CHARS])
    return lines


def _verdict(result: TaskResult, view: Overview, plan_lines: int) -> list[Marker]:
    colour = _COLOURS[tone_of(result.outcome)]
    markers = [_board(view, [outcome_words(result.outcome)], 0, 0.875, _HEADLINE, colour)]
    if message := _wrap(result.message, _LINE_CHARS, 2):
        markers.append(_board(view, message, 0, 0.77, _LINE, colour))
    said = map(evidence_words, result.evidence)
    if evidence := [line for words in said for line in _wrap(words, _COLUMN_CHARS, 3)]:
        top = overview.TOP - (plan_lines + 1) * _LINE * shapes.LINE_SPACING
        markers.append(_board(view, evidence[:_EVIDENCE_LINES], _COLUMN, top, _LINE, colour))
    return markers


def _board(
    view: Overview,
    lines: Sequence[str],
    right: float,
    top: float,
    size: float,
    colour: shapes.Colour = shapes.WHITE,
) -> Marker:
    """A block of text, by its middle from left to right and by its top on the screen."""
    y = view.ground_y + shapes.ABOVE_FURNITURE_M
    centre = view.at(right, top - len(lines) * size * shapes.LINE_SPACING / 2, y)
    return shapes.text("\n".join(lines), centre, view.metres(size, y), colour)


def _wrap(text: str, width: int, lines: int = 1) -> list[str]:
    return textwrap.wrap(transliterated(text), width, max_lines=lines, placeholder=" ...")


def _place_of(step: Step, world: WorldState) -> WorldObject | None:
    obj = world.by_id.get(step.target_id or step.object_id)
    return obj if obj and any(obj.axis_aligned_bounding_box.size) else None


def _middle(obj: WorldObject, world: WorldState) -> Vec3:
    room = world.layout.by_id.get(obj.object_id)
    return room.centre if room else centre_of(obj)
