"""Narrowing a referent down by all that is said of it. What fails to is kept on the referent."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.language import picking, rooms
from pyplanner.household.language.frames import BESIDE, DIRECTED, MEANS, RESTING, Mention, Slot
from pyplanner.household.language.geometry import built_into
from pyplanner.household.language.goal_drafts import Need, Referent
from pyplanner.household.language.states import in_state, liquid_in
from pyplanner.household.language.syntax import Kind, Phrase, Unreadable
from pyplanner.language.words import Cursor, split
from pyplanner.world import WorldObject
from pyplanner.world.layout import Room

if TYPE_CHECKING:
    from pyplanner.household.language.grounding import Grounder

_ATTACHED_M = 0.2
_ALWAYS_SELECTS = ("dirty", "empty", "open", "closed", "running", "stopped", "whole", "broken")
_AT = (*RESTING, *DIRECTED, "from", "of")


def missing(words: str, types: Sequence[str]) -> PlannerError:
    message = f"This scene has nothing that fits '{words}'."
    return PlannerError(ErrorCode.MISSING_OBJECT, message, missing=types)


class Narrower:
    """Every description either narrows the referent, or ends in one of its three lists."""

    def __init__(self, scene: Grounder) -> None:
        self._scene, self._world, self._lexicon = scene, scene.world, scene.lexicon

    def describe(self, referent: Referent, mention: Mention, *, landmark: bool = False) -> None:
        """Measures come last, since "the top drawer of the desk" is the top of the desk's."""
        phrase = mention.phrase
        picks = [pair for word in phrase.descriptions for pair in self._adjective(referent, word)]
        if phrase.owner:
            owners = self._scene.find(Mention(phrase.owner))
            if not self._part_of(referent, owners):
                self.misfit(referent, phrase.words)
        self._by_room_in_name(referent, phrase)
        for slot in mention.hints:
            picks += self.apply(referent, slot)
        for state in phrase.states:
            self.select(referent, state, always=landmark)
        if not landmark:
            self._by_current_room(referent, mention)
        self.rank(referent, picks)

    def rank(self, referent: Referent, picks: Sequence[tuple[str, str]]) -> None:
        several = len(referent.likeliest()) > 1
        places = [pair for pair in picks if pair[0] in picking.ORDINALS]
        picks = [pair for pair in picks if pair not in places]
        if places and picks and not places[1:]:  # "the second drawer from the top, on the left"
            self.rank(referent, picks[1:])
            if picking.pick_nth(referent, picks[0][0], places[0][0], self._world):
                return
            referent.unobservable.append(f"{places[0][1]} {picks[0][1]}")
            return
        referent.unchecked += [words for _, words in places]
        for measure, words in sorted(picks, key=lambda pair: picking.precedence(pair[0])):
            if several and len(referent.likeliest()) == 1:
                break
            if not self._world.complete:
                self._scene.unseen += referent.types
            if not picking.pick(referent, measure, self._world):
                referent.unchecked.append(words)

    def misfit(self, referent: Referent, words: str) -> None:
        """Nothing that is known fits. Where more may be seen, that has the robot look."""
        if self._world.complete or self._world.searched.issuperset(referent.types):
            referent.misfits.append(words)
        elif self._scene.substitute or not referent.objects or referent.objects[0].pickupable:
            self._scene.unseen += referent.types
        else:
            self._scene.require_all_of(referent.types)

    def select(self, referent: Referent, state: str, *, always: bool = False) -> None:
        """Most states describe. Those that a robot can bring about do so only after "the"."""
        describes = referent.definite and (referent.every or not self._scene.substitute)
        if not (always or describes or state in _ALWAYS_SELECTS):
            return
        if referent.narrow(lambda obj: in_state(obj, state, self._world)):
            return
        if referent.every and self._world.complete and state in _ALWAYS_SELECTS:
            raise missing(referent.words, ())
        if always or state in _ALWAYS_SELECTS or not self._scene.substitute:
            self.misfit(referent, referent.words)

    def _adjective(self, referent: Referent, word: str) -> list[tuple[str, str]]:
        """Returns the measure that it picks by, if it does."""
        sense = self._lexicon.senses.get(split(word))
        if measure := self._lexicon.picks.get(split(word)):
            return [(measure, word)]
        if sense and sense.room:
            self._in_rooms(referent, rooms.rooms_of_kind(sense.room, self._world), word)
        elif sense and sense.material:
            if (fits := picking.made_of(referent, sense.material)) is None:
                referent.unchecked.append(word)
            elif not fits:
                said = word in referent.words
                self.misfit(
                    referent, referent.words if said else f"{referent.words} made of {word}"
                )
        elif sense and (sense.description or sense.part or sense.region or sense.measure):
            referent.unchecked.append(word)
        else:
            referent.unobservable.append(word)
        return []

    def _by_room_in_name(self, referent: Referent, phrase: Phrase) -> None:
        """A "kitchen table" is a kind of table, and the one in the kitchen if there is one."""
        sense = Cursor(split(phrase.head)[:-1]).peek(self._lexicon.senses)
        world = self._world
        found = rooms.rooms_of_kind(sense.room, world) if sense and sense.room else []
        if not (found and world.layout.rooms[1:] and referent.can(lambda o: not o.pickupable)):
            return
        if referent.narrow(lambda obj: any(world.is_in_room(obj, room) for room in found)):
            return
        if not world.complete:
            self._scene.unseen += [*referent.types, *(room.room_id for room in found)]
        elif referent.objects and (room := world.room_of(referent.objects[0])):
            referent.notes.append(f"Took '{phrase.words}' to mean the one in the {room.label}.")

    def _by_current_room(self, referent: Referent, mention: Mention) -> None:
        """After "go to the bedroom", "the lamp" is the one there, if there is one."""
        here, world = self._scene.here, self._world
        if here and not (referent.other or "every" in mention.phrase.determiners):
            pool = referent.likeliest()
            referent.narrow(lambda o: o in pool and any(world.is_in_room(o, room) for room in here))

    def _in_rooms(self, referent: Referent, found: Sequence[Room], words: str) -> None:
        world = self._world
        if not world.layout.rooms:
            referent.unchecked.append(words)
        elif not found and not self._scene.substitute:
            raise rooms.no_such_room(words, world)
        elif not found:
            referent.misfits.append(words)
        elif not referent.narrow(lambda obj: any(world.is_in_room(obj, room) for room in found)):
            self._scene.unseen += [room.room_id for room in found if not world.complete]
            if referent.every and world.complete:
                raise missing(f"{referent.words} in the {found[0].label}", ())
            self.misfit(referent, f"{referent.words} in the {found[0].label}")
        elif referent.every and not world.complete:
            self._scene.unseen += [*referent.types, *(room.room_id for room in found)]

    def apply(self, referent: Referent, slot: Slot) -> list[tuple[str, str]]:
        """Narrow by "in the sink", "next to the lamp" or "except the apple"."""
        phrase = slot.first.phrase
        if slot.relation == "except":
            self._exclude(referent, slot)
        elif slot.relation not in (*_AT, *BESIDE, *MEANS) or phrase.kind is Kind.TIME:
            return []  # It describes nothing, and is left to the accounts.
        elif slot.said.startswith("made"):
            self._adjective(referent, phrase.words)
        elif phrase.words == "you" and self._lexicon.picks.get(split(slot.said)) in (
            "nearest",
            "farthest",
        ):
            slot.settle()
            return [(self._lexicon.picks[split(slot.said)], slot.words)]
        elif rooms.names_room(phrase, self._world) and slot.relation in (*_AT, "at"):
            self._by_room(referent, slot)
        elif phrase.kind in (Kind.REGION, Kind.PERSON) and not slot.negated:
            slot.settle()
            sides = [self._lexicon.picks.get(split(word)) for word in phrase.parts]
            if slot.relation in (*_AT, "at") and any(sides):  # "the drawer on the left"
                return [(side, slot.words) for side in sides if side]
            referent.unchecked.append(slot.words)
        elif phrase.kind is Kind.SOMETHING and slot.relation in MEANS:
            empty = "none" in phrase.determiners
            self.select(referent, "empty" if empty else "full", always=True)
            referent.unchecked += phrase.descriptions
        elif phrase.types or phrase.kind is Kind.UNMODELLED or slot.first.things:
            self._by_landmarks(referent, slot)
        elif slot.negated or (referent.every and slot.relation in _AT):
            raise Unreadable(f"I do not know what '{phrase.words}' is.", word=phrase.words)
        else:
            referent.unobservable.append(slot.words)
        slot.settle()
        return []

    def _by_room(self, referent: Referent, slot: Slot) -> None:
        world, here = self._world, self._scene.here
        found = [r for one in slot.mentions for r in rooms.rooms_named(one.phrase, world, here)]
        if slot.negated:
            self._leave_out(referent, lambda o: any(world.is_in_room(o, r) for r in found), slot)
            return
        if (referent.every or "other" in slot.first.phrase.determiners) and not slot.mentions[1:]:
            found = self._scene.one_room(slot.first.phrase, found)
        referent.unchecked += slot.first.phrase.descriptions
        self._in_rooms(referent, found, slot.first.phrase.words)

    def _by_landmarks(self, referent: Referent, slot: Slot) -> None:
        scene, world, relation = self._scene, self._world, slot.relation
        marks = [scene.landmark(mention) for mention in slot.mentions]
        for mark, mention in zip(marks, slot.mentions, strict=True):
            if referent.every and not slot.negated:  # Each further place would add to the task.
                mark.narrow(world.of_type(*scene.usual_types(mention)).__contains__)
        objects = [obj for mark in marks for obj in mark.objects]
        for mark in marks:
            referent.unchecked += mark.unchecked
            referent.unobservable += mark.unobservable
            referent.misfits += mark.misfits
            referent.notes += mark.notes
        measure = self._lexicon.picks.get(split(slot.said)) or ""
        if relation in MEANS:
            fits = referent.narrow(self._holds(slot, marks))
            near = relation == "with" and not fits and "none" not in slot.first.phrase.determiners
            fits = fits or (near and picking.beside(referent, relation, objects, world))
        elif slot.negated:
            if relation not in _AT:
                raise Unreadable(f"I cannot tell which is not {slot.words}.", settled=True)
            self._leave_out(referent, lambda obj: scene.is_at(obj, objects), slot)
            return
        elif relation in _AT:
            fits = self._part_of(referent, objects)
        elif relation == "between" and marks[1:]:
            fits = picking.between(referent, marks[0].objects, marks[1].objects)
        elif fits := bool(objects) and measure in ("nearest", "farthest"):
            picking.by_distance(referent, measure, objects)
        elif relation == "away" and objects:
            referent.unchecked.append(slot.words)
            return
        else:
            fits = picking.beside(referent, measure or relation, objects, world)
        passable = scene.substitute and not referent.any_type
        if not (fits or passable) and referent.every and world.complete and relation in _AT:
            raise missing(f"{referent.words} {slot.words}", ())
        if not fits:
            self.misfit(referent, f"{referent.words} {slot.words}")
        elif referent.every and not world.complete:
            scene.unseen += referent.types

    def _holds(self, slot: Slot, marks: Sequence[Referent]) -> Need:
        def holds(obj: WorldObject, mention: Mention, mark: Referent) -> bool:
            phrase = mention.phrase
            if phrase.kind is Kind.LIQUID:
                found = liquid_in(obj) == phrase.liquid
            else:
                inside = sum(self._world.is_in(thing, obj) for thing in mark.objects)
                found = inside >= (phrase.count or 1)
            return found != ("none" in phrase.determiners or slot.negated)

        return lambda obj: all(holds(obj, *pair) for pair in zip(slot.mentions, marks, strict=True))

    def _part_of(self, referent: Referent, owners: list[WorldObject]) -> bool:
        """In or on it, built into it ("the desk drawer") or fixed to it ("the bath tap")."""
        scene = self._scene
        if not owners:
            return False
        if referent.narrow(
            lambda obj: scene.is_at(obj, owners) or any(built_into(obj, owner) for owner in owners)
        ):
            return True
        fixed = not referent.can(lambda obj: obj.pickupable)
        return fixed and picking.beside(referent, "on", owners, self._world, _ATTACHED_M)

    def _exclude(self, referent: Referent, slot: Slot) -> None:
        left_out: list[WorldObject] = []
        for mention in slot.mentions:
            phrase = mention.phrase
            if rooms.names_room(phrase, self._world):
                found = self._scene.rooms(phrase)
                left_out += [
                    o for o in referent.objects if any(self._world.is_in_room(o, r) for r in found)
                ]
                continue
            if phrase.kind is Kind.PRONOUN and (
                phrase.states or phrase.descriptions or mention.hints
            ):
                mark = self._scene.of_objects(phrase.words, referent.objects)
                mark.every = False
                self.describe(mark, mention, landmark=True)
            else:
                mark = self._scene.landmark(mention)
                self.rank(mark, [pair for hint in mention.hints for pair in self.apply(mark, hint)])
            known = phrase.types or mark.objects or phrase.kind is Kind.UNMODELLED
            doubtful = (mark.unchecked or phrase.count) and mark.objects[1:]
            if not known or mark.unobservable or doubtful:
                question = f"I cannot tell which to leave out for '{phrase.words}'."
                raise Unreadable(question, word=phrase.words, settled=True)
            if not (mark.misfits and (phrase.states or mention.hints)):
                left_out += mark.objects
                left_out += [o for o in referent.objects if self._scene.is_at(o, mark.objects)]
        self._leave_out(referent, left_out.__contains__, slot)

    def _leave_out(self, referent: Referent, excluded: Need, slot: Slot) -> None:
        if not self._world.complete:
            self._scene.unseen += referent.types
        if not referent.narrow(lambda obj: not excluded(obj)):
            words = f"{referent.words} {'not ' * slot.negated}{slot.words}"
            raise missing(words, () if self._world.complete else referent.types)
