"""The observed objects that a question's noun phrase names, as the grammar reads the phrase."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.language import picking, rooms
from pyplanner.household.language.follow_ups import HouseholdFollowUp
from pyplanner.household.language.frames import BESIDE, Mention, frames_of
from pyplanner.household.language.geometry import is_at
from pyplanner.household.language.grounding import Grounder
from pyplanner.household.language.interpreter import Interpreter
from pyplanner.household.language.phrases import PhraseParser
from pyplanner.household.language.states import liquid_in
from pyplanner.household.language.syntax import Kind, Unreadable
from pyplanner.language.patterns import spoken
from pyplanner.language.words import Cursor, split
from pyplanner.world import WorldObject, WorldState, kinds

_PARTS = ("SinkBasin", "BathtubBasin", "Doorframe", "Floor")


@dataclass
class Lookup:
    """`named` puts a name in place of a description."""

    interpreter: Interpreter
    follow_up: HouseholdFollowUp
    named: Callable[[str], str]
    unchecked: list[str] = field(default_factory=list, init=False)
    """Words such as "white", which were said of a thing and are not in the state."""
    left_out: list[WorldObject] = field(default_factory=list, init=False)
    """What the question makes an exception of."""

    @property
    def world(self) -> WorldState:
        return self.follow_up.world

    def objects(self, phrase: str) -> list[WorldObject]:
        """Raises a question if the phrase has words that cannot be accounted for."""
        find = self.follow_up.vocabulary.patterns.find
        try:
            if not find("^ [{determiner}] {generic} {relative}", phrase):
                return self._read(phrase)
        except Unreadable:
            pass
        try:
            return self._read(self.named(phrase))
        except Unreadable:
            question = f"I cannot tell what '{spoken(phrase)}' is. What else is it called?"
            raise PlannerError(ErrorCode.NOT_UNDERSTOOD, question) from None

    def everything(self) -> list[WorldObject]:
        return [obj for obj in self.world.objects if not (obj.gone or obj in self.left_out)]

    def types_of(self, name: str) -> set[str]:
        """Those that a name stands for. A similar kind is not among them."""
        lexicon = self.interpreter.lexicon
        phrase = PhraseParser(lexicon).parse(Cursor(("the", *split(spoken(name)))))
        if phrase and phrase.types:
            return set(phrase.types) - lexicon.similar(phrase)
        return set(self.follow_up.vocabulary.kinds(name))

    def picked(self, measure: str, objects: Sequence[WorldObject]) -> list[WorldObject]:
        """Those that are "heavier" or "nearest"; none if that cannot be told."""
        _, scene = self.interpreter.parse("", self.world)
        referent, known = scene.of_objects("", objects), scene.lexicon.picks.get(split(measure))
        referent.every = False
        return referent.objects if known and picking.pick(referent, known, self.world) else []

    def is_at(self, obj: WorldObject, places: Sequence[WorldObject]) -> bool:
        world = self.world
        found = [room for place in places if (room := world.layout.by_id.get(place.object_id))]
        if obj.gone or obj in places or obj in self.left_out or obj.object_type in _PARTS:
            return False
        return any(world.is_in_room(obj, room) for room in found) or is_at(obj, list(places), world)

    def _read(self, phrase: str) -> list[WorldObject]:
        # Nothing is searched for: a question is about what has been seen.
        world = replace(self.world, complete=True) if not self.world.complete else self.world
        clauses, scene = self.interpreter.parse(f"examine {spoken(phrase)}", world)
        frames = frames_of(clauses[0]) if len(clauses) == 1 and not clauses[0].unchecked else []
        if not frames or any(frame.results or not frame.objects for frame in frames):
            raise Unreadable(phrase)
        for frame in frames:
            frame.attach()
        found = [obj for frame in frames for one in frame.objects for obj in self._find(one, scene)]
        for note in scene.dialogue.assumptions:
            self.follow_up.exchange.note(note)
        return [obj for obj in dict.fromkeys(found) if obj not in self.left_out]

    def _find(self, mention: Mention, scene: Grounder) -> list[WorldObject]:
        phrase, world = mention.phrase, scene.world
        if phrase.kind is Kind.REGION and (phrase.room or phrase.head == "room"):
            found = rooms.rooms_named(phrase, world, ())
            return self._meant([rooms.floor_of(room, world) for room in found])
        if phrase.kind is Kind.UNMODELLED:
            return []
        referent = scene.of_objects(phrase.words, self._of_its_kind(mention, scene))
        if not referent.objects:
            return []
        beside = any(slot.relation in BESIDE for slot in mention.hints)
        referent.every = beside and (phrase.plural or not phrase.descriptions)
        try:
            scene.narrower.describe(referent, mention, landmark=True)
        except PlannerError:
            return []
        unread = any(not slot.first.settled or slot.relation == "except" for slot in mention.hints)
        if referent.unobservable or unread:
            raise Unreadable(phrase.words)
        self.unchecked += referent.unchecked
        for note in referent.notes:
            self.follow_up.exchange.note(note)
        objects = [] if referent.misfits else referent.objects
        return [obj for obj in objects if not phrase.liquid or liquid_in(obj) == phrase.liquid]

    def _of_its_kind(self, mention: Mention, scene: Grounder) -> list[WorldObject]:
        phrase, world = mention.phrase, scene.world
        if phrase.kind in (Kind.SOMETHING, Kind.EVERYTHING, Kind.LIQUID):
            beside = any(slot.relation in BESIDE for slot in mention.hints)
            fixed_too = phrase.states or beside
            things = [obj for obj in world.objects if obj.pickupable or fixed_too]
            things = [obj for obj in things if not (beside and world.shut_in(obj))]
            return [obj for obj in things if not obj.gone and obj.object_type not in _PARTS]
        if not phrase.types:
            raise Unreadable(phrase.words)
        types = scene.usual_types(mention)
        objects = world.of_type(*types, *(kinds.kind(name).piece for name in types))
        plain = not (phrase.plural or phrase.descriptions or phrase.states or mention.hints)
        tasks = [task for task in self.follow_up.history if task.result.goal][-1:]
        if not (plain and "definite" in phrase.determiners) or self.follow_up.meant:
            return self._meant(objects)
        handled = [obj for task in tasks for some in self.follow_up.acted_on(task) for obj in some]
        fixed = [obj for obj in objects if not obj.pickupable and world.layout.rooms[1:]]
        here = [obj for obj in fixed if world.room and world.is_in_room(obj, world.room)]
        if here and here != objects and world.room:
            self.follow_up.exchange.note(f"Took '{phrase.words}' to be in the {world.room.label}.")
        objects = here or objects
        return [obj for obj in objects if obj in handled] or objects

    def _meant(self, objects: list[WorldObject]) -> list[WorldObject]:
        """Those among them that a pronoun stood for, or else all."""
        keys = {obj.object_id for some in self.follow_up.meant for obj in some}
        return [obj for obj in objects if obj.object_id in keys] or objects
