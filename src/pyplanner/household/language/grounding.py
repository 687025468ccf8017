"""Finding what a phrase describes in the scene, and saying what could not be checked."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.language.frames import DIRECTED, MEANS, RESTING, Mention, Slot
from pyplanner.household.language.goal_drafts import Need, Referent, base_type
from pyplanner.household.language.lexicon import Lexicon
from pyplanner.household.language.syntax import Kind, Phrase, Unreadable
from pyplanner.language.words import Cursor, split
from pyplanner.world import WorldObject, WorldState, kinds

BESIDE_M = 1.0
"""How far apart two things may be and still be "next to" each other."""
AS_NEAR_M = 0.4
"""Among several things next to a landmark, those this much farther than the nearest also count."""

_ATTACHED_M = 0.2
_ALWAYS_SELECTS = ("dirty", "empty", "open", "closed", "running", "stopped", "whole", "broken")


def gap(one: WorldObject, other: WorldObject) -> float:
    """The horizontal distance between two objects' boxes."""
    a, b = one.axis_aligned_bounding_box, other.axis_aligned_bounding_box
    return math.hypot(
        max(0.0, abs(a.center.x - b.center.x) - (a.size.x + b.size.x) / 2),
        max(0.0, abs(a.center.z - b.center.z) - (a.size.z + b.size.z) / 2),
    )


def in_state(obj: WorldObject, state: str, world: WorldState) -> bool:
    """Whether an object is observed in one of the lexicon's states."""
    piece = bool(kinds.whole_of(obj.object_type))
    empty = not obj.is_filled_with_liquid and not world.contents(obj)
    return {
        "clean": not obj.is_dirty,
        "washed": not obj.is_dirty,
        "dirty": obj.is_dirty,
        "heated": obj.temperature == "Hot",
        "cooled": obj.temperature == "Cold",
        "cooked": obj.is_cooked,
        "toasted": obj.is_cooked,
        "sliced": piece,
        "whole": not piece,
        "open": obj.is_open,
        "closed": obj.openable and not obj.is_open,
        "running": world.is_on(obj),
        "stopped": not world.is_on(obj),
        "full": not empty,
        "empty": empty,
        "broken": obj.is_broken,
        "alone": not obj.is_picked_up,
    }[state]


