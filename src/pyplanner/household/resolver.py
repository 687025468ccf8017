"""Finding the objects that the steps of a written plan can mean."""

from __future__ import annotations

import dataclasses
import heapq
import string
from collections.abc import Sequence

from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, PlannerError, suggestion
from pyplanner.household import actions
from pyplanner.household.model import action_model, action_name, takes_target
from pyplanner.household.names import TypeLookup, match_name
from pyplanner.household.scene_text import name_of, room_names
from pyplanner.household.scope import as_receptacle, effort, walking_in
from pyplanner.household.skills import skill_named
from pyplanner.household.slices import future_pieces
from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner.world.ids import whole_id

_INSTANCES = 6
_PIECES = 3
IN_HAND = ("place", "pour", "pour-out", "drop", "throw")
"""The actions whose object may go unnamed, because it is whatever the robot holds."""


@dataclasses.dataclass(frozen=True)
class Reference:
    """A step with its action spelled properly, and the objects that its names can mean."""

    step: Step
    action: str
    subjects: tuple[WorldObject, ...] = ()
    targets: tuple[WorldObject, ...] = ()


class Resolver:
    def __init__(self, world: WorldState, lexicon: TypeLookup, plan: Sequence[Step]) -> None:
        self._world, self._lexicon = world, lexicon
        self._types = dict(world.by_type)
        self.assumptions: list[str] = []
        if any(action_name(step) == "slice" for step in plan):
            for whole in (obj for obj in world.objects if obj.sliceable):
                for piece in future_pieces(whole, _PIECES):
                    self._types[piece.object_type] = [
                        *self._types.get(piece.object_type, ()),
                        piece,
                    ]
        self._by_id = world.by_id | {o.object_id: o for os in self._types.values() for o in os}

    def resolve(self, step: Step) -> Reference:
        """Raises `PlannerError` for an unknown action, or a name that fits nothing or is a tie."""
        skill, entry, name = (
            skill_named(step.action),
            actions.lookup(step.action),
            action_name(step),
        )
        if skill is None and entry is None:
            actions.validate(step, self._world)
        step = dataclasses.replace(
            step, action=skill.value if skill else entry.name if entry else ""
        )
        if (
            entry
            and not skill
            and entry.subject == "target"
            and not (step.target or step.target_id)
        ):
            step = dataclasses.replace(
                step, object="", object_id="", target=step.object, target_id=step.object_id
            )
        takes_object = action_model().actions[name].parameters if name else entry and entry.subject
        subjects = self._objects(step.object, step.object_id) if takes_object else ()
        targets = self._objects(step.target, step.target_id) if takes_target(name) else ()
        if name in ("turn-on", "turn-off"):
            subjects = tuple(self._world.tap_of(obj) or obj for obj in subjects)
        if name and takes_object and not subjects and name not in IN_HAND:
            raise PlannerError(ErrorCode.INVALID_PLAN, "It names no object.")
        return Reference(step, name, subjects, self.receptacles(targets))

    def receptacles(self, objects: Sequence[WorldObject]) -> tuple[WorldObject, ...]:
        return tuple(as_receptacle(obj, self._world) for obj in objects)

    def real(self, obj: WorldObject) -> WorldObject:
        """An object itself, or the whole that stands in for a future piece."""
        return self._world.by_id.get(obj.object_id) or self._world.by_id[whole_id(obj.object_id)]

    def _objects(self, name: str, object_id: str) -> tuple[WorldObject, ...]:
        if known := self._by_id.get(object_id or name):
            return (known,)
        if object_id or "|" in name:
            message = f"The scene has no object with the id {(object_id or name)[:100]!r}."
            raise PlannerError(ErrorCode.MISSING_OBJECT, message)
        if not name:
            return ()
        if floors := self._floors(name):
            return floors
        match = match_name(name[:100], self._types, self._lexicon)
        if not match.types:
            message = f"The scene has no {name[:100]!r}.{suggestion(name, self._types)}"
            raise PlannerError(ErrorCode.MISSING_OBJECT, message)
        if match.tie:
            message = f"{name!r} could be {' or '.join(match.types)}; name one."
            raise PlannerError(ErrorCode.AMBIGUOUS, message, choices=match.types)
        chosen = match.types[0]
        if len(match.types) > 1:
            others = " or ".join(match.types[1:])
            self.assumptions.append(f"Took {name!r} to mean {chosen}, not {others}.")
        pieces = self._types.get(kinds.kind(chosen).piece, [])
        return (*self._nearest(self._types[chosen]), *self._nearest(pieces))

    def _floors(self, name: str) -> tuple[WorldObject, ...]:
        """The floors of the rooms that a name fits. "Bedroom" fits Bedroom1 and Bedroom2."""
        plain, by_id = name_of(name).lower(), self._world.by_id
        rooms = (
            room
            for known, room in room_names(self._world).items()
            if plain in (known.lower(), known.lower().rstrip(string.digits))
        )
        return tuple(self._nearest([by_id[r.room_id] for r in rooms if r.room_id in by_id]))

    def _nearest(self, objects: Sequence[WorldObject]) -> list[WorldObject]:
        walking = walking_in(self._world)
        here = walking.start
        return heapq.nsmallest(
            _INSTANCES, objects, key=lambda o: effort(self.real(o), here, walking)
        )
