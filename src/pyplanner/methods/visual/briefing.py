"""The words of one turn. Only what is in view is named; the rest is for the model to see."""

from __future__ import annotations

from collections.abc import Sequence

from pyplanner.core.protocols import Situation
from pyplanner.core.steps import StepRecord
from pyplanner.core.vocabulary import CameraView
from pyplanner.goals import describe_goal
from pyplanner.methods.prompting import Prompts
from pyplanner.world import WorldState

_RECENT_STEPS = 8


def numbered(subgoals: Sequence[str]) -> str:
    return "; ".join(f"{number}. {text}" for number, text in enumerate(subgoals, 1))


def briefing(
    say: Prompts,
    situation: Situation,
    view: CameraView,
    subgoals: Sequence[str],
    subgoal: int,
    setbacks: Sequence[str],
) -> str:
    """The task, the plan, the latest steps, what is within reach, and what has just gone wrong."""
    world = situation.world
    task = " ".join(situation.task.split()) or describe_goal(situation.goal)
    lines = [say("visual_task", task=task)]
    if situation.answer:
        lines.append(say("visual_answer", answer=" ".join(situation.answer.split())))
    if pinned := world.by_id.get(situation.target_object_id):
        lines.append(say("visual_target", name=view.label(pinned)))
    if subgoals:
        lines.append(say("visual_plan", subgoals=numbered(subgoals), number=subgoal))
    if recent := situation.history[-_RECENT_STEPS:]:
        steps = ", ".join(_attempt(record, world, view) for record in recent)
        lines.append(say("visual_history", steps=steps))
    objects, held = view.in_reach(world)
    lines.append(say("visual_view", objects=objects, held=held))
    lines += [say("failed", reason=reason) for reason in setbacks]
    return "\n".join([*lines, say("visual_next" if subgoals else "visual_first")])


def _attempt(record: StepRecord, world: WorldState, view: CameraView) -> str:
    step = record.step
    names = (
        view.label(world.by_id[k]) for k in (step.object_id, step.target_id) if k in world.by_id
    )
    return f"{step.action} {' -> '.join(names)}".strip() + ("" if record.success else " (failed)")
