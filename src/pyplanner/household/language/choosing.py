"""Settling each referent on one reading, now that all that is wanted of it is known."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from pyplanner.core.conditions import MAX_CONDITIONS
from pyplanner.goals import Predicate, Thing
from pyplanner.household.language.dialogue import Dialogue
from pyplanner.household.language.goal_drafts import GoalDraft, Referent, base_type
from pyplanner.household.language.narrowing import missing
from pyplanner.household.language.pointing import describe_among
from pyplanner.household.language.syntax import Unreadable
from pyplanner.world import WorldObject, WorldState, kinds

P = Predicate
_MAX_CHOICES = 8
_FOR_GOOD = (P.SLICED, P.COOKED, P.BROKEN, P.USED_UP, P.POURED, P.DROPPED, P.THROWN)


def choose_things(
    drafts: Sequence[GoalDraft], named: Sequence[Referent], world: WorldState, dialogue: Dialogue
) -> dict[Referent, Thing]:
    """A description for each referent of the drafts. Different objects get different tags.

    Whatever was said of these, or of the others `named`, and could not be checked is settled here.
    """
    things: dict[Referent, Thing] = {}
    chooser = _Chooser(drafts, world, dialogue)
    for draft in drafts:
        for referent in (draft.subject, draft.target):
            if referent and referent not in things:
                thing = chooser.thing(referent)
                if _must_differ(referent, drafts):
                    tags = [
                        t.tag for other, t in things.items() if _may_be_one(referent, other, drafts)
                    ]
                    thing = dataclasses.replace(thing, tag=max(tags, default=-1) + 1)
                things[referent] = thing
    for referent in named:
        if referent not in things:
            chooser.thing(referent)
    return things


def _must_differ(referent: Referent, drafts: Sequence[GoalDraft]) -> bool:
    """Two mentions of a shelf may be one shelf. Two apples that go to two places may not."""
    placed = any(w.subject is referent and w.predicate is Predicate.IN for w in drafts)
    return not referent.every and (referent.other or referent.counted or placed)


def _may_be_one(referent: Referent, other: Referent, drafts: Sequence[GoalDraft]) -> bool:
    """Whether two referents could be bound to one object, though they were meant as two."""
    if other.every or set(referent.types).isdisjoint(other.types):
        return False
    if referent.objects and set(referent.objects).isdisjoint(other.objects):
        return False
    return referent.other or referent.counted or any(draft.subject is other for draft in drafts)


def _lacks(loads: Sequence[WorldObject], world: WorldState, place: WorldObject) -> bool:
    return not any(world.is_in(load, place) for load in loads)


class _Chooser:
    def __init__(self, drafts: Sequence[GoalDraft], world: WorldState, dialogue: Dialogue) -> None:
        self._drafts, self._world, self._dialogue = drafts, world, dialogue

    def thing(self, referent: Referent) -> Thing:
        if referent.count > MAX_CONDITIONS:
            raise missing(referent.words, ())
        self._pass_over_done(referent)
        self._choose_type(referent)
        self._account_for(referent)
        for note in referent.notes:
            self._dialogue.note(note)
        everything = self._world.of_type(
            *(name for whole in referent.types for name in (whole, kinds.kind(whole).piece))
        )
        narrowed = len(referent.objects) < len(everything) or referent.is_room
        ids = tuple(obj.object_id for obj in referent.objects) if narrowed else ()
        return Thing(referent.types, ids, referent.count, referent.every)

    def _pass_over_done(self, referent: Referent) -> None:
        """ "Close the drawer" means an open one, and "another apple" one that is not there yet."""
        world = self._world
        first = next((draft for draft in self._drafts if draft.subject is referent), None)
        for draft in self._drafts if referent.other else ():
            if draft.target is referent and draft.subject:  # "to the other table"
                loads = draft.subject.objects
                referent.narrow(partial(_lacks, loads, world))
        if first is None or referent.every:
            return
        if first.predicate is Predicate.OPEN and (first.negated or self._is_a_change(first)):
            referent.narrow(lambda obj: obj.is_open == first.negated)
        elif first.predicate is Predicate.FILLED and first.negated:
            referent.narrow(lambda obj: obj.is_filled_with_liquid)
        elif first.predicate in (Predicate.CLEAN, Predicate.WASHED) and not first.incidental:
            if referent.definite and not first.negated:
                referent.narrow(lambda obj: obj.is_dirty and base_type(obj) == referent.types[0])
        elif first.predicate is Predicate.SWITCHED_ON:
            if first.negated or referent.rivals or referent.other or self._is_a_change(first):
                referent.narrow(lambda obj: world.is_on(obj) == first.negated)
        elif first.predicate is Predicate.IN and first.target and referent.other:
            alone = not any(
                w.subject and w.subject.types == referent.types for w in self._others(first)
            )
            places = first.target.objects
            if alone:
                referent.narrow(lambda obj: not any(world.is_in(obj, place) for place in places))

    def _is_a_change(self, draft: GoalDraft) -> bool:
        """Whether it is "open the door", which is not met by another door that is open already."""
        return self._world.complete and not (draft.incidental or draft.lasting)

    def _others(self, draft: GoalDraft) -> list[GoalDraft]:
        return [other for other in self._drafts if other.subject is not draft.subject]

    def _choose_type(self, referent: Referent) -> None:
        if referent.any_type and referent.similar:
            referent.narrow(lambda obj: base_type(obj) not in referent.similar)
        if referent.any_type and referent.every and referent.rivals:
            referent.require(lambda obj: base_type(obj) in referent.rivals)
        if not referent.objects or (referent.any_type and (referent.every or not referent.rivals)):
            return
        ranked = sorted(referent.types, key=lambda name: self._objections(name, referent))
        if self._objections(ranked[0], referent)[0]:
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
        elif chosen not in referent.similar and referent.expected.removesuffix("Basin") not in (
            "",
            chosen.removesuffix("Basin"),
        ):
            self._dialogue.note(assumption)
        referent.types = (chosen,)
        referent.objects = [obj for obj in referent.objects if base_type(obj) == chosen]

    def _needed(self, referent: Referent) -> int:
        """How many objects it takes, with its like: "one knife here and one knife there"."""
        subjects = {draft.subject for draft in self._drafts if draft.subject}
        alike = [one for one in subjects if one.counted and set(one.types) & set(referent.types)]
        return sum(one.count for one in alike) if referent in alike else referent.count

    def _objections(self, name: str, referent: Referent) -> tuple[int, ...]:
        """What speaks against a type, gravest first."""
        objects = [obj for obj in referent.objects if base_type(obj) == name]
        too_few = len(objects) < self._needed(referent) and not kinds.kind(name).piece
        usual = name == referent.types[0] or name in referent.rivals
        impossible = unusual = idle = 0
        for load, place in self._pairs(name, referent):
            free = self._world.free_placement
            impossible += not any(kinds.fits(a, b, free=free) for a in load for b in place)
            unusual += not any(kinds.fits(a, b) for a in load for b in place)
        for draft in self._drafts:
            idle += self._asks_nothing(draft, referent, objects)
            if draft.subject is referent and draft.value == "coffee":
                brews = draft.predicate is Predicate.FILLED and kinds.fits(name, "CoffeeMachine")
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
        self, draft: GoalDraft, referent: Referent, objects: list[WorldObject]
    ) -> bool:
        """Whether a thing is only to be moved, and is there already if `referent` is `objects`."""
        subject, target = draft.subject, draft.target
        if draft.predicate is not Predicate.IN or draft.negated or not subject or not target:
            return False
        if referent not in (subject, target) or len(self._others(draft)) < len(self._drafts) - 1:
            return False
        loads, places = (objects if one is referent else one.objects for one in (subject, target))
        there = Counter(held.object_id for load in loads for held in self._world.ancestors(load))
        return any(there[place.object_id] >= subject.count for place in places)

    def _pairs(
        self, name: str, referent: Referent
    ) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
        """For each placement that a referent is part of, the types of the load and the place."""
        for draft in self._drafts:
            if (
                draft.predicate is Predicate.IN
                and draft.subject
                and draft.target
                and not draft.negated
            ):
                cut = any(
                    w.predicate is Predicate.SLICED and w.subject is draft.subject
                    for w in self._drafts
                )
                load = (name,) if draft.subject is referent else draft.subject.types
                load = tuple((kinds.kind(one).piece or one) if cut else one for one in load)
                if referent in (draft.subject, draft.target):
                    yield load, (name,) if draft.target is referent else draft.target.types

    def _account_for(self, referent: Referent) -> None:
        """Only what tells equal things apart is assumed, and only for a harmless act."""
        dialogue, words = self._dialogue, referent.words
        several = referent.every and len(referent.objects) > 1
        nouns = " or ".join(map(kinds.words, referent.types[:3]))
        anyway = f"take {'every' if several else 'any'} {nouns}"
        if stand_ins := [name for name in referent.types if name in referent.similar]:
            instead = f"use the {kinds.words(stand_ins[0])}"
            if referent.objects:
                dialogue.concede(words, f"I found nothing that is '{words}'.", instead, word=words)
        for said in referent.misfits:
            dialogue.concede(said, f"Nothing fits '{said}'.", anyway, word=words)
        for said in referent.unobservable:
            reason = f"I cannot observe '{said}' of '{words}'."
            if several or (referent.any_type and referent.types[2:]):
                raise Unreadable(f"{reason} Which do you mean?", word=words, settled=True)
            dialogue.concede(words, reason, anyway, word=words)
        if referent.unchecked:
            self._choose_instance(
                referent, anyway, harmless=not (several or self._is_final(referent))
            )

    def _is_final(self, referent: Referent) -> bool:
        """Whether something is done to it that cannot be undone."""
        return any(
            (draft.predicate in _FOR_GOOD and not draft.negated)
            or (draft.predicate is P.FILLED and draft.negated)
            or (draft.predicate is P.HEATED and referent.can(lambda obj: obj.cookable))
            or bool(draft.target and "GarbageCan" in draft.target.types and not draft.negated)
            for draft in self._drafts
            if draft.subject is referent
        )

    def _choose_instance(self, referent: Referent, anyway: str, *, harmless: bool) -> None:
        dialogue, words = self._dialogue, referent.words
        said = "', '".join(dict.fromkeys(referent.unchecked))
        assumption = f"Could not check '{said}' of '{words}'."
        one_of_few = (
            referent.count == 1 and not referent.every and 1 < len(referent.objects) <= _MAX_CHOICES
        )
        if one_of_few and (harmless or not dialogue.substitute):
            options = describe_among(referent.objects, self._world)
            question = f"I cannot check '{said}'. Which is '{words}'?"
            if chosen := dialogue.choose(question, options, assumption, insist=not harmless):
                referent.narrow(lambda obj: obj.object_id == chosen)
        elif harmless:
            dialogue.note(assumption)
        else:
            dialogue.concede(words, f"I cannot check '{said}' of '{words}'.", anyway, word=words)
