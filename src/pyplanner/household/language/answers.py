"""Answers to questions about the scene and the robot, from observed state alone."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from pyplanner.household.language import reports
from pyplanner.household.language.everyday import data
from pyplanner.household.language.examples import examples
from pyplanner.household.language.lookup import Lookup
from pyplanner.household.language.reports import be, listed, the
from pyplanner.household.language.states import liquid_in
from pyplanner.language.patterns import spoken
from pyplanner.world import WorldObject, WorldState, kinds

_UNSEEN = " I have not seen everything here."
_SAME_STATE = {
    "opened": "open",
    "shut": "closed",
    "running": "on",
    "lit": "on",
    "washed": "clean",
    **dict.fromkeys(("warm", "heated"), "hot"),
    **dict.fromkeys(("cool", "chilled"), "cold"),
    "cut": "sliced",
    "filled": "full",
}
_LISTING = ("contents", "count", "place", "presence", "whether", "which")
"""The kinds of question that can make an exception."""
_TOLD = ("open", "closed", "on", "off", "dirty", "clean", "hot", "cold", "cooked", "broken")

_Test = Callable[[WorldObject], bool | None]
"""None where that cannot be observed of a thing."""


@dataclass
class Answerer:
    """Answers one question. `origins` has the place from which each moved thing was taken."""

    lookup: Lookup
    origins: Mapping[str, str]
    about: list[WorldObject] = field(default_factory=list, init=False)
    """The things that the answer spoke of."""

    def __post_init__(self) -> None:
        self._world: WorldState = self.lookup.world
        self._objects = self.lookup.objects
        self._find = self.lookup.follow_up.vocabulary.patterns.find

    def answer(self, question: str) -> str:
        """Nothing, if it is no question that is known."""
        but = self._find("<[,] {excepting} <_ *>> <$|{be} *>", question)
        if but:
            rewrite = self.lookup.follow_up.vocabulary.patterns.rewrite
            question = rewrite("questions", question[: but.start()] + but[3])
        for kind, pattern in data("en.questions")["questions"].items():
            if found := self._find(f"^ {pattern} $", question):
                if but and kind not in _LISTING:
                    break
                self.lookup.left_out = []
                self.lookup.left_out += self._spared(but[2]) if but else ()
                text: str = getattr(self, f"_{kind}")(*found.groups())
                text += f" That leaves out {spoken(but[2])}." if but else ""
                unchecked = dict.fromkeys(self.lookup.unchecked)
                text += "".join(f" I cannot check '{words}'." for words in unchecked)
                return text[0].upper() + text[1:]
        return ""

    def _spared(self, phrase: str) -> list[WorldObject]:
        spared = self._objects(phrase)
        rooms = [obj for obj in spared if obj.object_id in self._world.layout.by_id]
        return spared + [obj for obj in self._world.objects if self.lookup.is_at(obj, rooms)]

    def _abilities(self) -> str:
        offered = "; ".join(f"'{one}'" for one in examples(self._world, chinese=False))
        return f"{data('en.questions')['abilities']}{f' For example: {offered}.' * bool(offered)}"

    def _holding(self) -> str:
        if not (held := self._world.held):
            return "I am holding nothing."
        self.about, inside = [held], self._inside([held])
        return f"I am holding {listed([held])}{f' with {inside} in it' if inside else ''}."

    def _whether_held(self, phrase: str) -> str:
        return f"{'Yes' if self._world.held in self._objects(phrase) else 'No'}: {self._holding()}"

    def _position(self) -> str:
        world = self._world
        nearest = reports.nearest_fixture(world, world.agent.position)
        room = f"in {world.layout.describe(world.room)}" if world.room else "here"
        return f"I am {room}{f', by {the([nearest])}' if nearest else ''}."

    def _rooms(self) -> str:
        rooms = [self._world.layout.describe(room) for room in self._world.layout.rooms]
        if not rooms[1:]:
            return f"I know of 1 room{''.join(f', {room}' for room in rooms)}."
        return f"There are {len(rooms)} rooms: {reports.joined(rooms)}."

    def _view(self) -> str:
        seen = [obj for obj in self._world.objects if obj.visible and obj.object_type != "Floor"]
        return f"Within my view and reach: {listed(obj for obj in seen if not obj.gone)}."

    def _of_each(self, phrase: str, tell: Callable[[WorldObject], str]) -> str:
        self.about = self._objects(phrase)
        told = [f"{the([obj])} {tell(obj)}" for obj in self.about]
        return f"{'; '.join(dict.fromkeys(told))}." if told else self._none(phrase)

    def _place(self, phrase: str) -> str:
        self.about = self._objects(phrase)
        return f"{reports.placed(self.about, self._world)}." if self.about else self._none(phrase)

    _identity = _place

    def _comparison(self, measure: str, one: str, other: str) -> str:
        rivals = [self._objects(one), self._objects(other)]
        if not all(rivals):
            return self._none(other if rivals[0] else one)
        self.about = self.lookup.picked(measure, [*rivals[0], *rivals[1]])
        if not self.about or len({obj.object_type for obj in self.about}) > 1:
            return f"I cannot tell which is {spoken(measure)}."
        return f"{the(self.about)} {be(self.about)} {spoken(measure)}."

    def _origin(self, phrase: str) -> str:
        def tell(obj: WorldObject) -> str:
            if was := self._world.by_id.get(self.origins.get(obj.object_id, "")):
                return f"was {reports.at([was], self._world)}"
            return f"is {reports.where(obj, self._world)}, and I have not moved it"

        return self._of_each(phrase, tell)

    def _material(self, phrase: str) -> str:
        def tell(obj: WorldObject) -> str:
            made = " and ".join(obj.salient_materials).lower()
            return f"is made of {made or 'nothing that I can tell'}"

        return self._of_each(phrase, tell)

    def _weight(self, phrase: str) -> str:
        return self._of_each(
            phrase, lambda obj: f"weighs {obj.mass:.2g} kg" if obj.mass else "has no known weight"
        )

    def _distance(self, phrase: str) -> str:
        return self._of_each(phrase, lambda obj: f"is {self._world.distance(obj):.1f} m from me")

    def _looks(self, _: str) -> str:
        return "That is not in the state that I observe."

    def _description(self, phrase: str) -> str:
        def tell(obj: WorldObject) -> str:
            states = [state for state in _TOLD if self._is(obj, state)]
            states += ["at room temperature"] * (obj.pickupable and obj.temperature == "RoomTemp")
            inside = self._inside([obj])
            holds = f", and holds {inside}" if inside else ""
            return f"is {reports.joined((*states, reports.where(obj, self._world)))}{holds}"

        return self._of_each(phrase, tell)

    def _contents(self, phrase: str) -> str:
        places, complete = self._objects(phrase), self._world.complete
        if not places:
            return self._none(phrase)
        where = reports.at(places, self._world)
        if found := self._inside(places):
            text = f"{where}: {found}." if complete else f"{where} I have seen {found}."
        else:
            text = f"{'there is' if complete else 'I have seen'} nothing {where}."
        self.about = [o for o in self._world.objects if self.lookup.is_at(o, places)] or places
        return text + self._caveat(places)

    def _inside(self, places: Sequence[WorldObject]) -> str:
        things = [obj for obj in self._world.objects if self.lookup.is_at(obj, places)]
        liquids = sorted({liquid_in(p) or "a liquid" for p in places if p.is_filled_with_liquid})
        return " and ".join((*liquids, *([listed(things)] if things else ())))

    def _count(self, phrase: str, said: str) -> str:
        test, places = self._test(said)
        among = self._objects(phrase)
        self.about = [obj for obj in among if test(obj)]
        if among and all(test(obj) is None for obj in among):
            return self._unobservable(among, said)
        such = f" {spoken(said)}".rstrip()
        if not self.about:
            return self._none(phrase, such, places)
        counted = listed(self.about, numerals=True)
        if len({obj.object_type for obj in self.about}) > 1:
            counted, such = f"{len(self.about)} things", f"{such}: {counted}"
        there = f"there {be(self.about)}" if self._world.complete else "I have seen"
        return f"{there} {counted}{such}.{self._caveat(places)}"

    def _presence(self, phrase: str, said: str) -> str:
        text = self._count(phrase, said)
        if self._find("({number}|several|many|enough) _", phrase):
            return text
        if self.about:
            liquid = self._find("(water|coffee|wine) $", phrase)
            holds = (
                f"{the(self.about)} {be(self.about)} filled with {liquid[0].strip('@ ')}"
                if liquid
                else ""
            )
            return f"Yes: {holds or reports.placed(self.about, self._world)}."
        return f"No: {text}" if text.startswith("there") else text

    def _which(self, phrase: str, said: str) -> str:
        test, places = self._test(said)
        any_kind = self._find("^ {any_thing} $", phrase)
        among = self.lookup.everything() if any_kind else self._objects(phrase)
        self.about = [obj for obj in among if test(obj)]
        if not among:
            return self._none(phrase)
        if not self.about:
            return f"{'nothing' if any_kind else 'none'} is {spoken(said)}.{self._caveat(places)}"
        text = f"{listed(self.about)} {be(self.about)} {spoken(said)}"
        if (
            self._state_in(said)
            and not any_kind
            and (len(self.about) < len(among) or self._world.layout.rooms[1:])
        ):
            text += f": {reports.placed(self.about, self._world)}"
        return f"{text}.{self._caveat(places)}"

    def _whether(self, phrase: str, said: str, other: str = "") -> str:
        self.about = things = self._objects(phrase)
        if self._find("^ everything $", phrase) and self._state_in(said):
            test = self._test(said)[0]
            self.about = things = [obj for obj in self.lookup.everything() if test(obj) is not None]
        if not things:
            return self._none(phrase)
        if other and self._verdicts(things, other).count(True) > self._verdicts(things, said).count(
            True
        ):
            said = other
        verdicts, state = self._verdicts(things, said), self._state_in(said)
        if all(verdict is None for verdict in verdicts):
            return self._unobservable(things, said)
        holds = [obj for obj, verdict in zip(things, verdicts, strict=True) if verdict]
        every = self._find("^ (all|every|each|both|everything)", phrase)
        yes = len(holds) == len(things) if every else bool(holds)
        mixed = 0 < len(holds) < len(things) and not (every or self._find("^ (a|an|any)", phrase))
        lead = "" if other or mixed else "Yes: " if yes else "No: "
        if not state:
            shown = (
                things if mixed else holds if yes else [obj for obj in things if obj not in holds]
            )
            text = f"{reports.placed(shown, self._world)}."
        elif state in ("empty", "full") and not things[1:] and not things[0].can_fill_with_liquid:
            text = self._contents(phrase)
            return text if not (self._world.complete or self._inside(things)) else lead + text
        elif 0 < len(holds) < len(things):
            fewer = min(holds, [obj for obj in things if obj not in holds], key=len)
            some = f"{listed(fewer, numerals=True)} {be(fewer)} {'not ' * (fewer is not holds)}"
            text = f"of {len(things)}, {some}{state}."
        else:
            text = f"{the(things)} {be(things)} {'' if holds else 'not '}{state}."
        unsure = yes if every else not yes and (things[1:] or not phrase.startswith("the "))
        return text + self._caveat(()) if unsure and not self._world.complete else lead + text

    def _verdicts(self, things: Sequence[WorldObject], said: str) -> list[bool | None]:
        return list(map(self._test(said)[0], things))

    def _test(self, said: str) -> tuple[_Test, list[WorldObject]]:
        """What tells whether a thing is as `said`, and the places that this names."""
        if not said:
            return lambda _: True, []
        if said.startswith("not "):
            test, places = self._test(said.removeprefix("not "))
            return lambda obj: None if test(obj) is None else not test(obj), places
        if found := self._find("^ <{asked_state}> <in _ *> $", said):
            (such, _), (there, places) = self._test(found[1]), self._test(found[2])
            return lambda obj: there(obj) and such(obj), places
        if state := self._state_in(said):
            return lambda obj: self._is(obj, state), []
        if found := self._find("^ {resting} {at} <_ *> $", said):
            places = self._objects(found[1])
            vessels = [place for place in places if place.is_filled_with_liquid]
            return lambda obj: self.lookup.is_at(obj, places) or obj in vessels, places
        if found := self._find("^ (full of|filled with) <_ *>", said):
            return self._objects(said[found.start(1) :]).__contains__, []
        rest = self.lookup.follow_up.vocabulary.patterns.compile("^ {resting} !!{nearby}").sub(
            "", said
        )
        return self._objects(f"everything {rest}").__contains__, []

    def _state_in(self, said: str) -> str:
        found = self._find("^ [turned|switched] <_> [up] $", said)
        word = spoken(found[1]) if found and self._find("^ {asked_state} $", said) else ""
        return _SAME_STATE.get(word, word)

    def _is(self, obj: WorldObject, state: str) -> bool | None:
        world = self._world
        empty = not obj.is_filled_with_liquid and not self._inside(
            [obj] * (state in ("empty", "full"))
        )
        for words, applies, holds in (
            (("open", "closed"), obj.openable, obj.is_open),
            (("on", "off"), world.switch_of(obj), world.is_on(obj)),
            (("dirty", "clean"), obj.dirtyable, obj.is_dirty),
            (("empty", "full"), obj.can_fill_with_liquid or obj.receptacle, empty),
            (("hot",), True, obj.temperature == "Hot"),
            (("cold",), True, obj.temperature == "Cold"),
            (("cooked", "raw"), obj.cookable, obj.is_cooked),
            (("sliced", "whole"), True, bool(kinds.whole_of(obj.object_type))),
            (("broken", "intact"), obj.breakable, obj.is_broken),
        ):
            if state in words and applies:
                return holds == (state == words[0])
        return None

    def _unobservable(self, things: Sequence[WorldObject], said: str) -> str:
        return f"I cannot observe whether {the(things)} {be(things)} {spoken(said)}."

    def _none(self, phrase: str, such: str = "", places: Sequence[WorldObject] = ()) -> str:
        found = self._find("^ [{determiner}+] [of the] <_ *> $", phrase)
        name = spoken(found[1] if found else phrase)
        if self._world.complete:
            return f"there {'are' if name.endswith('s') else 'is'} no {name}{such or ' here'}."
        return f"I have not seen any {name}{such}.{self._caveat(places)}"

    def _caveat(self, places: Sequence[WorldObject]) -> str:
        if self._world.complete:
            return ""
        shut = [place for place in places if place.openable and not place.is_open]
        return f" I cannot see into {the(shut)} while shut." if shut else _UNSEEN
