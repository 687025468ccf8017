"""What a sentence's own words speak of, however they are put together."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import Any

from pyplanner.core.conditions import Predicate
from pyplanner.core.reading import Reading
from pyplanner.errors import PlannerError
from pyplanner.household.language.everyday import described_types
from pyplanner.household.language.lookup import Lookup
from pyplanner.language import encoder, speech
from pyplanner.language.clause_roles import Role
from pyplanner.language.patterns import spoken
from pyplanner.language.tolerant import TolerantReader
from pyplanner.language.vocabulary import Exchange
from pyplanner.language.word_regex import Match
from pyplanner.world import WorldObject, kinds

CARRIER = "stand up"
"""The grammar reads a constraint or a condition only beside a command."""
_FITS = 0.45
_AS_GOOD = 0.02
_ABSENT = 0.15  # People mostly speak of what is there.
_RANKED = 6
_WINDOWS = (2, 3, 4, 6, 8)
_MAX_WINDOWS = 60
_MAX_OBSERVED = 24


class Witness:
    """A sentence's `limits`, which forbid something, and its other `clauses`.

    Of these, the `commands` are known to ask for something, the `requests` may do so, and the
    `unremarked` are all that the tolerant reader would not set aside.
    """

    def __init__(
        self,
        sentence: str,
        tolerant: TolerantReader,
        lookup: Lookup,
        grammar: Callable[[str], Reading],
    ) -> None:
        self._tolerant, self._lookup, self._grammar = tolerant, lookup, grammar
        self.world, self.vocabulary = lookup.world, tolerant.vocabulary
        self.find = find = tolerant.vocabulary.patterns.find
        self._said = speech.clean(sentence, self.vocabulary, Exchange())
        parts = tolerant.clauses(sentence, Exchange())
        self.pleads = any(find("{asking}", part.said) for part in parts)
        parts = [part for part in parts if part.role is not Role.PLEASANTRY or "@" in part.said]
        self.text = ". ".join(part.said for part in parts)
        self.limits = [
            part.text
            for part in parts
            if part.role is Role.CONSTRAINT and find("^ {forbids}", part.text)
        ]
        parts = [p for p in parts if p.text not in self.limits and not find("^ {route} $", p.text)]
        self.commands = [part.said for part in parts if part.role is Role.COMMAND]
        self.requests = [
            part.said
            for part in parts
            if part.role is Role.COMMAND
            or find("{asking}", part.said)
            or not find("^ ({telling}|{aside} $)", part.said)
        ]
        self.clauses = [part.said for part in parts]
        self.unremarked = [part.said for part in parts if part.role is not Role.REMARK]

    def names(self, text: str) -> Iterator[Match]:
        """Each name of a kind of thing that AI2-THOR has."""
        found = self.vocabulary.patterns.compile("!((top|side|bottom) of) <{name}>").finditer(text)
        return (name for name in found if self.vocabulary.kinds(name[1]))

    def named(self, text: str) -> set[str]:
        """The types that a text names. A similar kind is not among them."""
        return {kind for name in self.names(text) for kind in self._lookup.types_of(name[1])}

    @cached_property
    def referred_to(self) -> list[WorldObject]:
        """What a pronoun may take from the earlier tasks."""
        if not self.find("^ (!{name} _|{mark})+ ({anaphor}|there)", self.text):
            return []
        return [obj for objects in self._lookup.follow_up.focus() for obj in objects]

    def described(self, wanted: Collection[str], taken: Collection[str]) -> set[str]:
        """Those `wanted` that the words describe about as well as any other type of their sort.

        The types that are `taken` are in the goal already, and so are no rivals.
        """
        found = set()
        for name in wanted:
            alike = {k: v for k, v in self._scores.items() if is_portable(k) == is_portable(name)}
            rivals = [score for k, score in alike.items() if k not in taken]
            if alike.get(name, 0.0) >= max(_FITS, max(rivals, default=0.0) - _AS_GOOD):
                found.add(name)
        return found

    @cached_property
    def _scores(self) -> dict[str, float]:
        """How well each type fits the run of words that fits it best."""
        model, types, runs = encoder.load(), described_types(), list[str]()
        by_name = self.vocabulary.patterns.compile("{specific}")
        text = by_name.sub(". ", ". ".join(self.clauses))
        for words in map(str.split, re.split(r"[,.;?!] ", text)):
            for at in range(len(words)):
                if not at or self.find("^ {opens_a_phrase}", f"{words[at]} "):
                    runs += [" ".join(words[at : at + size]) for size in _WINDOWS]
        scores: dict[str, float] = {}
        for run in list(dict.fromkeys(runs))[:_MAX_WINDOWS] if model else ():
            assert model is not None
            fits = self._tolerant.matcher.rank(spoken(run), model)
            for fit in fits[:_RANKED]:
                for name in types[fit.name]:
                    absent = self.world.complete and name not in self.world.by_type
                    scores[name] = max(scores.get(name, 0.0), fit.score - _ABSENT * absent)
        return scores

    def picked(self, object_type: str) -> list[WorldObject] | None:
        """Those that "the top drawer" or "the mug from the sink" picks out; None if any will do."""
        for found in self.vocabulary.patterns.compile("<{picking}>").finditer(
            ". ".join(self.requests)
        ):
            head = self.find("^ <_ *> ({nearby}|from|out of|in|$) !{name}", found[1])
            if head and object_type in self.named(head[1]):
                with contextlib.suppress(PlannerError):
                    return self._lookup.objects(found[1])
                return []
        return None

    def observed(self) -> list[WorldObject]:
        """The things whose state a model needs, to decide a condition or to tell them apart."""
        rooms = self.world.layout.rooms if self.world.layout.rooms[1:] else ()
        floors = [
            self.world.by_id[room.room_id] for room in rooms if room.room_id in self.world.by_id
        ]
        wanted = self.find("({condition} _|{picking})", self.text)
        named = self.world.of_type(*sorted(self.named(self.text))) if wanted else []
        return list(dict.fromkeys((*self.referred_to, *named)))[:_MAX_OBSERVED] + floors

    def constraints(
        self, bans: Sequence[str], types: Collection[str]
    ) -> tuple[tuple[Any, ...], list[str]]:
        """Those of the sentence, of earlier lines and of the model; and the words left unread.

        The tolerant reader keeps a plan off what a remark names. If that is among the goal's
        `types`, the remark may have been the request.
        """
        said = self.find("({limit}|{forbids})", self._said)
        limits = [t for t in self.limits if said or self.named(t).isdisjoint(types)]
        found, unread = list(self._grammar(CARRIER).constraints), []
        standing = len(found)
        for text in (*limits, *(bans if said else ())):
            try:
                read = self._grammar(f"{CARRIER}. {spoken(text)}").constraints
            except PlannerError:
                read = ()
            found += read
            unread += [] if len(read) > standing else [spoken(text)]
        return tuple(dict.fromkeys(found)), unread

    def without_met_conditions(self, text: str) -> str:
        """Less each "if the tap is on" that the grammar observes to be so."""

        def kept(found: Match) -> str:
            with contextlib.suppress(PlannerError):
                goal = self._grammar(f"{spoken(found[0])}, {CARRIER}").goal
                if any(condition.predicate is Predicate.POSTURE for condition in goal):
                    return ""
            return found[0]

        return self.vocabulary.patterns.compile("(if|unless) _+ !!({mark}|$)").sub(kept, text)


def is_portable(object_type: str) -> bool:
    return "pickupable" in kinds.kind(object_type).traits
