"""Settling each referent on one reading, now that all that is wanted of it is known."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Sequence
from functools import partial

from pyplanner.core.conditions import MAX_CONDITIONS
from pyplanner.goals import Predicate, Thing
from pyplanner.household.language.dialogue import Dialogue
from pyplanner.household.language.goal_drafts import GoalDraft, Referent, base_type
from pyplanner.household.language.grounding import missing
from pyplanner.world import WorldObject, WorldState, kinds

_MAX_CHOICES = 8


def choose_things(
    wants: Sequence[GoalDraft], world: WorldState, dialogue: Dialogue
) -> dict[Referent, Thing]:
    """A description for each referent. Different referents get different descriptions."""
    things: dict[Referent, Thing] = {}
    chooser = _Chooser(wants, world, dialogue)
    for want in wants:
        for referent in (want.subject, want.target):
            if referent and referent not in things:
                thing = chooser.thing(referent)
                while thing in things.values() and _must_differ(referent, wants):
                    thing = dataclasses.replace(thing, tag=thing.tag + 1)
                things[referent] = thing
    return things


def _must_differ(referent: Referent, wants: Sequence[GoalDraft]) -> bool:
    """Two mentions of a shelf may be one shelf. Two apples that go to two places may not."""
    placed = any(w.subject is referent and w.predicate is Predicate.IN for w in wants)
    several = len(referent.objects) != 1 or any(obj.sliceable for obj in referent.objects)
    return several and not referent.every and (referent.other or placed)


def _lacks(loads: Sequence[WorldObject], world: WorldState, place: WorldObject) -> bool:
    return not any(world.is_in(load, place) for load in loads)


class _Chooser:
    def __init__(self, wants: Sequence[GoalDraft], world: WorldState, dialogue: Dialogue) -> None:
        self._wants, self._world, self._dialogue = wants, world, dialogue

    def thing(self, referent: Referent) -> Thing:
        if referent.count > MAX_CONDITIONS:
            raise missing(referent.words, ())
        self._pass_over_done(referent)
        self._choose_type(referent)
        self._choose_instance(referent)
        for note in referent.notes:
            self._dialogue.note(note)
        everything = self._world.of_type(
            *(name for whole in referent.types for name in (whole, kinds.kind(whole).piece))
        )
        narrowed = len(referent.objects) < len(everything)
        ids = tuple(obj.object_id for obj in referent.objects) if narrowed else ()
        return Thing(referent.types, ids, referent.count, referent.every)

    def _pass_over_done(self, referent: Referent) -> None:
        """ "Close the drawer" means an open one, and "another apple" one that is not there yet."""
        world = self._world
        first = next((want for want in self._wants if want.subject is referent), None)
        for want in self._wants if referent.other else ():
            if want.target is referent and want.subject:  # "to the other table"
                loads = want.subject.objects
                referent.narrow(partial(_lacks, loads, world))
        if first is None or referent.every:
            return
        if first.predicate is Predicate.OPEN and first.negated:
            referent.narrow(lambda obj: obj.is_open)
        elif first.predicate is Predicate.FILLED and first.negated:
            referent.narrow(lambda obj: obj.is_filled_with_liquid)
        elif first.predicate in (Predicate.CLEAN, Predicate.WASHED) and not first.incidental:
            if referent.definite and not first.negated:
                referent.narrow(lambda obj: obj.is_dirty and base_type(obj) == referent.types[0])
        elif first.predicate is Predicate.SWITCHED_ON:
            if first.negated or referent.rivals or referent.other:
                referent.narrow(lambda obj: world.is_on(obj) == first.negated)
        elif first.predicate is Predicate.IN and first.target and referent.other:
            alone = not any(
                w.subject and w.subject.types == referent.types for w in self._others(first)
            )
            places = first.target.objects
            if alone:
                referent.narrow(lambda obj: not any(world.is_in(obj, place) for place in places))

    def _others(self, want: GoalDraft) -> list[GoalDraft]:
        return [other for other in self._wants if other.subject is not want.subject]

    def _choose_type(self, referent: Referent) -> None:
        if referent.any_type and referent.every and referent.rivals:
            referent.require(lambda obj: base_type(obj) in referent.rivals)
        if not referent.objects or (referent.any_type and (referent.every or not referent.rivals)):
            return
        ranked = sorted(referent.types, key=lambda name: self._objections(name, referent))
        if referent.count > 1 and self._objections(ranked[0], referent)[0]:
            return  # "Two cups", where there is one cup and one mug.
        chosen, said = ranked[0], referent.words
        assumption = f"Took '{said}' to mean the {kinds.words(chosen)}."
        rivals = [name for name in ranked if name in referent.rivals]
        if chosen in rivals and len(rivals) > 1:
            if said.endswith(kinds.words(chosen)):
                other = kinds.words(next(name for name in rivals if name != chosen))
                assumption = f"Took '{said}' not to mean the {other}."
            options = {name: f"the {kinds.words(name)}" for name in rivals}
            chosen = self._dialogue.choose(f"Which is '{said}'?", options, assumption) or chosen
        elif referent.expected.removesuffix("Basin") not in ("", chosen.removesuffix("Basin")):
            self._dialogue.note(assumption)
        referent.types = (chosen,)
        referent.objects = [obj for obj in referent.objects if base_type(obj) == chosen]

    def _objections(self, name: str, referent: Referent) -> tuple[int, ...]:
        """What speaks against a type, gravest first."""
        objects = [obj for obj in referent.objects if base_type(obj) == name]
        too_few = len(objects) < referent.count and not kinds.kind(name).piece
        usual = name == referent.types[0] or name in referent.rivals
        impossible = unusual = idle = 0
        for load, place in self._pairs(name, referent):
            free = self._world.free_placement
            impossible += not any(kinds.fits(a, b, free=free) for a in load for b in place)
            unusual += not any(kinds.fits(a, b) for a in load for b in place)
        for want in self._wants:
            idle += self._asks_nothing(want, referent, objects)
            if want.subject is referent and want.value == "coffee":
                brews = want.predicate is Predicate.FILLED and kinds.fits(name, "CoffeeMachine")
                impossible += not (brews or any(obj.fill_liquid == "coffee" for obj in objects))
        # Only a container gives way to what goes into it; a cup is not swapped for a mug lightly.
        swaps = name in referent.rivals or any(
            kinds.kind(other).single for _, place in self._pairs(name, referent) for other in place
        )
        # A place that was named and is here is not swapped for one that the load would fit.
        fixed = "pickupable" not in kinds.kind(name).traits
        return (
            too_few,
            fixed and not usual and referent.types[0] == referent.expected,
            not (usual or swaps or impossible == 0),
            impossible,
            not usual,
            idle,
            unusual,
        )

    def _asks_nothing(
        self, want: GoalDraft, referent: Referent, objects: list[WorldObject]
    ) -> bool:
        """Whether a thing is only to be moved, and is there already if `referent` is `objects`."""
        subject, target = want.subject, want.target
        if want.predicate is not Predicate.IN or want.negated or not subject or not target:
            return False
        if referent not in (subject, target) or len(self._others(want)) < len(self._wants) - 1:
            return False
        loads, places = (objects if one is referent else one.objects for one in (subject, target))
        there = (sum(self._world.is_in(load, place) for load in loads) for place in places)
        return any(count >= subject.count for count in there)

    def _pairs(
        self, name: str, referent: Referent
    ) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
        """For each placement that a referent is part of, the types of the load and the place."""
        for want in self._wants:
            if want.predicate is Predicate.IN and want.subject and want.target and not want.negated:
                cut = any(
                    w.predicate is Predicate.SLICED and w.subject is want.subject
                    for w in self._wants
                )
                load = (name,) if want.subject is referent else want.subject.types
                load = tuple((kinds.kind(one).piece or one) if cut else one for one in load)
                if referent in (want.subject, want.target):
                    yield load, (name,) if want.target is referent else want.target.types

    def _choose_instance(self, referent: Referent) -> None:
        if not referent.unchecked:
            return
        said = "', '".join(dict.fromkeys(referent.unchecked))
        assumption = f"Could not check '{said}' of '{referent.words}'."
        if referent.count > 1 or referent.every or not 1 < len(referent.objects) <= _MAX_CHOICES:
            self._dialogue.note(assumption)
            return
        options = {obj.object_id: self._point_at(obj) for obj in referent.objects}
        question = f"I cannot check '{said}'. Which is '{referent.words}'?"
        if chosen := self._dialogue.choose(question, options, assumption):
            referent.narrow(lambda obj: obj.object_id == chosen)

    def _point_at(self, obj: WorldObject) -> str:
        places = [place.object_type for place in self._world.parents(obj) if obj.pickupable][:1]
        where = "".join(f" {kinds.kind(p).preposition} the {kinds.words(p)}" for p in places)
        return f"the {kinds.words(obj.object_type)}{where} ({obj.object_id})"