class Grounder:
    """Turns mentions into referents. It knows the scene, and nothing of the rest of the request."""

    def __init__(self, lexicon: Lexicon, world: WorldState, pinned: WorldObject | None) -> None:
        self.lexicon = lexicon
        self.world = world
        self.pinned = pinned
        self.unseen: list[str] = []
        self.origins: Mapping[str, str] = {}
        """For each object that an earlier task moved, the id of the place where it was."""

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

    def require_all_of(self, types: Sequence[str] = ()) -> None:
        """Have the robot search for some types, or for all, if it may have missed any."""
        if not self.world.complete:
            message = "What the task means depends on things that the robot may not have seen."
            raise PlannerError(ErrorCode.MISSING_OBJECT, message, missing=types)

    def of_objects(self, words: str, objects: Sequence[WorldObject]) -> Referent:
        """All of these objects."""
        types = tuple(dict.fromkeys(map(base_type, objects)))
        return Referent(words, types, list(objects), any_type=True, every=len(objects) > 1)

    def ground(self, mention: Mention) -> Referent:
        phrase = mention.phrase
        self._reject(phrase)
        if phrase.kind in (Kind.EVERYTHING, Kind.SOMETHING):
            referent = self._unnamed(mention)
        else:
            others = [name for other in mention.alternatives for name in other.types]
            referent = self.of_types(phrase.words, (*phrase.types, *others))
            head = split(phrase.head)
            referent.any_type = bool(others) or head in self.lexicon.kinds
            referent.rivals = () if others else self.lexicon.vague.get(head, ())
            exact = [name for name in phrase.types if phrase.words == f"the {kinds.words(name)}"]
            if exact and head in self.lexicon.kinds and not (others or referent.rivals):
                referent = self._preferring(referent, exact[0])
            self._count(referent, phrase)
        referent.definite = "definite" in phrase.determiners
        referent.other = "other" in phrase.determiners
        referent.unchecked += phrase.descriptions
        if phrase.owner and not self._part_of(referent, self.find(Mention(phrase.owner))):
            referent.unchecked.append(phrase.owner.words)
        for slot in mention.hints:
            self._apply(referent, slot)
        for state in phrase.states:
            self.select(referent, state)
        if self.pinned and referent.count == 1 and not (referent.every or referent.other):
            self._pin(referent, phrase, self.pinned)
        return referent

    def find(self, mention: Mention) -> list[WorldObject]:
        """The objects that a landmark may be. One that is unknown or absent is no error."""
        types = mention.phrase.types
        objects = self._instances(types)
        head = split(mention.phrase.head)
        if not objects or head in self.lexicon.kinds:
            return objects
        best = {base_type(objects[0]), *self.lexicon.vague.get(head, ())}
        best |= {name.removesuffix("Basin") for name in best}
        return [obj for obj in objects if base_type(obj) in best]

    def is_at(self, obj: WorldObject, places: Sequence[WorldObject]) -> bool:
        """Whether an object is in or on one of the places, or in a drawer or basin of one."""
        for above in self.world.ancestors(obj):
            built_in = above.object_type in ("Drawer", "Shelf", "SinkBasin", "BathtubBasin")
            for place in places:
                owns = place.object_type not in (
                    "Drawer",
                    "Shelf",
                    "Cabinet",
                    "CounterTop",
                    "Floor",
                )
                if above.object_id == place.object_id or (
                    built_in and owns and not place.pickupable and built_into(above, place)
                ):
                    return True
        return False

    def _preferring(self, referent: Referent, name: str) -> Referent:
        """ "The knife" is not the butter knife, if there is another."""
        if name in self.world.by_type:
            return self.of_types(referent.words, (name,))
        return referent

    def _instances(self, types: Sequence[str]) -> list[WorldObject]:
        return [obj for name in types for obj in self.world.of_type(name, kinds.kind(name).piece)]

    def _reject(self, phrase: Phrase) -> None:
        if "none" in phrase.determiners or any(
            Cursor(split(word)).length(self.lexicon.cautions) for word in phrase.descriptions
        ):
            raise Unreadable(f"I cannot tell what '{phrase.words}' asks for.", settled=True)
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
        if not every or not any(slot.relation in (*RESTING, "from") for slot in mention.hints):
            if self.pinned:
                return self.of_objects(phrase.words, [self.pinned])
            raise Unreadable(f"What do you mean by '{phrase.words}'?", word=phrase.words)
        self.require_all_of()
        things = [obj for obj in self.world.objects if obj.pickupable and not obj.gone]
        referent = self.of_objects(phrase.words, things)
        referent.every = True
        return referent

    def select(self, referent: Referent, state: str) -> None:
        """Most states describe. Those that a robot can bring about do so only for "all the ..."."""
        if state not in _ALWAYS_SELECTS and not (referent.every and referent.definite):
            return
        if not referent.narrow(lambda obj: in_state(obj, state, self.world)):
            if referent.every and self.world.complete and state in _ALWAYS_SELECTS:
                raise missing(referent.words, ())
            if state in _ALWAYS_SELECTS:
                referent.notes.append(f"Nothing fits '{referent.words}' exactly; took the closest.")

    def _pin(self, referent: Referent, phrase: Phrase, pinned: WorldObject) -> None:
        if base_type(pinned) in phrase.types:
            referent.types, referent.objects = (base_type(pinned),), [pinned]
            referent.expected, referent.unchecked, referent.notes = base_type(pinned), [], []

    def _owned(self, referent: Referent, owners: list[WorldObject]) -> bool:
        """ "The desk drawer", "the shelf of the TV stand"."""
        return bool(owners) and referent.narrow(
            lambda obj: self.is_at(obj, owners) or any(built_into(obj, owner) for owner in owners)
        )

    def _part_of(self, referent: Referent, owners: list[WorldObject]) -> bool:
        """As `_owned`, or fixed to it: "the bath tap"."""
        return self._owned(referent, owners) or self._beside(referent, "on", owners, _ATTACHED_M)

    def _apply(self, referent: Referent, slot: Slot) -> None:
        if slot.relation == "except":
            self._exclude(referent, slot)
            return
        landmarks = [obj for mention in slot.mentions for obj in self.find(mention)]
        said = f"{slot.relation.replace('_', ' ')} {slot.first.phrase.words}"
        if slot.negated:
            if not referent.narrow(lambda obj: not self.is_at(obj, landmarks)):
                raise missing(f"{referent.words} that is not {said}", ())
        elif slot.relation in (*RESTING, *DIRECTED, "from", "of") and landmarks:
            if self._part_of(referent, landmarks):
                return
            if not self.world.complete:
                self.unseen += referent.types
            elif referent.every:
                raise missing(f"{referent.words} {said}", ())
            referent.notes.append(f"Found nothing for '{referent.words} {said}'; took any.")
        elif (
            referent.every
            and slot.first.phrase.kind in (Kind.THING, Kind.UNKNOWN)
            and (slot.relation in (*RESTING, "from"))
        ):
            raise missing(slot.first.phrase.words, slot.first.phrase.types)
        elif slot.relation in MEANS and referent.narrow(self._holds(landmarks)):
            return
        elif slot.relation == "away" or not self._beside(referent, slot.relation, landmarks):
            referent.unchecked.append(said)

    def _holds(self, things: list[WorldObject]) -> Need:
        return lambda obj: any(self.world.is_in(thing, obj) for thing in things)

    def _exclude(self, referent: Referent, slot: Slot) -> None:
        left_out: set[str] = set()
        for mention in slot.mentions:
            phrase = mention.phrase
            if phrase.kind is Kind.PRONOUN and phrase.states and not phrase.descriptions:
                found = [
                    obj
                    for obj in referent.objects
                    if all(in_state(obj, state, self.world) for state in phrase.states)
                ]
            elif phrase.types or phrase.kind is Kind.UNMODELLED:
                found = self.find(mention)
                found += [obj for obj in referent.objects if self.is_at(obj, found)]
            else:
                question = f"I cannot tell which to leave out for '{phrase.words}'."
                raise Unreadable(question, word=phrase.words, settled=True)
            left_out.update(obj.object_id for obj in found)
        if not referent.narrow(lambda obj: obj.object_id not in left_out):
            raise missing(f"{referent.words} other than {slot.first.phrase.words}", ())

    def _beside(
        self,
        referent: Referent,
        relation: str,
        landmarks: list[WorldObject],
        limit: float = BESIDE_M,
    ) -> bool:
        """Keep, of each type, the instances nearest to a landmark."""
        if relation == "on" and referent.can(lambda obj: obj.pickupable):
            return False
        distances = {
            obj.object_id: min(
                (gap(obj, mark) for mark in landmarks if _lies(obj, relation, mark)),
                default=math.inf,
            )
            for obj in referent.objects
        }
        nearest: dict[str, float] = {}
        for obj in referent.objects:
            name = base_type(obj)
            nearest[name] = min(nearest.get(name, math.inf), distances[obj.object_id])
        usual = {referent.types[0], *referent.rivals}
        return referent.narrow(
            lambda obj: (
                (referent.any_type or base_type(obj) in usual)
                and distances[obj.object_id] <= min(limit, nearest[base_type(obj)] + AS_NEAR_M)
            )
        )


def missing(words: str, types: Sequence[str]) -> PlannerError:
    message = f"This scene has nothing that fits '{words}'."
    return PlannerError(ErrorCode.MISSING_OBJECT, message, missing=types)


def built_into(part: WorldObject, whole: WorldObject) -> bool:
    """Whether a drawer or a shelf is built into a piece of furniture."""
    if part.pickupable or part is whole or whole.object_type == "Floor":
        return False
    box, centre = whole.axis_aligned_bounding_box, part.axis_aligned_bounding_box.center
    return box.ground_distance(centre) == 0 and centre.y <= box.center.y + box.size.y / 2


def _lies(obj: WorldObject, relation: str, landmark: WorldObject) -> bool:
    height = obj.axis_aligned_bounding_box.center.y - landmark.axis_aligned_bounding_box.center.y
    if obj is landmark:
        return False
    return height < 0 if relation == "under" else height > 0 if relation == "above" else True
