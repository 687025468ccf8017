"""Whether a sentence's own words bear out the goal that a model found in it.

A small model finds a goal in any text, so its reading is acted on unasked only if each part of the
goal has words that speak for it, and each thing and deed that is commanded has a part of the goal.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pyplanner.core.conditions import Condition, Goal, Predicate
from pyplanner.core.reading import Reading
from pyplanner.errors import PlannerError
from pyplanner.household.language.everyday import data, described_types
from pyplanner.language import encoder
from pyplanner.language.clause_roles import Role
from pyplanner.language.matching import FLOOR
from pyplanner.language.patterns import spoken
from pyplanner.language.tolerant import TolerantReader
from pyplanner.language.vocabulary import Exchange
from pyplanner.world import WorldState, kinds

_TRAITS = {
    **dict.fromkeys(("in", "held", "heated", "cooled", "dropped", "thrown"), "pickupable"),
    "open": "openable",
    "sliced": "sliceable",
    "broken": "breakable",
    **dict.fromkeys(("filled", "poured"), "can_fill_with_liquid"),
}
_LIKELIEST = 2
_WINDOWS = (4, 7)
CARRIER = "stand up"  # The grammar reads a constraint only beside a command.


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


class Witness:
    """The words of one sentence, as the tolerant reader splits them."""

    def __init__(
        self,
        sentence: str,
        tolerant: TolerantReader,
        world: WorldState,
        grammar: Callable[[str], Reading],
    ) -> None:
        self._tolerant, self._world, self._grammar = tolerant, world, grammar
        self._find = tolerant.vocabulary.patterns.find
        parts = tolerant.clauses(sentence, Exchange())
        self._all = ". ".join(part.text for part in parts)
        self._limits = [
            p.text for p in parts if p.role is Role.CONSTRAINT and self._find("{limit}", p.text)
        ]
        live = [p for p in parts if p.role in (Role.COMMAND, Role.CONSTRAINT)]
        self._live = [part.text for part in live if part.text not in self._limits]
        self._asks = any(part.role is Role.COMMAND for part in live) or bool(
            self._find("{asking}", ". ".join(part.said for part in parts))
        )
        self._remarks = [part.text for part in parts if part.role is Role.REMARK]
        self._unread: list[str] = []

    def observed(self) -> str:
        """The state of the things that the sentence names, for a model to judge conditions by."""
        if not self._find("(if|unless|whether|when)", self._all):
            return ""
        world, facts = self._world, []
        for obj in world.of_type(*sorted(self._named(self._all)))[:20]:
            states = [("open" if obj.is_open else "closed")] * obj.openable
            states += [("on" if world.is_on(obj) else "off")] * bool(world.switch_of(obj))
            states += [("dirty" if obj.is_dirty else "clean")] * obj.dirtyable
            states += [f"in {parent.object_type}" for parent in world.parents(obj)[:1]]
            facts.append(
                f"{obj.object_type} ({', '.join(filter(None, (*states, obj.fill_liquid)))})"
            )
        return ", ".join(facts)

    def constraints(self, bans: Sequence[str]) -> tuple[Any, ...]:
        """The sentence's own, as the grammar reads them, and those that the model adds to them."""
        found: list[Any] = []
        for text in (*self._limits, *(bans if self._limits else ())):
            try:
                read = self._grammar(f"{CARRIER}. {spoken(text)}").constraints
            except PlannerError:
                read = ()
            found += read
            self._unread += [] if read else [spoken(text)]
        return tuple(found)

    def doubt(self, goal: Goal) -> str:
        """Why the goal may not be what was asked for, or nothing."""
        return next(self._doubts(goal), "")

    def _doubts(self, goal: Goal) -> Iterator[str]:
        find = self._find
        said = ". ".join(self._live or self._remarks)
        if not self._asks:
            yield "I found no request in those words."
        for text in self._unread:
            yield f"I cannot check '{text}'."
        if hedge := find("<{limit}>", said):
            yield f"I cannot check what '{spoken(hedge[1])}' rules out."
        if unseen := find("<{unobservable}>", said):
            yield f"I cannot observe '{spoken(unseen[1])}'."
        things = [thing for condition in goal for thing in condition.things]
        types = {name for thing in things for name in thing.types}
        for name in sorted(types - self._named(self._all)):
            if not self._describes(name):
                yield f"I found no word for the {kinds.words(name)}."
        cues, asked = data("reading")["cues"], {_cue(condition) for condition in goal}
        for condition in goal:
            if not find(cues.get(_cue(condition), "(?!)"), self._all):
                yield f"I found no word for '{_cue(condition)}'."
        for cue, pattern in data("reading")["deeds"].items():
            if (deed := find(f"<{pattern}>", said)) and asked.isdisjoint(cue.split(", ")):
                yield f"That leaves out '{spoken(deed[1])}'."
        for found in self._tolerant.vocabulary.patterns.compile(
            data("reading")["commanded"]
        ).finditer(said):
            traits = self._tolerant.vocabulary.traits(found[1])
            if "means" not in traits and types.isdisjoint(self._named(found[1])):
                yield f"That leaves out the {spoken(found[1])}."
        several = any(thing.count > 1 or thing.tag for thing in things)
        if several != bool(find(data("reading")["several"], self._all if several else said)):
            yield "I am not sure how many."
        if any(thing.every for thing in things) != bool(find("{quantifier} !(of a|right)", said)):
            yield "I am not sure whether that is all of them."
        for inner, outer in ((c.subject, c.target) for c in goal if c.subject and c.target):
            sources = [
                found[1]
                for found in self._tolerant.vocabulary.patterns.compile(
                    "(from|out of|off) [_] <{name}>"
                ).finditer(said)
            ]
            if not self._named("".join(sources)).isdisjoint(outer.types) and inner:
                yield f"The {kinds.words(outer.types[0])} may be where it comes from."

    def _named(self, text: str) -> set[str]:
        names = (word for word in text.split() if word.startswith("@"))
        return {kind for name in names for kind in self._tolerant.vocabulary.kinds(name)}

    def _describes(self, object_type: str) -> bool:
        """Whether some run of the words fits the type as well as anything that is here."""
        model, types = encoder.load(), described_types()
        for words in (spoken(text).split() for text in (self._live or self._remarks) if model):
            for size in _WINDOWS:
                for at in range(max(1, len(words) - size + 1)):
                    assert model is not None
                    fits = self._tolerant.matcher.rank(" ".join(words[at : at + size]), model)
                    here = [f for f in fits if any(map(self._world.by_type.get, types[f.name]))]
                    if any(
                        object_type in types[f.name] and f.score >= FLOOR for f in here[:_LIKELIEST]
                    ):
                        return True
        return False


def _cue(condition: Condition) -> str:
    return ("not " if condition.negated else "") + condition.predicate.value
