"""The words of one language, compiled from lexicon files into tables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pyplanner.errors import invalid
from pyplanner.household.language.inflection import plurals, verb_forms
from pyplanner.household.language.sources import Entry, Source, one_of
from pyplanner.household.language.syntax import Kind, Phrase
from pyplanner.language.words import Table, Words, split
from pyplanner.world import kinds

FACT_ACTION = "fact:"
"""Begins the action of a verb that stands for a predicate of the action model."""

_FLAGS = {
    "descriptions": "description",
    "nearest": "description",
    "qualities": "quality",
    "portions": "portion",
    "measures": "measure",
    "parts": "part",
    "regions": "region",
    "times": "time",
    "moments": "time",
    "unmodelled": "unmodelled",
}


@dataclass
class Sense:
    """Everything that a content word can be. "Glass" is both a thing and a description."""

    singular: Words = ()
    plural: bool = False
    types: tuple[str, ...] = ()
    prepared: tuple[str, ...] = ()
    state: str = ""
    liquid: str = ""
    description: bool = False
    quality: bool = False
    material: str = ""
    room: str = ""
    portion: bool = False
    measure: bool = False
    part: bool = False
    region: bool = False
    time: bool = False
    unmodelled: bool = False

    @property
    def is_head(self) -> bool:
        """Whether it names something by itself."""
        return bool(self.types) or self.unmodelled

    @property
    def modifies(self) -> bool:
        return bool(self.state) or self.description or self.quality

    @property
    def depends(self) -> bool:
        """Whether it is a slice, an amount or a side of something else."""
        return self.portion or self.measure or self.part

    @property
    def is_noun(self) -> bool:
        return self.is_head or self.depends or self.region or self.time

    @property
    def may_open(self) -> bool:
        """Whether it can follow a determiner, though it is also a function word."""
        return self.part or self.description or self.time

    @property
    def kind(self) -> Kind:
        if self.types:
            return Kind.LIQUID if self.liquid else Kind.THING
        if self.unmodelled:
            return Kind.UNMODELLED
        if self.portion:
            return Kind.PRONOUN
        if self.time:
            return Kind.TIME
        return Kind.REGION if self.is_noun or self.description else Kind.UNKNOWN


class Verb(NamedTuple):
    action: str
    lemma: Words


class Lexicon:
    """Later sources add to earlier ones, and win where they differ."""

    def __init__(
        self,
        sources: Sequence[Source],
        scene_types: Iterable[str] = (),
        room_names: Iterable[str] = (),
    ) -> None:
        self._sources = sources
        self._room_names = room_names
        self._types = {*kinds.all_kinds(), *scene_types}
        self.vessels = {entry.key: self._types_of(entry) for entry in self._entries("vessels")}
        self.homes = {
            self._type(name, entry): self._types_of(entry)
            for entry in self._entries("homes")
            for name in entry.key.replace(",", " ").split()
        }
        self.vague = {
            words: self._types_of(entry)
            for entry in self._entries("vague")
            for words in entry.key_phrases
        }

        self.determiners = self._meanings("determiners")
        self.pronouns = self._meanings("pronouns")
        self.relations = self._meanings("relations")
        self.links = self._meanings("links")
        self.numbers = self._counts("numbers")
        self.repeats = self._counts("repeats")
        self.particles = self._set(self._phrases("particles"))
        self.kinds = frozenset(self._phrases("kinds"))
        self.moments = frozenset(self._phrases("moments"))
        self.controls = frozenset(self._phrases("controls"))
        self.picks = self._meanings("picks")
        for words in self._phrases("nearest"):
            self.picks[words] = "nearest"
        self._loose = frozenset(self._phrases("loose"))
        own = (e for source in sources if not source.built_in for e in source.entries("things"))
        self._exact = {words for entry in own for words in entry.key_phrases}
        self._broad = self.kinds.union(self._phrases("broad"))
        self.rewrites: Table[Words] = Table()
        self.readings: Table[tuple[str, ...]] = Table()
        for entry in self._entries("rewrites"):
            for words in entry.phrases:
                self.rewrites[words] = split(entry.key)
        for entry in self._entries("readings"):
            for words in entry.key_phrases:
                self.readings[words] = self._types_of(entry)

        grammar: dict[str, list[Words]] = {}
        for role, entry in self._known_keys("grammar"):
            grammar.setdefault(role, []).extend(entry.phrases)

        def role_table(role: str) -> Table[bool]:
            return self._set(grammar.get(role, ()))

        self.openers = role_table("openers")
        self.asides = role_table("asides")
        self.manners = role_table("manners")
        self.intentions = role_table("intentions")
        self.lasting = role_table("lasting")
        self.faults = role_table("faults")
        self.jams = role_table("jams")
        self.ownership = role_table("ownership")
        self.occupying = role_table("occupying")
        self.whereabouts = role_table("whereabouts")
        self.negations = role_table("negations")
        self.cautions = role_table("cautions")
        self.questions = role_table("questions")
        self.copulas = role_table("copulas")
        self.wishes = role_table("wishes")
        self.existentials = role_table("existentials")
        self.relatives = role_table("relatives")
        self.participles = role_table("participles")
        self.in_hand = role_table("in_hand")
        self.routes = role_table("routes")
        self.object_markers = role_table("object_markers")
        self.classifiers = role_table("classifiers")
        self.postpositions = self._meanings("postpositions")

        closed: list[Iterable[Words]] = [self.determiners, self.pronouns, self.relations]
        closed += [self.links, self.numbers, self.repeats, self.particles, self.negations]
        closed += [self.cautions, self.copulas, self.wishes, self.relatives, self.participles]
        self.verbs = self._verbs()
        self.senses = self._senses()
        stated = (*self.faults, *self.jams, *self.ownership)
        closed.append([words for words in stated if words not in self.senses])
        self.function_words = self._set(words for table in closed for words in table)
        tables: list[Iterable[Words]] = [self.function_words, self.verbs, self.senses]
        tables += grammar.values()
        self.vocabulary = {word for table in tables for words in table for word in words}

    def knows(self, word: str) -> bool:
        return word in self.vocabulary or word[:1].isdecimal()

    def similar(self, phrase: Phrase) -> frozenset[str]:
        """Those of a phrase's types that it does not name, but that could stand in for it."""
        head = split(phrase.head)
        sense = self.senses.get(head)
        if sense is None or phrase.liquid or head in self._exact:
            return frozenset()
        if head in self._loose:
            return frozenset(sense.types)
        named = self.vague.get(head) or (sense.types if head in self._broad else sense.types[:1])
        return frozenset(sense.types).difference(named)

    def _entries(self, section: str) -> Iterator[Entry]:
        for source in self._sources:
            yield from source.entries(section)

    def _phrases(self, section: str) -> list[Words]:
        return [words for source in self._sources for words in source.phrases(section)]

    def _own(self, section: str) -> list[Words]:
        """The words that a user's files give for the meanings of a section."""
        own = (source for source in self._sources if not source.built_in or section == "facts")
        return [words for one in own for entry in one.entries(section) for words in entry.phrases]

    def _known_keys(self, section: str) -> Iterator[tuple[str, Entry]]:
        """The entries of a section whose meanings the program defines, so a user cannot add any."""
        known: set[str] = set()
        for source in self._sources:
            for entry in source.entries(section):
                if source.built_in:
                    known.add(entry.key)
                yield one_of(entry.key, known, f"meaning under '{section}':", entry.where), entry

    def _meanings(self, section: str) -> Table[str]:
        table: Table[str] = Table()
        for meaning, entry in self._known_keys(section):
            for words in entry.phrases:
                table[words] = meaning
        return table

    def _counts(self, section: str) -> Table[int]:
        table: Table[int] = Table()
        for entry in self._entries(section):
            if not entry.key.isdecimal():
                raise invalid(f"{entry.where}: under '{section}', {entry.key!r} must be a number.")
            for words in entry.phrases:
                table[words] = int(entry.key)
        return table

    @staticmethod
    def _set(phrases: Iterable[Words]) -> Table[bool]:
        table: Table[bool] = Table()
        for words in phrases:
            table[words] = True
        return table

    def _type(self, name: str, entry: Entry) -> str:
        return one_of(name, self._types, "object type", entry.where)

    def _types_of(self, entry: Entry) -> tuple[str, ...]:
        if not entry.names:
            raise invalid(f"{entry.where}: {entry.key!r} needs at least one object type.")
        return tuple(self._type(name, entry) for name in entry.names)

    def _verbs(self) -> Table[Verb]:
        verbs: Table[Verb] = Table()
        for action, entry in self._known_keys("verbs"):
            for words in entry.phrases:
                verbs[words] = Verb(action, words)
        for entry in self._entries("facts"):
            for words in entry.phrases:
                verbs[words] = Verb(FACT_ACTION + entry.key, words)
        for words in self._own("verbs") + self._own("facts"):
            if words[1:] in self.particles:
                verbs.offer(words[:1], Verb("", words[:1]))  # "plug it in"
        irregular = {entry.key: entry.names for entry in self._entries("irregular")}
        for words in list(verbs):
            for form in (*verb_forms(words[0]), *irregular.get(words[0], ())):
                verbs.offer((form, *words[1:]), verbs[words])
        return verbs

    def _senses(self) -> Table[Sense]:
        said: dict[Words, dict[str, Any]] = {}

        def add(words: Words, **meaning: Any) -> None:
            said.setdefault(words, {}).update(meaning)

        for name in sorted(self._types):
            whole = kinds.whole_of(name)
            if words := split(name if whole else kinds.words(name)):
                add(words, types=(whole or name,), prepared=("sliced",) if whole else ())
        for entry in self._entries("things"):
            for words in entry.key_phrases:
                # A scene that has a cart has no need of the side table that stands in for one.
                exact = [
                    t for t in said.get(words, {}).get("types", ()) if t not in kinds.all_kinds()
                ]
                add(words, types=tuple(dict.fromkeys((*exact, *self._types_of(entry)))))
        for entry in self._entries("prepared"):
            thing, *states = entry.names or [""]
            types = said.get(split(thing), {}).get("types") or (self._type(thing, entry),)
            known = {meaning for meaning, _ in self._known_keys("states")}
            states = [one_of(state, known, "state", entry.where) for state in states]
            for words in entry.key_phrases:
                add(words, types=types, prepared=tuple(states))
        for section, flag in _FLAGS.items():
            for words in self._phrases(section):
                add(words, **{flag: True})
        for entry in self._entries("materials"):
            for words in entry.phrases:
                add(words, description=True, material=entry.key)
        for entry in self._entries("rooms"):
            for words in entry.phrases:
                add(words, region=True, room=entry.key)
        for name in filter(split, self._room_names):
            usual = said.get(split(name), {}).get("room")
            add(split(name), region=True, room=usual or name, types=(), unmodelled=False)
        for state, entry in self._known_keys("states"):
            for words in entry.phrases:
                add(words, state=state)
        for liquid, entry in self._known_keys("liquids"):
            for words in entry.phrases:
                add(words, liquid=liquid, types=self.vessels[liquid])

        senses: Table[Sense] = Table()
        collectives = set(self._phrases("collectives"))
        for words, meaning in said.items():
            senses[words] = Sense(words, words in collectives, **meaning)
        pairs = set(self._phrases("pairs"))
        for words, meaning in said.items():
            sense = senses[words]
            if not sense.is_noun:
                continue
            spellings = [words, ("".join(words),)] if sense.types and words[1:] else [words]
            for spelling in spellings:
                senses.offer(spelling, sense)
                for plural in plurals(spelling):
                    many = Sense(words, plural[-1:] not in pairs, **meaning)
                    many.description, many.state = False, ""
                    senses.offer(plural, many)
        return senses
