"""ALFRED's seven task types, scored by ALFRED's own rules and not by the goal checker."""

from __future__ import annotations

from dataclasses import dataclass

from pyplanner.errors import invalid, suggestion
from pyplanner.goals import Condition, Goal, Predicate, Thing
from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner_app.evaluation.scoring.label import shortfall

LOOK = "look_at_obj_in_light"
TWO = "pick_two_obj_and_place"
STACK = "pick_and_place_with_movable_recep"
_TREATMENTS = {
    "pick_heat_then_place_in_recep": Predicate.HEATED,
    "pick_cool_then_place_in_recep": Predicate.COOLED,
    "pick_clean_then_place_in_recep": Predicate.WASHED,
}
TASK_TYPES = ("pick_and_place_simple", TWO, LOOK, STACK, *_TREATMENTS)
_HOW = {
    Predicate.HEATED: "in a microwave when it was switched on",
    Predicate.COOLED: "in the fridge when it was closed",
    Predicate.WASHED: "in the sink basin when its faucet was switched on",
}


def current_type(name: str) -> str:
    """AI2-THOR 5.0.0's name for a type of 2.1.0."""
    return "Bottle" if name.lower() == "glassbottle" else name


def _named(name: str, world: WorldState) -> list[WorldObject]:
    """ALFRED matches a name anywhere in the id, so Knife accepts a ButterKnife."""
    if name == "Glassbottle":  # Its new name would also match SoapBottle and WineBottle.
        return world.of_type(current_type(name))
    return [obj for obj in world.objects if name in obj.object_id]


@dataclass(frozen=True)
class AlfredLabel:
    task_type: str
    object: str
    receptacle: str = ""
    movable_receptacle: str = ""
    toggle: str = ""
    sliced: bool = False

    def __post_init__(self) -> None:
        if self.task_type not in TASK_TYPES:
            hint = suggestion(self.task_type, TASK_TYPES) or f" Known: {', '.join(TASK_TYPES)}."
            raise invalid(f"unknown task_type {self.task_type!r}.{hint}")
        needed = ["object", "toggle" if self.task_type == LOOK else "receptacle"]
        for name in needed + ["movable_receptacle"] * (self.task_type == STACK):
            if not getattr(self, name):
                raise invalid(f"a {self.task_type} row needs its {name!r}.")

    @property
    def types(self) -> tuple[str, ...]:
        names = (self.object, self.movable_receptacle, self.receptacle, self.toggle)
        return tuple(current_type(name) for name in names if name)

    @property
    def goal(self) -> Goal:
        thing = Thing((current_type(self.object),), count=2 if self.task_type == TWO else 1)
        goal = [Condition(Predicate.SLICED, thing)] if self.sliced else []
        if self.task_type == LOOK:
            lamp = Thing((self.toggle,))
            lit = (Condition(Predicate.SWITCHED_ON, lamp), Condition(Predicate.NEAR, lamp))
            return (*goal, Condition(Predicate.HELD, thing), *lit)
        if self.task_type in _TREATMENTS:
            goal.append(Condition(_TREATMENTS[self.task_type], thing))
        if self.task_type == STACK:
            carrier = Thing((self.movable_receptacle,))
            goal.append(Condition(Predicate.IN, thing, carrier))
            thing = carrier
        return (*goal, Condition(Predicate.IN, thing, Thing((self.receptacle,))))

    def scorer(self) -> AlfredScorer:
        return AlfredScorer(self)

    def lacking(self, world: WorldState) -> list[str]:
        count = 2 if self.task_type == TWO and not self.sliced else 1
        names = (self.movable_receptacle, self.receptacle, self.toggle)
        needs = {name: (len(_named(name, world)), 1) for name in names if name}
        portable = sum(obj.pickupable for obj in _named(self.object, world))
        return shortfall(needs | {self.object: (portable, count)})


