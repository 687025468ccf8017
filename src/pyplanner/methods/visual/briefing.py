"""The words of one turn. Only what is in view is named; the rest is for the model to see."""

from __future__ import annotations

from collections.abc import Sequence

from pyplanner.core.protocols import Situation
from pyplanner.core.steps import StepRecord
from pyplanner.goals import describe_goal
from pyplanner.household import actions, scene_text
from pyplanner.methods.prompting import Prompts
from pyplanner.methods.visual.binding import Labels, in_view
from pyplanner.world import WorldObject, WorldState

_RECENT_STEPS = 8
_MAX_LISTED = 40


def instructions(say: Prompts) -> str:
    """The system message, which is the same in every turn so that a server can cache it."""
    entries = (
        entry.name + "".join(f" {a.name}=" for a in entry.arguments if _worth_naming(a))
        for entry in actions.catalogue()
    )
    return say("visual_system", catalogue=", ".join(entries))


def _worth_naming(argument: actions.Argument) -> bool:
    return argument.required or argument.name == "degrees"


def numbered(subgoals: Sequence[str]) -> str:
    return "; ".join(f"{number}. {text}" for number, text in enumerate(subgoals, 1))


def briefing(
    say: Prompts,
    situation: Situation,
    labels: Labels,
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
        lines.append(say("visual_target", name=labels.of(pinned)))
    if subgoals:
        lines.append(say("visual_plan", subgoals=numbered(subgoals), number=subgoal))
    if recent := situation.history[-_RECENT_STEPS:]:
        steps = ", ".join(_attempt(record, world, labels) for record in recent)
        lines.append(say("visual_history", steps=steps))
    near = sorted((o for o in world.objects if in_view(o) and o is not world.held), key=_first)
    lines.append(
        say(
            "visual_view",
            objects=", ".join(_described(o, world, labels) for o in near[:_MAX_LISTED])
            or "nothing",
            held=_described(world.held, world, labels) if world.held else "nothing",
        )
    )
    lines += [say("failed", reason=reason) for reason in setbacks]
    return "\n".join([*lines, say("visual_next" if subgoals else "visual_first")])


def _first(obj: WorldObject) -> tuple[bool, str]:
    return not obj.pickupable, obj.object_id


def _described(obj: WorldObject, world: WorldState, labels: Labels) -> str:
    states = ", ".join(scene_text.states_of(obj, world))
    return labels.of(obj) + (f" ({states})" if states else "")


def _attempt(record: StepRecord, world: WorldState, labels: Labels) -> str:
    step = record.step
    names = (
        labels.of(world.by_id[k]) for k in (step.object_id, step.target_id) if k in world.by_id
    )
    return f"{step.action} {' -> '.join(names)}".strip() + ("" if record.success else " (failed)")
