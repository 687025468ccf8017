"""Whether a sentence's own words bear out a goal.

A small model finds a goal in any text, so its reading is acted on unasked only if each part of the
goal has words that speak for it, and each thing and deed that is asked for has a part of the goal.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from pyplanner.core.conditions import Condition, Goal, Predicate, Thing
from pyplanner.household.language.everyday import data
from pyplanner.household.language.goal_drafts import LAMPS
from pyplanner.household.language.witness import Witness, is_portable
from pyplanner.language.patterns import spoken
from pyplanner.language.word_regex import Match
from pyplanner.world import kinds

_TRAITS = {
    **dict.fromkeys(("in", "held", "heated", "cooled", "dropped", "thrown"), "pickupable"),
    "open": "openable",
    "sliced": "sliceable",
    "broken": "breakable",
    **dict.fromkeys(("filled", "poured"), "can_fill_with_liquid"),
}
_TREATMENTS = ("sliced", "washed", "clean", "heated", "cooked", "cooled")


def makes_sense(condition: Condition) -> bool:
    """Whether things of its types can be so at all."""
    needs = [(condition.subject, _TRAITS.get(condition.predicate.value))]
    needs.append((condition.target, "receptacle" if condition.predicate is Predicate.IN else None))
    in_itself = condition.subject is not None and condition.subject == condition.target
    return not in_itself and all(
        trait in kinds.kind(name).traits or name not in kinds.all_kinds()
        for thing, trait in needs
        if thing and trait
        for name in thing.types
    )


class Corroboration:
    """One goal, held against one sentence. Each check gives reasons to doubt it."""

    def __init__(self, goal: Goal, witness: Witness) -> None:
        self._goal, self._witness, self._find = goal, witness, witness.find
        self._things = [thing for condition in goal for thing in condition.things]
        self._types = {kinds.whole_of(name) or name for one in self._things for name in one.types}
        self._asked = {_cue(condition) for condition in goal}
        known = witness.named(witness.text) | {obj.object_type for obj in witness.referred_to}
        self._unnamed = sorted(self._types - known - {"Floor"})
        self._clauses, requests = witness.clauses, witness.requests
        placed = {name for c in goal for one in c.things[1:] or c.things for name in one.types}
        commanded = witness.named("".join(witness.commands))
        if witness.commands and placed <= {*commanded, *self._unnamed} and self._is_whole():
            self._clauses = requests = witness.unremarked
        # A story that speaks of the goal's things may be the request, in words that are not known.
        about = [text for text in self._clauses if self._types & witness.named(text)]
        self._said = ". ".join(requests or about)

    def _is_whole(self) -> bool:
        """Whether the commands need no other clause to say what they are about."""
        first = self._witness.commands[0]
        if self._asked.isdisjoint(("in", "near")):  # Where it goes may be in a remark.
            return False
        return not self._find("^ (!{name} _)+ (it|them|that) {after_object}", first)

    def _undescribed(self, text: str) -> str:
        """Without the words inside descriptions, such as "wash" in "the thing I wash with"."""
        description = self._witness.vocabulary.patterns.compile("{description}")
        return description.sub("thing ", text) if self._unnamed else text

    def doubts(self) -> Iterator[str]:
        yield from self.inventions()
        yield from self._no_request()
        yield from self._unsupported()
        yield from self.omissions(self._said)
        yield from self.stray_names()
        yield from self._numbers()
        yield from self._roles()

    def inventions(self) -> Iterator[str]:
        """The goal's things that no word names or describes."""
        described = self._witness.described(self._unnamed, self._types) if self._unnamed else ()
        for name in self._unnamed:
            if name not in described:
                yield f"I found no word for the {kinds.words(name)}."

    def _no_request(self) -> Iterator[str]:
        find, witness = self._find, self._witness
        about = (t for t in witness.requests if self._unnamed or self._types & witness.named(t))
        if not (witness.pleads or witness.commands or any(about)):
            yield "I found no request in those words."
        if other := find("<{not_for_the_robot}>", ". ".join(self._clauses)):
            yield f"I cannot tell whether you want it now, since you said '{spoken(other[1])}'."
        if hedge := find("<{limit}>", witness.without_met_conditions(". ".join(self._clauses))):
            yield f"I cannot check what '{spoken(hedge[1])}' rules out."
        if unseen := find("<{beyond_a_goal}>", self._said):
            yield f"I cannot observe '{spoken(unseen[1])}'."

    def _unsupported(self) -> Iterator[str]:
        cues = data("reading")["cues"]
        for condition in self._goal:
            cue, text = _cue(condition), self._witness.text
            text = self._undescribed(text) if cue in _TREATMENTS else text
            if cue not in cues or not self._find(cues[cue], text):
                yield f"I found no word for '{cue}'."
            if condition.value and condition.predicate is Predicate.NEAR:
                rooms = [one.label for one in self._witness.world.layout.rooms]
                if condition.value not in spoken(self._said) or rooms.count(condition.value) > 1:
                    yield "I am not sure which room you mean."
            if condition.value and condition.predicate is Predicate.FILLED:
                liquids = self._find("(water|coffee|wine)", self._said)
                if condition.value not in (self._said if liquids else "water"):
                    yield f"I found no word for the {condition.value}."

    def omissions(self, said: str) -> Iterator[str]:
        """The deeds and the things that some clauses speak of, and the goal lacks."""
        find, patterns, reading = self._find, self._witness.vocabulary.patterns, data("reading")
        said = self._witness.without_met_conditions(said)
        heads = patterns.compile("<{nameless}>").findall(said)
        heads = [one for one in heads if self._types.isdisjoint(self._witness.named(one))]
        if len(heads) > len(self._unnamed):
            yield f"That may leave out '{spoken(heads[-1])}'."
        said = self._undescribed(said)
        for cues, pattern in reading["deeds"].items():
            if (deed := find(f"<{pattern}>", said)) and self._asked.isdisjoint(cues.split(", ")):
                yield f"That leaves out '{spoken(deed[1])}'."
        if {"held", "near"} == self._asked and not self._types.isdisjoint(LAMPS):
            yield "That leaves the lamp off."
        for name in self._witness.names(said):
            types = self._witness.named(name[1])
            here = self._witness.world.of_type(*types) or not self._witness.world.complete
            if here and types.isdisjoint(self._types) and not self._is_incidental(name, types):
                yield f"That leaves out the {spoken(name[1])}."
        strangers = [
            found[1] or found[2]
            for found in patterns.compile("(<{commanded}>|<{conjunct}>)").finditer(said)
        ]
        for words in strangers:
            types = self._witness.named(words)
            lacks = not self._witness.world.of_type(*types) and types.isdisjoint(self._types)
            if lacks and (not self._unnamed or find("^ (and|,)", words)):
                yield f"That may leave out '{spoken(words)}'."

    def stray_names(self) -> Iterator[str]:
        """A thing that is named, even in a story, outweighs one that is guessed or is missing."""
        sorts = {is_portable(name) for name in self._unnamed}
        if self._asked.isdisjoint(("in", "near")):
            sorts.add(False)
        patterns = self._witness.vocabulary.patterns
        text = patterns.compile("{description}").sub("thing ", ". ".join(self._clauses))
        for name in self._witness.names(text):
            types = self._witness.named(name[1])
            sent = self._find("it _ * {destination} {modifiers} $", text[: name.start()])
            objects = self._witness.world.of_type(*types)
            alike = any(sent or obj.pickupable in sorts for obj in objects)
            if alike and types.isdisjoint(self._types) and not self._is_incidental(name, types):
                yield f"That leaves out the {spoken(name[1])}."

    def _is_incidental(self, name: Match, types: set[str]) -> bool:
        """Whether a name is that of a tool, of where a thing now is, or of a wide kind."""
        find, world = self._find, self._witness.world
        before, after = name.string[: name.start()], name.string[name.end() :]
        if find("^ ({generic}|{broad})", name[1]) or find(
            "({nearby}|from|out of|off) {modifiers} $", before
        ):
            return True
        if find("^ {verb}", name[1]) and find("^ (on|off|{determiner})", after):
            return True
        if "in" not in self._asked and any(
            spoken(name[1]) in kinds.words(one) for one in self._types
        ):
            return True  # "The light on the desk" is the desk lamp.
        means = {one for cue in self._asked for one in data("reading")["means"].get(cue, ())}
        if not types.isdisjoint(means):  # Unless it is the last place, and the goal has none.
            return (
                "in" in self._asked
                or not find("{placing} * {destination} {modifiers} $", before)
                or "@" in after
            )
        subjects = [o for c in self._goal if c.subject for o in c.subject.matches(world)]
        holds_it = any(one.object_type in types for o in subjects for one in world.ancestors(o))
        return holds_it and bool(
            find("{name} [that] [{be}] (in|on) {modifiers} $", before)
            and find("{destination}", after)
        )

    def _numbers(self) -> Iterator[str]:
        find = self._find
        counts = {thing.count for thing in self._things if thing.count > 1}
        counts |= {2 for thing in self._things if thing.tag}
        for count, words in data("reading")["counts"].items():
            said = find(
                words, self._witness.text if count in counts else self._undescribed(self._said)
            )
            if bool(said) != (count in counts):
                yield "I am not sure how many."
            counts.discard(count)
        if any(not find(str(count), self._said) for count in counts):
            yield "I am not sure how many."
        every = any(thing.every for thing in self._things)
        plurals = (name for name in self._witness.names(self._said) if self._is_plural(name))
        several = every or any(thing.count > 1 or thing.tag for thing in self._things)
        if every != bool(find("{everything}", self._said)) and not (every and any(plurals)):
            yield "I am not sure whether that is all of them."
        elif every and find("{quantifier} [of] [the] !({determiner}|{pick}) _ {name}", self._said):
            yield "I am not sure which of them you mean."
        elif not several and any(plurals):
            yield "I am not sure how many."

    def _is_plural(self, name: Match) -> bool:
        types = self._witness.named(name[1]) & self._types
        many = len(self._witness.world.of_type(*types)) > 1
        return (
            many
            and name[1].endswith("s ")
            and bool(self._find("(the|those|these|my) $", name.string[: name.start()]))
        )

    def _roles(self) -> Iterator[str]:
        """The words may all be there, and say something else of each thing."""
        moves = [c for c in self._goal if c.predicate is Predicate.IN]
        for move in moves:
            assert move.subject and move.target
            yield from self._direction(move.subject, move.target, negated=move.negated)
        moved = [move.subject for move in moves]
        for thing in (c.subject for c in self._goal if c.predicate.value in _TREATMENTS):
            if moved and thing and thing not in moved:
                yield f"I am not sure where the {kinds.words(thing.types[0])} goes."
        names = [self._witness.named(name[1]) for name in self._witness.names(self._said)]
        for one, other in itertools.combinations(moves, 2):
            if _is_crossed(one, other, names):
                yield "I am not sure which goes where."

    def _direction(self, inner: Thing, outer: Thing, *, negated: bool) -> Iterator[str]:
        """A place may be where a thing comes from, and of two vessels either may be the outer."""
        witness, world, place = self._witness, self._witness.world, kinds.words(outer.types[0])

        def after(pattern: str) -> set[str]:
            found = witness.vocabulary.patterns.compile(f"{pattern} {{modifiers}} <{{name}}>")
            return witness.named("".join(found.findall(self._said)))

        if after("(from|out of|off)").isdisjoint(outer.types) == negated:
            yield f"I am not sure whether it goes to the {place} or comes from there."
        goes_into = after("{destination}")
        swapped = goes_into.intersection(inner.types) and goes_into.isdisjoint(outer.types)
        if swapped and is_portable(outer.types[0]):
            yield f"I am not sure what goes into the {place}."
        places = outer.matches(world)
        there = all(any(world.is_in(obj, one) for one in places) for obj in inner.matches(world))
        if there and not (negated or witness.commands or self._goal[1:]):
            yield f"The {place} is where it is now."


def _is_crossed(one: Condition, other: Condition, names: Sequence[set[str]]) -> bool:
    """Whether two things are named in one order, and their two places in the other."""

    def order(first: Thing | None, second: Thing | None) -> int:
        at = [
            next((at for at, types in enumerate(names) if types.intersection(thing.types)), None)
            for thing in (first, second)
            if thing
        ]
        return at[1] - at[0] if len(at) == 2 and at[0] is not None and at[1] is not None else 0

    chained = one.target == other.subject or other.target == one.subject
    return not chained and order(one.subject, other.subject) * order(one.target, other.target) < 0


def _cue(condition: Condition) -> str:
    return ("not " if condition.negated else "") + condition.predicate.value
