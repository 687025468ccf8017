"""Finding what a phrase describes in the scene, and keeping what could not be checked."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.language import rooms
from pyplanner.household.language.dialogue import Dialogue
from pyplanner.household.language.frames import Mention
from pyplanner.household.language.geometry import is_at
from pyplanner.household.language.goal_drafts import Referent, base_type
from pyplanner.household.language.lexicon import Lexicon
from pyplanner.household.language.narrowing import Narrower, missing
from pyplanner.household.language.syntax import Kind, Phrase, Unreadable
from pyplanner.language.words import Cursor, split
from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner.world.layout import Room
from pyplanner.world.state import ANYTHING

_SOURCES = ("in", "on", "from")


class Grounder:
    """Turns mentions into referents. Of the rest of the request it knows only the room.

    Unless it may `substitute`, it offers a similar kind only where the scene lacks the one named.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        world: WorldState,
        pinned: WorldObject | None,
        dialogue: Dialogue,
    ) -> None:
        self.lexicon = lexicon
        self.world = world
        self.pinned = pinned
        self.dialogue = dialogue
        self.substitute = dialogue.substitute
        self.unseen: list[str] = []
        self.origins: Mapping[str, str] = {}
        """For each object that an earlier task moved, the id of the place where it was."""
        self.here: list[Room] = []
        """The rooms that the request has sent the robot to, or spoken of last."""
        self.narrower = Narrower(self)

    def of_types(self, words: str, types: Sequence[str]) -> Referent:
        """Raises `MISSING_OBJECT` if the scene is known in full and has none of them."""
        types = tuple(dict.fromkeys(types))
        objects = self._instances(types)
        found = {base_type(obj) for obj in objects}
        present = tuple(name for name in types if name in found)
        if not self.world.complete:
            self.unseen += types[: types.index(present[0])] if present else types
        elif not present:
            raise missing(words, types)
        return Referent(words, present or types, objects, expected=types[0])

    def require_all_of(self, names: Sequence[str] = ()) -> None:
        """Have the robot search for some types, in some places (by id), or for everything."""
        world = self.world
        if not (world.complete or world.searched.issuperset(names or (ANYTHING,))):
            message = "What the task means depends on things that the robot may not have seen."
            raise PlannerError(ErrorCode.MISSING_OBJECT, message, missing=names)

    def require_seen(self, thing: Referent) -> None:
        """For a meaning that depends on where a thing is, or on what is in it."""
        if not thing.objects:
            self.require_all_of(thing.types)
            raise missing(thing.words, thing.types)

    def of_objects(self, words: str, objects: Sequence[WorldObject]) -> Referent:
        """All of these objects."""
        types = tuple(dict.fromkeys(map(base_type, objects)))
        return Referent(words, types, list(objects), any_type=True, every=len(objects) > 1)

    def ground(self, mention: Mention) -> Referent:
        phrase = mention.phrase
        if rooms.names_room(phrase, self.world):
            return self._room(mention)
        self._reject(phrase)
        if phrase.kind in (Kind.EVERYTHING, Kind.SOMETHING):
            referent = self._unnamed(mention)
        else:
            referent = self._by_name(mention)
        referent.definite = "definite" in phrase.determiners
        referent.other = "other" in phrase.determiners
        referent.counted = phrase.count > 0 and not referent.definite
        self.narrower.describe(referent, mention)
        exact = [name for name in referent.types if phrase.words == f"the {kinds.words(name)}"]
        if exact and referent.any_type and not (mention.alternatives or referent.rivals):
            referent.narrow(
                lambda obj: base_type(obj) == exact[0]
            )  # "The knife" is no butter knife.
        if self.pinned and referent.count == 1 and not (referent.every or referent.other):
            self._pin(referent, phrase, self.pinned)
        return referent

    def _by_name(self, mention: Mention) -> Referent:
        phrase, head = mention.phrase, split(mention.phrase.head)
        said = (phrase, *mention.alternatives)
        types = [name for one in said for name in self._readings(one)]
        referent = self.of_types(phrase.words, types)
        referent.similar = self._similar(mention)
        referent.any_type = bool(mention.alternatives) or head in self.lexicon.kinds
        referent.rivals = () if mention.alternatives else self.lexicon.vague.get(head, ())
        self._count(referent, phrase)
        return referent

    def _similar(self, mention: Mention) -> frozenset[str]:
        said = (mention.phrase, *mention.alternatives)
        named = (name for one in said for name in set(one.types) - self.lexicon.similar(one))
        return frozenset(name for one in said for name in one.types).difference(named)

    def _readings(self, phrase: Phrase) -> tuple[str, ...]:
        similar = self.lexicon.similar(phrase)
        named = tuple(name for name in phrase.types if name not in similar)
        may_be_there = named and (not self.world.complete or self._instances(named))
        return named if may_be_there and not self.substitute else phrase.types

    def rooms(self, phrase: Phrase) -> list[Room]:
        """Raises `MISSING_OBJECT` if the floor plan has no such room."""
        found = rooms.rooms_named(phrase, self.world, self.here)
        if not found:
            raise rooms.no_such_room(phrase.words, self.world)
        return found

    def one_room(self, phrase: Phrase, found: list[Room]) -> list[Room]:
        """Of two bedrooms, "the bedroom" is the one that the robot is in, or the user is asked."""
        if not found[1:] or phrase.plural or phrase.count or "every" in phrase.determiners:
            return found
        layout = self.world.layout
        for room in (*(() if self.here[1:] else self.here), self.world.room):
            if room and room in found:
                self.dialogue.note(f"Took '{phrase.words}' to mean {layout.describe(room)}.")
                return [room]
        options = {room.room_id: layout.describe(room) for room in found}
        chosen = self.dialogue.choose(f"Which is '{phrase.words}'?", options, "", insist=True)
        return [room for room in found if room.room_id == chosen]

    def _room(self, mention: Mention) -> Referent:
        """A room, as its floor. "The bedroom with the desk" is told by what is in it."""
        phrase, world = mention.phrase, self.world
        found = self.rooms(phrase)
        unchecked = list(phrase.descriptions)
        for slot in mention.hints:
            things = self.find(slot.first) if slot.relation in ("with", "containing") else []
            if fitting := [
                room for room in found if any(world.is_in_room(t, room) for t in things)
            ]:
                found = fitting
                slot.settle()
        if phrase.words.startswith("the other"):
            found = self.one_room(phrase, found)
        referent = self.of_objects(phrase.words, [rooms.floor_of(room, world) for room in found])
        referent.is_room, referent.every = True, "every" in phrase.determiners or phrase.plural
        referent.count, referent.unchecked = 1 if referent.every else phrase.count or 1, unchecked
        return referent

    def landmark(self, mention: Mention) -> Referent:
        """All that a landmark may be, which is nothing if it is unknown or absent."""
        phrase, head = mention.phrase, split(mention.phrase.head)
        objects = [obj for thing in mention.things for obj in thing.objects]
        objects = objects or self._instances(
            [name for one in (phrase, *mention.alternatives) for name in one.types]
        )
        similar = self._similar(mention)
        named = [obj for obj in objects if base_type(obj) not in similar]
        if objects and not named:
            named = [obj for obj in objects if base_type(obj) == base_type(objects[0])]
        referent = self.of_objects(phrase.words, named)
        referent.types = referent.types or tuple(t for t in phrase.types if t not in similar)
        referent.every, referent.rivals = False, self.lexicon.vague.get(head, ())
        if similar.intersection(referent.types) and not mention.things:
            referent.misfits.append(phrase.words)
        if named and not mention.things:
            self.narrower.describe(referent, Mention(replace(phrase, count=0)), landmark=True)
        return referent

    def usual_types(self, mention: Mention) -> list[str]:
        """What a name means here if it is taken strictly: beside a shelf, no table is a shelf."""
        lexicon, types = self.lexicon, list[str]()
        for one in (mention.phrase, *mention.alternatives):
            head = split(one.head)
            equal = (*one.types[:1], *lexicon.vague.get(head, ()))
            own = [name for name in one.types if name not in lexicon.similar(one)]
            present = [name for name in own if self._instances([name])]
            usual = [name for name in present if name in equal]
            exact = [name for name in usual if one.words == f"the {kinds.words(name)}"]
            types += exact or (present if head in lexicon.kinds else usual or present[:1])
        return types

    def find(self, mention: Mention) -> list[WorldObject]:
        return self.landmark(mention).objects

    def is_at(self, obj: WorldObject, places: list[WorldObject]) -> bool:
        return is_at(obj, places, self.world)

    def _instances(self, types: Sequence[str]) -> list[WorldObject]:
        return [obj for name in types for obj in self.world.of_type(name, kinds.kind(name).piece)]

    def _reject(self, phrase: Phrase) -> None:
        if "none" in phrase.determiners or any(
            Cursor(split(word)).length(self.lexicon.cautions) for word in phrase.descriptions
        ):
            raise Unreadable(f"I cannot tell what '{phrase.words}' asks for.", settled=True)
        if not {"fewer_than", "at_most"}.isdisjoint(phrase.determiners):
            raise Unreadable(f"How many is '{phrase.words}'?", word=phrase.words, settled=True)
        if phrase.kind is Kind.UNMODELLED:
            raise missing(phrase.head, ())
        if not phrase.types and phrase.kind not in (Kind.EVERYTHING, Kind.SOMETHING):
            raise Unreadable(
                f"I do not know which object '{phrase.words}' is. What else is it called?",
                word=phrase.words,
            )

    @staticmethod
    def _count(referent: Referent, phrase: Phrase) -> None:
        pieces = "sliced" in phrase.states
        if phrase.words.startswith("both the") and not phrase.plural:
            return  # "both the mug and the plate"
        if phrase.count:
            referent.count = phrase.count
        elif "every" in phrase.determiners and phrase.kind is not Kind.LIQUID:
            referent.every = True
        elif phrase.plural and (pieces or "indefinite" in phrase.determiners):
            referent.count = 2 if pieces else max(1, min(2, len(referent.objects)))
            referent.notes.append(f"Took '{phrase.words}' to mean {referent.count}.")
        else:
            referent.every = phrase.plural

    def _unnamed(self, mention: Mention) -> Referent:
        """ "Everything on the table"; "something" with no place is for the user to say."""
        phrase = mention.phrase
        several = phrase.plural or "every" in phrase.determiners
        every = phrase.kind is Kind.EVERYTHING or (several and not phrase.count)
        measured = any(split(word) in self.lexicon.picks for word in phrase.descriptions)
        bounded = any(s.relation in _SOURCES or s.said.startswith("made") for s in mention.hints)
        if not ((every or measured) and bounded):
            if self.pinned:
                return self.of_objects(phrase.words, [self.pinned])
            raise Unreadable(f"What do you mean by '{phrase.words}'?", word=phrase.words)
        self.require_all_of()
        things = [obj for obj in self.world.objects if obj.pickupable and not obj.gone]
        referent = self.of_objects(phrase.words, things)
        referent.every, referent.count = every, 1 if every else phrase.count or 1
        return referent

    def _pin(self, referent: Referent, phrase: Phrase, pinned: WorldObject) -> None:
        if base_type(pinned) in phrase.types:
            referent.types, referent.objects = (base_type(pinned),), [pinned]
            referent.expected, referent.similar = base_type(pinned), frozenset()
            referent.unchecked, referent.unobservable, referent.notes = [], [], []
