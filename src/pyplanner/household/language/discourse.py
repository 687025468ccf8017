"""What a request has spoken of so far, and what it wants of those things."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from pyplanner.goals import Predicate
from pyplanner.household.language.complements import IT
from pyplanner.household.language.dialogue import Dialogue
from pyplanner.household.language.frames import MEANS, RESTING, Frame, Mention, Slot
from pyplanner.household.language.goal_drafts import (
    GoalDraft,
    Need,
    Referent,
    anything,
    fillable,
    holder,
    openable,
    portable,
    sliceable,
    switchable,
)
from pyplanner.household.language.grounding import Grounder, in_state
from pyplanner.household.language.syntax import Kind, Phrase, Unreadable
from pyplanner.world import kinds

# For each of the lexicon's states: the predicate, whether it is negated, and what it needs.
_STATES: dict[str, tuple[Predicate, bool, Need]] = {
    "clean": (Predicate.CLEAN, False, anything),
    "washed": (Predicate.WASHED, False, anything),
    "dirty": (Predicate.CLEAN, True, lambda obj: obj.dirtyable),
    "heated": (Predicate.HEATED, False, portable),
    "cooled": (Predicate.COOLED, False, portable),
    "cooked": (Predicate.COOKED, False, portable),
    "toasted": (Predicate.COOKED, False, portable),
    "sliced": (Predicate.SLICED, False, sliceable),
    "whole": (Predicate.SLICED, True, sliceable),
    "open": (Predicate.OPEN, False, openable),
    "closed": (Predicate.OPEN, True, openable),
    "running": (Predicate.SWITCHED_ON, False, switchable),
    "stopped": (Predicate.SWITCHED_ON, True, switchable),
    "full": (Predicate.FILLED, False, fillable),
    "empty": (Predicate.FILLED, True, fillable),
    "alone": (Predicate.HELD, True, anything),
    "broken": (Predicate.BROKEN, False, lambda obj: obj.breakable),
}
_BROUGHT_ABOUT = ("clean", "washed", "heated", "cooled", "cooked", "toasted", "sliced", "full")


def need_of(state: str) -> Need:
    """What a thing must be like to be brought into a state."""
    return _STATES[state][2]


class Discourse:
    """Verbs call `themes` and `refer` for their things, and `want` for what should hold of them."""

    def __init__(self, scene: Grounder, dialogue: Dialogue) -> None:
        self.scene = scene
        self.dialogue = dialogue
        self.wants: list[GoalDraft] = []
        self.clause = 0
        self.speaks_of_light = False
        self._recent: list[Referent] = []
        self._themes: list[Referent] = []

    def fork(self) -> Discourse:
        """A copy in which something can be tried. It shares the things, and nothing else."""
        copy = Discourse(self.scene, self.dialogue)
        copy.adopt(self)
        return copy

    def adopt(self, other: Discourse) -> None:
        self.wants, self._recent = list(other.wants), list(other._recent)
        self._themes, self.clause = other._themes, other.clause
        self.speaks_of_light = other.speaks_of_light

    def want(
        self,
        predicate: Predicate,
        subject: Referent | None = None,
        target: Referent | None = None,
        *,
        value: str = "",
        negated: bool = False,
    ) -> GoalDraft:
        want = GoalDraft(predicate, subject, target, value, negated, clause=self.clause)
        self.wants.append(want)
        return want

    def want_state(self, thing: Referent, state: str) -> GoalDraft:
        """Ask for one of the lexicon's states, as nearly as AI2-THOR has it."""
        predicate, negated, need = _STATES[state]
        thing.require(need)
        if predicate is Predicate.COOKED and not _cooks(thing, state):
            predicate = Predicate.HEATED
            self.dialogue.note(f"AI2-THOR cannot cook {thing.words}, so it is heated.")
        return self.want(predicate, thing, negated=negated)

    def wanted(self, predicate: Predicate, thing: Referent) -> GoalDraft | None:
        """The last such want about a thing."""
        about = (w for w in reversed(self.wants) if w.predicate is predicate and w.subject is thing)
        return next(about, None)

    def carrier(self, thing: Referent) -> Referent:
        """The portable container that a thing has been put into, or else the thing."""
        for _ in range(4):
            place = self.wanted(Predicate.IN, thing)
            if not (place and place.target and not place.negated and place.target.can(portable)):
                break
            thing = place.target
        return thing

    def themes(self, frame: Frame, need: Need, *, moving: bool = False) -> list[Referent]:
        """The verb's objects, once it has claimed its slots. With none, it is about "it"."""
        self.settle(frame)
        found: list[Referent] = []
        for mention in frame.objects or [Mention(IT)]:
            if mention.phrase.kind is not Kind.PERSON:
                found += self.refer(mention, need, unlike=found, moving=moving)
        if not found:
            raise Unreadable(f"What should I {frame.clause.verb or 'do'}?")
        self._themes = list(dict.fromkeys(found))
        self._recall(*self._themes)
        return self._themes

    def settle(self, frame: Frame) -> None:
        """Attach what describes, and report what has no part in the goal."""
        frame.claim(("for",), lambda mention: mention.phrase.kind is Kind.PERSON)
        for slot in frame.attach():
            if slot.negated or slot.relation in ("except", "without"):
                raise Unreadable(
                    f"I cannot tell what '{frame.clause.words}' rules out.", settled=True
                )
            self.dialogue.note(f"Left '{slot.relation} {slot.first.phrase.words}' out of the goal.")

    def other(self, slot: Slot, need: Need, themes: Collection[Referent] = ()) -> Referent:
        """A place or a tool of the verb, which is one thing and is none of its objects."""
        slot.first.phrase = replace(slot.first.phrase, plural=False, count=0)
        thing = self.refer(slot.first, need, unlike=themes)[0]
        self._recall(*themes, thing)
        return thing

    def assumed(self, words: str, types: Sequence[str], need: Need = anything) -> Referent:
        """Something that the request implies: one that it has spoken of, or else any."""
        for thing in self._recent:
            if not set(types).isdisjoint(thing.types[:1]) and thing.can(need):
                return thing
        thing = self.scene.of_types(words, types)
        thing.expected = ""
        self._recent.append(thing)
        return thing

    def refer(
        self,
        mention: Mention,
        need: Need,
        *,
        unlike: Collection[Referent] = (),
        moving: bool = False,
    ) -> list[Referent]:
        phrase = mention.phrase
        company = self._company(mention)
        if phrase.kind is Kind.PRONOUN or (phrase.kind is Kind.REGION and phrase.parts):
            things = self._antecedents(mention, need, unlike)
            things = [self.carrier(thing) for thing in things] if moving else things
        else:
            things = [self._named(mention, need, unlike, moving=moving)]
        for thing in things:
            self._describe(thing, phrase, moving=moving)
        for slot in company:
            things = self._accompany(things, slot, moving=moving)
        return things

    def _company(self, mention: Mention) -> list[Slot]:
        """Take out the hints that ask for something: "with a pen in it", "along with the fork"."""
        asked = []
        for slot in mention.hints:
            first = slot.first
            goods = first.has("pickupable") and "none" not in first.phrase.determiners
            if not (mention.has("pickupable") and goods) or slot.negated:
                continue
            if slot.relation in (*MEANS, "along_with", "of"):
                asked.append(slot)
            elif slot.relation in RESTING and first.has("receptacle") and not slot.relative:
                places = self.scene.find(first)
                if not any(self.scene.is_at(obj, places) for obj in self.scene.find(mention)):
                    asked.append(slot)  # "move a spoon in a bowl to the table"
        mention.hints = [slot for slot in mention.hints if slot not in asked]
        return asked

    def _accompany(self, things: list[Referent], slot: Slot, *, moving: bool) -> list[Referent]:
        host = things[0]
        for mention in slot.mentions:
            if mention.phrase.kind is Kind.LIQUID and host.can(fillable):
                self.want(Predicate.FILLED, host, value=mention.phrase.liquid)
                continue
            if not mention.names_something:
                continue
            for other in self.refer(mention, portable, unlike=things):
                if slot.relation in (*MEANS, "of") and host.can(holder):
                    host.require(holder)
                    self.want(Predicate.IN, other, host)
                elif slot.relation != "along_with" and other.can(holder):
                    other.require(holder)
                    self.want(Predicate.IN, host, other)
                    things = [other] if moving else things
                else:
                    things = [*things, other]
        return things

    def _describe(self, thing: Referent, phrase: Phrase, *, moving: bool) -> None:
        """ "A chilled apple" is asked for; "the open drawer" has only been picked out."""
        world = self.scene.world
        bottled = phrase.liquid == "wine" and thing.types[0] == "WineBottle"
        if phrase.liquid and not (bottled or self.wanted(Predicate.FILLED, thing)):
            self.want(Predicate.FILLED, thing, value=phrase.liquid).incidental = thing.definite
        for state in sorted(phrase.states, key=lambda state: state != "sliced"):
            predicate, _, need = _STATES[state]
            absent = not any(in_state(obj, state, world) for obj in thing.objects)
            asked = state in _BROUGHT_ABOUT and thing.can(lambda o: o.pickupable or o.dirtyable)
            asked |= state == "running" and absent and not thing.definite
            asked |= state == "open" and absent and moving and not thing.definite
            earlier = self.wanted(predicate, thing)
            if asked and thing.can(need) and not (earlier and not earlier.negated):
                self.want_state(thing, state).incidental = thing.definite

    def _named(
        self, mention: Mention, need: Need, unlike: Collection[Referent], *, moving: bool
    ) -> Referent:
        phrase = mention.phrase
        for earlier in self._recent if phrase.liquid else ():
            filled = self.wanted(Predicate.FILLED, earlier)
            if phrase.kind is Kind.LIQUID and filled and filled.value in ("", phrase.liquid):
                return earlier
        thing = self.scene.ground(mention)
        thing.require(need)
        for earlier in self._recent:
            if earlier not in unlike and self._is_same(thing, earlier, phrase, moving=moving):
                if phrase.count and "sliced" in phrase.states:
                    earlier.count = phrase.count
                return earlier
        self._recent.append(thing)
        return thing

    def _is_same(self, thing: Referent, earlier: Referent, phrase: Phrase, *, moving: bool) -> bool:
        if thing.other or thing.types[0] not in earlier.types[: len(earlier.rivals) or 1]:
            return False
        place = self.wanted(Predicate.IN, earlier)
        if "sliced" in phrase.states and not place:
            return True
        if (thing.count, thing.every) != (earlier.count, earlier.every):
            return False
        if moving and place and "indefinite" in phrase.determiners:
            return self.carrier(earlier) is not earlier
        if thing.unchecked and earlier.unchecked and thing.unchecked != earlier.unchecked:
            return not place
        ids = {obj.object_id for obj in earlier.objects}
        return not ids or bool(place) or any(obj.object_id in ids for obj in thing.objects)

    def _antecedents(
        self, mention: Mention, need: Need, unlike: Collection[Referent]
    ) -> list[Referent]:
        phrase, pinned = mention.phrase, self.scene.pinned
        if "sliced" in phrase.states:
            need = sliceable
        elif phrase.kind is Kind.REGION and not {"door", "lid", "cover"}.isdisjoint(phrase.parts):
            need = openable
        known = [thing for thing in self._recent if thing not in unlike]
        fitting = [thing for thing in known if thing.can(need)]
        if phrase.kind is Kind.REGION and not fitting:
            raise Unreadable(f"I do not know which object '{phrase.words}' is.", word=phrase.words)
        if not fitting and pinned:
            return [self.scene.of_objects(phrase.words, [pinned])]
        held = self.scene.world.held
        if not known and held and need(held) and not unlike:
            return [self.scene.of_objects(phrase.words, [held])]
        if not known:
            raise Unreadable(f"What do you mean by '{phrase.words}'?", word=phrase.words)
        first = (fitting or known)[0]
        if phrase.head == "one" and ("other" in phrase.determiners or mention.hints):
            said = replace(phrase, kind=Kind.THING, types=first.types)
            self._recent.append(self.scene.ground(Mention(said, hints=mention.hints)))
            return self._recent[-1:]
        if phrase.head == "them" or (phrase.count > 1 and "sliced" not in phrase.states):
            return self._group(fitting or known)
        if phrase.head == "one" and phrase.count == 1 and (first.count > 1 or first.every):
            return [replace(first, count=1, every=False)]
        if phrase.count and "sliced" in phrase.states:
            first.count = phrase.count
        return [first]

    def _group(self, fitting: list[Referent]) -> list[Referent]:
        """ "Them": the last objects, with any that were handled before and not put anywhere."""
        last = [thing for thing in self._themes if thing in fitting] or fitting[:1]
        if len(last) > 1 or last[0].count > 1 or last[0].every:
            return last
        handled = [w.subject for w in self.wants if w.subject in fitting]
        waiting = [
            thing
            for thing in dict.fromkeys(handled)
            if thing and (thing in last or not self.wanted(Predicate.IN, thing))
        ]
        return waiting or last

    def introduce(self, thing: Referent) -> None:
        """Make a thing what "it" means, though nothing is wanted of it."""
        self._themes = [thing]
        self._recall(thing)

    def _recall(self, *things: Referent) -> None:
        self._recent = list(dict.fromkeys([*things, *self._recent]))


def _cooks(thing: Referent, state: str) -> bool:
    """Bread is baked already: only toasting cooks it."""
    known = kinds.kind(thing.types[0])
    if known.name == "Bread":
        return state == "toasted"
    return "cookable" in known.traits | kinds.kind(known.piece).traits
