"""From the names that a model writes to objects that are really there, and in view."""

from __future__ import annotations

import dataclasses
import itertools
from collections import Counter
from collections.abc import Sequence

from pyplanner.core.protocols import Situation
from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household import actions
from pyplanner.household.model import action_name
from pyplanner.household.names import match_name
from pyplanner.household.scene_text import name_of
from pyplanner.household.skills import Skill, skill_named
from pyplanner.models.reader import fold
from pyplanner.world import WorldObject, WorldState, kinds

_CANDIDATES = 4


class Labels:
    """Short names for instances, such as Cabinet#2, that stay the same throughout a task."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._counts: Counter[str] = Counter()

    def update(self, world: WorldState) -> None:
        for key in sorted(world.by_id.keys() - self._numbers.keys()):
            object_type = world.by_id[key].object_type
            self._counts[object_type] += 1
            self._numbers[key] = self._counts[object_type]

    def of(self, obj: WorldObject) -> str:
        name = name_of(obj.object_type)
        return (
            f"{name}#{self._numbers[obj.object_id]}" if self._counts[obj.object_type] > 1 else name
        )

    def find(self, label: str, world: WorldState) -> WorldObject | None:
        """The instance that a numbered label names."""
        wanted = fold(label)
        numbered = (o for o in world.objects if o.object_id in self._numbers)
        return next(
            (o for o in numbered if wanted == f"{fold(o.object_type)}{self._numbers[o.object_id]}"),
            None,
        )


def in_view(obj: WorldObject) -> bool:
    """AI2-THOR's `visible`: in the frame, unhidden and within reach. What is held counts too."""
    return (obj.visible or obj.is_picked_up) and not obj.gone


def bind(step: Step, situation: Situation, labels: Labels) -> Step:
    """The step with real ids, checked against the catalogue and the action model.

    Where a name fits several objects, the nearest for which the step can run is taken. Raises
    `PlannerError` with a message for the model.
    """
    skill, entry = skill_named(step.action), actions.lookup(step.action)
    step = dataclasses.replace(
        step, action=skill.value if skill else entry.name if entry else step.action
    )
    targeted = action_name(step) in ("place", "pour")
    if action_name(step) == "place" and not step.target:
        step = dataclasses.replace(step, object="", target=step.object)
    if not targeted:
        step = dataclasses.replace(step, target="")
    if skill is Skill.WAIT or (entry and not entry.subject):
        step = dataclasses.replace(step, object="")
    actions.validate(step, situation.world)
    going = action_name(step) == "navigate"
    subjects = _candidates(step.object, situation, labels, going=going)
    targets = _candidates(step.target, situation, labels, going=False)
    faults = []
    for subject, target in itertools.product(subjects, targets):
        bound = dataclasses.replace(
            step,
            object=subject.object_type if subject else "",
            object_id=subject.object_id if subject else "",
            target=target.object_type if target else "",
            target_id=target.object_id if target else "",
        )
        found = situation.check([bound])
        if not found:
            return bound
        faults.append(found[0])
    raise PlannerError(faults[0].code, faults[0].message.partition("): ")[2] or faults[0].message)


def _candidates(
    name: str, situation: Situation, labels: Labels, *, going: bool
) -> Sequence[WorldObject | None]:
    """The robot can go to what it knows of and is not shut away. All else must be in view."""
    if not name:
        return [None]
    world = situation.world
    named = [obj for obj in _named(name, situation, labels) if not obj.gone]
    usable = [obj for obj in named if in_view(obj) or (going and not world.shut_in(obj))]
    if usable:
        return sorted(usable, key=lambda o: (not o.is_picked_up, world.distance(o)))[:_CANDIDATES]
    # An invented object and a hidden one get the same words, so the model learns nothing unseen.
    advice = (
        "Look elsewhere, or open something." if going else "Navigate to it first, if it exists."
    )
    raise PlannerError(ErrorCode.MISSING_OBJECT, f"No {name[:80]!r} is in view. {advice}")


def _named(name: str, situation: Situation, labels: Labels) -> list[WorldObject]:
    world = situation.world
    if exact := world.by_id.get(name) or labels.find(name[:200], world):
        return [exact]
    if any(char.isdigit() or char == "|" for char in name):
        return []
    types = match_name(name[:100], {o.object_type for o in world.objects}, situation.lexicon).types
    types += tuple(kinds.kind(object_type).piece for object_type in types)
    pinned = world.by_id.get(situation.target_object_id)
    if pinned and not pinned.gone and pinned.object_type in types:
        return [pinned]
    return world.of_type(*types)