class AlfredScorer:
    """Heated, cooled and cleaned are events that never fade. Doors and taps are ignored."""

    def __init__(self, label: AlfredLabel) -> None:
        self._label = label
        self._treatment = _TREATMENTS.get(label.task_type)
        self._treated: set[str] = set()
        self._world = WorldState()

    def observe(self, world: WorldState) -> None:
        before, self._world = self._world, world
        for appliance in self._just_used(before, world):
            self._treated.update(appliance.receptacle_object_ids)

    def _just_used(self, before: WorldState, world: WorldState) -> list[WorldObject]:
        def was(obj: WorldObject) -> WorldObject:
            return before.by_id.get(obj.object_id, obj)

        def started(obj: WorldObject | None) -> bool:
            return obj is not None and obj.is_toggled and not was(obj).is_toggled

        if self._treatment is Predicate.HEATED:
            return [oven for oven in world.of_type("Microwave") if started(oven)]
        if self._treatment is Predicate.COOLED:
            return [one for one in world.of_type("Fridge") if was(one).is_open and not one.is_open]
        if self._treatment is Predicate.WASHED:
            return [basin for basin in world.of_type("SinkBasin") if started(world.tap_of(basin))]
        return []

    def unmet(self) -> list[str]:
        label, world = self._label, self._world
        name = label.object + ("Sliced" if label.sliced else "")
        things = {obj.object_id for obj in _named(name, world) if obj.pickupable}
        if label.task_type == LOOK:
            return self._unmet_look(name, things)
        if self._treatment:
            things &= self._treated
            if not things:
                return [f"No {name} was {_HOW[self._treatment]}."]
            name = f"{self._treatment.value} {name}"
        if label.task_type == STACK:
            things = {
                carrier.object_id
                for carrier in _named(label.movable_receptacle, world)
                if carrier.pickupable and things.intersection(carrier.receptacle_object_ids)
            }
            if not things:
                return [f"No {label.movable_receptacle} holds any {name}."]
            name = f"{label.movable_receptacle} with the {name} in it"
        needed = 2 if label.task_type == TWO else 1
        for receptacle in _named(label.receptacle, world):
            if len(things.intersection(receptacle.receptacle_object_ids)) >= needed:
                return []
        word = kinds.kind(label.receptacle).preposition
        if needed == 2:
            return [f"No {label.receptacle} has two of {name} {word} it."]
        return [f"No {name} is {word} any {label.receptacle}."]

    def share_met(self) -> float:
        """ALFRED counts slicing, treating and placing each alone, and then all of them at once."""
        label, world = self._label, self._world
        name = label.object + ("Sliced" if label.sliced else "")
        things = {obj.object_id for obj in _named(name, world) if obj.pickupable}
        wanted = range(2 if label.task_type == TWO else 1)
        conditions = [len(things) > count for count in wanted if label.sliced]

        def most_in(receptacle: str, ids: set[str]) -> int:
            counts = (len(ids & {*o.receptacle_object_ids}) for o in _named(receptacle, world))
            return max(counts, default=0)

        if label.task_type == LOOK:
            conditions += [len(self.unmet()) <= count for count in range(2)]
        elif label.task_type == STACK:
            carriers = {obj.object_id for obj in _named(label.movable_receptacle, world)}
            conditions.append(most_in(label.movable_receptacle, things) > 0)
            conditions += [most_in(label.receptacle, carriers) > 0, not self.unmet()]
        else:
            conditions += [most_in(label.receptacle, things) > count for count in wanted]
            if self._treatment:
                conditions += [bool(things & self._treated), not self.unmet()]
        return sum(conditions) / len(conditions)

    def _unmet_look(self, name: str, things: set[str]) -> list[str]:
        held, toggle = self._world.held, self._label.toggle
        unmet = [] if held and held.object_id in things else [f"No {name} is held."]
        if not any(lamp.is_toggled and lamp.visible for lamp in _named(toggle, self._world)):
            unmet.append(f"No {toggle} is on and in view.")
        return unmet
