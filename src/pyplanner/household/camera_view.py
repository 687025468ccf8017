"""From the names that a model writes to objects that are really there, and in view."""

from __future__ import annotations

import dataclasses
import itertools
from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household import actions
from pyplanner.household.model import action_name, takes_target
from pyplanner.household.names import TypeLookup, match_name
from pyplanner.household.scene_text import name_of, states_of
from pyplanner.household.skills import Skill, skill_named
from pyplanner.models.reader import fold
from pyplanner.world import WorldObject, WorldState, kinds

_CANDIDATES = 4
_MAX_LISTED = 40


class HouseholdView:
    """Its labels, such as Cabinet#2, stay the same throughout a task."""

    def __init__(self, lexicon: TypeLookup, target_object_id: str) -> None:
        entries = actions.catalogue()
        self.actions: Sequence[str] = (*(s.value for s in Skill), *(e.name for e in entries))
        self.catalogue = ", ".join(
            e.name
            + "".join(f" {a.name}=" for a in e.arguments if a.required or a.name == "degrees")
            for e in entries
        )
        self._lexicon, self._pinned = lexicon, target_object_id
        self._numbers: dict[str, int] = {}
        self._counts: Counter[str] = Counter()

    def update(self, world: WorldState) -> None:
        for key in sorted(world.by_id.keys() - self._numbers.keys()):
            object_type = world.by_id[key].object_type
            self._counts[object_type] += 1
            self._numbers[key] = self._counts[object_type]

    def label(self, obj: WorldObject) -> str:
        name = name_of(obj.object_type)
        return (
            f"{name}#{self._numbers[obj.object_id]}" if self._counts[obj.object_type] > 1 else name
        )

    def _find(self, label: str, world: WorldState) -> WorldObject | None:
        """The instance that a numbered label names."""
        wanted = fold(label)
        numbered = (o for o in world.objects if o.object_id in self._numbers)
        return next(
            (o for o in numbered if wanted == f"{fold(o.object_type)}{self._numbers[o.object_id]}"),
            None,
        )

    def circumstances(self, world: WorldState) -> Hashable:
        """All that an action could have changed, without the jitter of a physics engine."""
        agent = world.agent
        pose = (*agent.position, *agent.rotation, agent.camera_horizon, agent.is_standing)
        return (
            tuple(round(value, 2) for value in pose),
            frozenset(
                (
                    o.object_id,
                    *(round(v, 1) for v in o.position),
                    o.is_picked_up,
                    states_of(o, world),
                )
                for o in world.objects
            ),
        )

    def in_reach(self, world: WorldState) -> tuple[str, str]:
        near = sorted(
            (obj for obj in world.objects if in_view(obj) and obj is not world.held),
            key=lambda obj: (not obj.pickupable, obj.object_id),
        )
        listed = ", ".join(self._described(obj, world) for obj in near[:_MAX_LISTED])
        return listed or "nothing", self._described(world.held, world) if world.held else "nothing"

    def _described(self, obj: WorldObject, world: WorldState) -> str:
        states = ", ".join(states_of(obj, world))
        return self.label(obj) + (f" ({states})" if states else "")

    def bind(self, step: Step, world: WorldState, check: Callable[[Step], None]) -> Step:
        """The step with real ids, checked against the catalogue and the action model.

        Where a name fits several objects, the nearest for which the step can run is taken. Raises
        `PlannerError` with a message for the model.
        """
        skill, entry = skill_named(step.action), actions.lookup(step.action)
        step = dataclasses.replace(
            step, action=skill.value if skill else entry.name if entry else step.action
        )
        targeted = takes_target(action_name(step))
        if action_name(step) == "place" and not step.target:
            step = dataclasses.replace(step, object="", target=step.object)
        if not targeted:
            step = dataclasses.replace(step, target="")
        if skill is Skill.WAIT or (entry and not entry.subject):
            step = dataclasses.replace(step, object="")
        actions.validate(step, world)
        going = action_name(step) == "navigate"
        subjects = self._candidates(step.object, world, going=going)
        targets = self._candidates(step.target, world, going=False)
        faults = []
        for subject, target in itertools.product(subjects, targets):
            bound = dataclasses.replace(
                step,
                object=subject.object_type if subject else "",
                object_id=subject.object_id if subject else "",
                target=target.object_type if target else "",
                target_id=target.object_id if target else "",
            )
            try:
                check(bound)
            except PlannerError as error:
                faults.append(error)
            else:
                return bound
        raise faults[0]

    def _candidates(
        self, name: str, world: WorldState, *, going: bool
    ) -> Sequence[WorldObject | None]:
        """The robot can go to what it knows of and is not shut away. All else must be in view."""
        if not name:
            return [None]
        named = [obj for obj in self._named(name, world) if not obj.gone]
        usable = [obj for obj in named if in_view(obj) or (going and not world.shut_in(obj))]
        if usable:
            return sorted(usable, key=lambda o: (not o.is_picked_up, world.distance(o)))[
                :_CANDIDATES
            ]
        # An invented object and a hidden one get the same words, which give nothing away.
        advice = (
            "Look elsewhere, or open something." if going else "Navigate to it first, if it exists."
        )
        raise PlannerError(ErrorCode.MISSING_OBJECT, f"No {name[:80]!r} is in view. {advice}")

    def _named(self, name: str, world: WorldState) -> list[WorldObject]:
        if exact := world.by_id.get(name) or self._find(name[:200], world):
            return [exact]
        if any(char.isdigit() or char == "|" for char in name):
            return []
        types = match_name(name[:100], {o.object_type for o in world.objects}, self._lexicon).types
        types += tuple(kinds.kind(object_type).piece for object_type in types)
        pinned = world.by_id.get(self._pinned)
        if pinned and not pinned.gone and pinned.object_type in types:
            return [pinned]
        return world.of_type(*types)


def in_view(obj: WorldObject) -> bool:
    """AI2-THOR's `visible`: in the frame, unhidden and within reach. What is held counts too."""
    return (obj.visible or obj.is_picked_up) and not obj.gone
