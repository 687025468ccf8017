"""Answers to questions about the scene and the robot, from observed state alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from pyplanner.core.condition_text import noun_phrase
from pyplanner.core.conditions import Thing
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.language.everyday import data
from pyplanner.household.language.examples import examples
from pyplanner.household.language.lexicon import Lexicon
from pyplanner.language.patterns import spoken
from pyplanner.language.vocabulary import Vocabulary
from pyplanner.language.words import split
from pyplanner.world import WorldObject, WorldState, kinds

_UNSEEN = " I have not seen everything here."
_PHRASE = (
    "^ [{determiner}+] <[{asked_state}]> <[(slice|slices|piece|pieces) of]> <{name}> "
    "<[slice|slices]> [{at} <_ *>] $"
)
_PARTS = ("SinkBasin", "BathtubBasin", "Doorway", "Doorframe")
_SAME_STATE = {
    "opened": "open",
    "shut": "closed",
    "running": "on",
    "lit": "on",
    "warm": "hot",
    "cut": "sliced",
    "filled": "full",
}


@dataclass
class Answerer:
    """Answers one question. `focus` is what "it" means, and `named` names a described thing."""

    world: WorldState
    lexicon: Lexicon
    vocabulary: Vocabulary
    focus: Sequence[WorldObject]
    named: Callable[[str], str]
    about: list[WorldObject] = field(default_factory=list, init=False)
    """The things that the answer spoke of."""

    def answer(self, said: str) -> str:
        """Nothing, if the line is no question that is known."""
        for kind, pattern in data("en.questions")["questions"].items():
            if found := self.vocabulary.patterns.find(f"^ {pattern} $", said):
                phrases = [group for group in found.groups() if group is not None]
                text: str = getattr(self, f"_{kind}")(*phrases)
                return text[0].upper() + text[1:]
        return ""

    def _abilities(self) -> str:
        offered = "; ".join(f"'{one}'" for one in examples(self.world, chinese=False))
        return str(data("en.questions")["abilities"]) + (
            f" For example: {offered}." if offered else ""
        )

    def _holding(self) -> str:
        if not (held := self.world.held):
            return "I am holding nothing."
        self.about, inside = [held], self.world.contents(held)
        return (
            f"I am holding {_listed([held])}{f' with {_listed(inside)} in it' if inside else ''}."
        )

    def _position(self) -> str:
        world = self.world
        fixed = (obj for obj in world.objects if not obj.pickupable and obj.object_type != "Floor")
        nearest = min(fixed, key=world.distance, default=None)
        room = f"in {world.layout.describe(world.room)}" if world.room else "here"
        return f"I am {room}{f', by the {_word(nearest)}' if nearest else ''}."

    def _view(self) -> str:
        seen = [obj for obj in self.world.objects if obj.visible and obj.object_type != "Floor"]
        return f"Within my view and reach: {_listed(obj for obj in seen if not obj.gone)}."

    def _place(self, phrase: str) -> str:
        self.about = self._objects(phrase)
        if not self.about:
            return self._none(phrase)
        return f"{'; '.join(self._placed(self.about))}."

    def _contents(self, phrase: str) -> str:
        places = self._objects(phrase)
        if not places:
            return self._none(phrase)
        self.about = [obj for obj in self.world.objects if self._is_at(obj, places)]
        where = self._at(places)
        liquids = sorted({place.fill_liquid for place in places if place.is_filled_with_liquid})
        if found := " and ".join(
            filter(None, (*liquids, _listed(self.about) if self.about else ""))
        ):
            text = f"{where}: {found}." if self.world.complete else f"{where} I have seen {found}."
        else:
            text = f"{'there is' if self.world.complete else 'I have seen'} nothing {where}."
        self.about = self.about or places
        return text + self._caveat(places)

    def _count(self, phrase: str, place: str = "") -> str:
        self.about, places = self._objects(phrase), self._objects(place) if place else []
        where = ""
        if place and not places:
            return self._none(place)
        if place:
            self.about = [obj for obj in self.about if self._is_at(obj, places)]
            where = f" {self._at(places)}"
        if not self.about:
            return self._none(phrase, where, places)
        counted = _listed(self.about, numerals=True)
        there = "there is" if len(self.about) == 1 else "there are"
        text = f"{there if self.world.complete else 'I have seen'} {counted}{where}."
        return text + self._caveat(places)

    def _presence(self, phrase: str, place: str = "") -> str:
        text = self._count(phrase, place)
        if self.about:
            return f"Yes: {'; '.join(self._placed(self.about))}."
        return f"No: {text}" if self.world.complete else text

    def _has(self, place: str, phrase: str) -> str:
        if self.vocabulary.patterns.find("^ (anything|something|{liquid}) $", phrase):
            return self._contents(place)
        return self._presence(phrase, place)

    def _material(self, phrase: str) -> str:
        self.about = self._objects(phrase)
        materials = sorted({one.lower() for obj in self.about for one in obj.salient_materials})
        made = " and ".join(materials) or "nothing that I can tell"
        return f"{_the(self.about)}: {made}." if self.about else self._none(phrase)

    def _weight(self, phrase: str) -> str:
        self.about = self._objects(phrase)
        masses = ", ".join(f"{obj.mass:.2g} kg" if obj.mass else "unknown" for obj in self.about)
        return f"{_the(self.about)}: {masses}." if self.about else self._none(phrase)

    def _looks(self, _: str) -> str:
        return "That is not in the state that I observe."

    def _whether_at(self, phrase: str, place: str) -> str:
        self.about, places = self._objects(phrase), self._objects(place)
        if not self.about:
            return self._none(phrase)
        there = [obj for obj in self.about if self._is_at(obj, places)]
        return f"{'Yes' if there else 'No'}: {'; '.join(self._placed(there or self.about))}."

    def _state(self, phrase: str, words: str) -> str:
        self.about, state = self._objects(phrase), _state_named(words)
        if not self.about:
            return self._none(phrase)
        if state in ("empty", "full") and not self.about[0].can_fill_with_liquid:
            places, text = self.about, self._contents(phrase)
            empty = self.about == places
            if empty and not self.world.complete:
                return text
            return f"{'Yes' if empty == (state == 'empty') else 'No'}: {text}"
        verdicts = [self._is(obj, state) for obj in self.about]
        if all(verdict is None for verdict in verdicts):
            return f"I cannot observe whether {_the(self.about)} can be {state}."
        holds = [obj for obj, verdict in zip(self.about, verdicts, strict=True) if verdict]
        if 0 < len(holds) < len(self.about):
            return f"Of {_the(self.about)}, {_listed(holds, numerals=True)} {_is(holds)} {state}."
        no = "" if holds else "not "
        return f"{'Yes' if holds else 'No'}: {_the(self.about)} {_is(self.about)} {no}{state}."

    def _which(self, phrase: str, words: str) -> str:
        state = _state_named(words)
        any_kind = not phrase or self.vocabulary.patterns.find("^ (things|items|else) $", phrase)
        among = self.world.objects if any_kind else self._objects(phrase)
        self.about = [obj for obj in among if not obj.gone and self._is(obj, state)]
        found = f"{_listed(self.about)} {_is(self.about)}" if self.about else "none is"
        return f"{found} {state}.{self._caveat(())}"

    def _is(self, obj: WorldObject, state: str) -> bool | None:
        """None where the thing has no such state."""
        world = self.world
        empty = not obj.is_filled_with_liquid and not world.contents(obj)
        for words, applies, holds in (
            (("open", "closed"), obj.openable, obj.is_open),
            (("on", "off"), world.switch_of(obj), world.is_on(obj)),
            (("dirty", "clean"), obj.dirtyable, obj.is_dirty),
            (("empty", "full"), obj.can_fill_with_liquid or obj.receptacle, empty),
            (("hot",), True, obj.temperature == "Hot"),
            (("cold",), True, obj.temperature == "Cold"),
            (("cooked",), True, obj.is_cooked),
            (("sliced",), True, bool(kinds.whole_of(obj.object_type))),
            (("broken",), obj.breakable, obj.is_broken),
        ):
            if state in words and applies:
                return holds == (state == words[0])
        return None

    def _objects(self, phrase: str) -> list[WorldObject]:
        """Those that a noun phrase names. Raises a question if it has words that go unchecked."""
        find, world = self.vocabulary.patterns.find, self.world
        if find("^ (it|they|them|that|this|those|there) $", phrase) and self.focus:
            return list(self.focus)
        label = spoken(phrase).removeprefix("the ")
        if rooms := [room for room in world.layout.rooms if label in (room.label, "room")]:
            return [world.by_id[room.room_id] for room in rooms if room.room_id in world.by_id]
        found = find(_PHRASE, phrase) or find(_PHRASE, self.named(phrase))
        if not found:
            question = f"I cannot tell what '{spoken(phrase)}' is. What else is it called?"
            raise PlannerError(ErrorCode.AMBIGUOUS, question)
        sense = self.lexicon.senses.get(split(spoken(found[3])))
        types = [name for name in sense.types if _present(world, name)] if sense else []
        if sense and sense.singular not in self.lexicon.kinds:
            equal = (*sense.types[:1], *self.lexicon.vague.get(sense.singular, ()))
            types = [name for name in types if name in equal]
        pieces = [kinds.kind(name).piece for name in types]
        objects = world.of_type(*pieces, *(() if found[2] or found[4] else types))
        if found[1]:
            objects = [obj for obj in objects if self._is(obj, _state_named(found[1]))]
        if found[5]:
            places = self._objects(found[5])
            objects = [obj for obj in objects if self._is_at(obj, places)]
        return objects

    def _at(self, places: Sequence[WorldObject]) -> str:
        layout = self.world.layout
        if rooms := [room for place in places if (room := layout.by_id.get(place.object_id))]:
            return f"in {' and '.join(map(layout.describe, rooms))}"
        return f"{kinds.kind(places[0].object_type).preposition} {_the(places)}"

    def _is_at(self, obj: WorldObject, places: Sequence[WorldObject]) -> bool:
        world = self.world
        rooms = [room for place in places if (room := world.layout.by_id.get(place.object_id))]
        if obj.gone or obj in places or obj.object_type in _PARTS:
            return False
        return any(world.is_in_room(obj, room) for room in rooms) or any(
            world.is_in(obj, place) for place in places
        )

    def _placed(self, objects: Sequence[WorldObject]) -> list[str]:
        groups: dict[str, list[WorldObject]] = {}
        for obj in objects:
            groups.setdefault(self._where(obj), []).append(obj)
        return [
            f"{_the(group) if len(objects) == 1 else _listed(group)} {_is(group)} {where}"
            for where, group in groups.items()
        ]

    def _where(self, obj: WorldObject) -> str:
        world = self.world
        if obj is world.held:
            return "in my hand"
        holders = world.ancestors(obj)
        chain = [one for one in holders if one.pickupable][:1]
        chain += sorted((one for one in holders if not one.pickupable), key=_is_not_hollow)[:1]
        chain = chain if obj.pickupable else [one for one in chain if one.object_type != "Floor"]
        words = [f"{kinds.kind(one.object_type).preposition} the {_word(one)}" for one in chain]
        if not chain:
            fixed = [o for o in world.objects if not o.pickupable and o.object_type != "Floor"]
            others = (one for one in fixed if one.object_type != obj.object_type)
            nearest = min(others, key=lambda one: one.ground_distance(obj.position), default=None)
            words = [f"by the {_word(nearest)}" if nearest else "here"]
        if len(world.layout.rooms) > 1 and (room := world.room_of(obj)):
            words.append(f"in {world.layout.describe(room)}")
        return " ".join(words)

    def _none(self, phrase: str, where: str = "", places: Sequence[WorldObject] = ()) -> str:
        name = spoken(self.vocabulary.patterns.compile("^ {determiner}+").sub("", phrase))
        if self.world.complete:
            return f"there {'are' if name.endswith('s') else 'is'} no {name}{where or ' here'}."
        return f"I have not seen any {name}{where}.{self._caveat(places)}"

    def _caveat(self, places: Sequence[WorldObject]) -> str:
        if self.world.complete:
            return ""
        shut = [place for place in places if place.openable and not place.is_open]
        return f" I cannot see into {_the(shut)} while shut." if shut else _UNSEEN


def _present(world: WorldState, name: str) -> bool:
    return name in world.by_type or kinds.kind(name).piece in world.by_type


def _state_named(words: str) -> str:
    word = words.split()[-1]
    return _SAME_STATE.get(word, word)


def _is_not_hollow(obj: WorldObject) -> bool:
    return kinds.kind(obj.object_type).preposition != "in"


def _word(obj: WorldObject) -> str:
    return kinds.words(obj.object_type)


def _is(objects: Sequence[WorldObject]) -> str:
    return "is" if len(objects) == 1 else "are"


def _the(objects: Sequence[WorldObject]) -> str:
    return f"the {_word(objects[0]) if len(objects) == 1 else _listed(objects, numerals=True)}"


def _listed(objects: Iterable[WorldObject], *, numerals: bool = False) -> str:
    """ "An apple, 2 eggs and a fork"."""
    counts = sorted(Counter(obj.object_type for obj in objects).items())
    *most, last = [
        f"1 {kinds.words(name)}"
        if numerals and n == 1
        else noun_phrase(Thing((name,), count=min(n, 200)))
        for name, n in counts
    ] or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last
