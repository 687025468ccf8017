"""Which thing each noun of a request stands for: "it", "a slice", "the other one", "the mug"."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pyplanner.language.chunks import NOUNS, Chunk, Kind, chunks
from pyplanner.language.patterns import spoken
from pyplanner.language.vocabulary import Exchange, Vocabulary


class UnresolvedError(Exception):
    """The request does not say what a word stands for, so its clause is left as it was said."""


@dataclass(eq=False)
class Referent:
    """One thing, or several that go together. `words` are those of its first mention."""

    words: str
    name: str
    traits: frozenset[str]
    like: Referent | None = None
    """What it is another of."""
    carrier: Referent | None = None
    """The portable thing that it has been put in."""
    is_commanded: bool = False
    is_placed: bool = False
    is_a_surface: bool = False


class Referents:
    """The things of one request so far. The `theme` is the one that is being handled."""

    def __init__(self, vocabulary: Vocabulary, exchange: Exchange) -> None:
        self._vocabulary, self._exchange = vocabulary, exchange
        self._match, self._find = vocabulary.patterns.match, vocabulary.patterns.find
        self.theme: Referent | None = None
        self.last_place: Referent | None = None
        self._known: list[Referent] = []  # in commands, the latest last
        self._in_order: list[Referent] = []
        self._heard: list[Referent] = []  # in the remarks since the last command

    def hear(self, remark: str) -> None:
        """Keep the things of a remark, for the "it" of a command after it."""
        announces = self._match("{announcing}", remark)
        if self._find("{dismissing}", remark) or (
            self.theme and self.theme.is_commanded and not announces
        ):
            return
        nouns = [one for one in chunks(remark, self._vocabulary) if one.kind in NOUNS]
        for noun in sorted(nouns, key=self._salience):
            vague = self._find("{generic} $", noun.text)  # "The vegetable that we mash"
            if noun.kind is Kind.THING and self._vocabulary.traits(noun.text) and not vague:
                self._heard.append(self._new(self._vocabulary.patterns.rewrite("heard", noun.text)))
        if any(one.kind is Kind.OTHER for one in nouns) and (self.theme or self._heard):
            self.theme = self._another(self._pronoun("it ", "portable"))

    def _salience(self, noun: Chunk) -> tuple[bool, ...]:
        """ "Dried egg on that fork" is about the fork, and "a pen in the box" about the pen."""
        pointed, definite = (
            self._match(one, noun.text) for one in ("(that|this)", "(the|my|our|a|an|{number})")
        )
        return bool(pointed), bool(definite), not noun.preposition

    def forget(self) -> None:
        self.theme, self._heard, self._known = None, [], []

    def resolve(self, noun: Chunk | None, verb: str = "") -> Referent:
        """What a verb acts on. It becomes the theme, if it can be carried."""
        need = next((t for t in ("switch", "door") if self._match(f"{{{t}_verb}}", verb)), "")
        if noun is None or noun.kind is Kind.PRONOUN:
            found = self._pronoun(noun.text if noun else "", need or "portable")
        else:
            found = self._noun(noun)
        if "portable" in found.traits or not found.traits:
            self.theme = found
            self._heard = [_as_place(one) for one in self._heard]
        return self._mentioned(found)

    def landmark(self, noun: Chunk, theme: Referent | None = None) -> Referent:
        """What follows a preposition. It is never the `theme` itself."""
        if noun.text == "there " and self.last_place and theme and not theme.is_commanded:
            return self.last_place
        if noun.kind is Kind.OTHER and "@" not in noun.text:
            raise UnresolvedError  # "From one table to another"
        if noun.kind is not Kind.PRONOUN:
            return self._mentioned(self._noun(noun))
        others = [one for one in (*self._heard, *self._known) if one is not theme]
        places = [one for one in others if not one.traits.isdisjoint(("holder", "switch"))]
        if noun.preposition.startswith("in"):  # What things were put on is not what this goes in.
            places = [one for one in places if not one.is_a_surface] or places
        if not places:
            raise UnresolvedError
        places[-1].traits = self._vocabulary.traits(places[-1].name)
        self._heard = [one for one in self._heard if one is not places[-1]]
        return self._mentioned(places[-1])

    def count(self, thing: Referent, number: str) -> None:
        """Make "two candles" of "a candle"."""
        self._counted(thing, self._vocabulary.patterns.rewrite("counts", number))

    def is_several(self, thing: Referent) -> bool:
        return bool(self._find("{several}", thing.words)) or self._is_plural(thing.name)

    def _counted(self, thing: Referent, number: str) -> Referent:
        lead = self._match("[{determiner}+]", thing.words)
        thing.words = number + thing.words[lead.end() if lead else 0 :]
        if number == "one " and self._is_plural(thing.name):
            singular = self._singular(thing.name)
            thing.words, thing.name = thing.words.replace(thing.name, singular), singular
        return thing

    def _singular(self, name: str) -> str:
        traits = self._vocabulary.traits
        forms = (name.removesuffix("s ") + " ", name.removesuffix("es ") + " ")
        return next((one for one in forms if one[-2] != " " and traits(one) == traits(name)), name)

    def _is_plural(self, name: str) -> bool:
        return self._singular(name) != name

    def _new(self, words: str) -> Referent:
        head = self._find("<{name}> !{name}", words)
        name = head[1] if head else words
        return Referent(words, name, self._vocabulary.traits(name))

    def _mentioned(self, thing: Referent) -> Referent:
        self._known = [*(one for one in self._known if one is not thing), thing]
        self._in_order += [thing] * (thing not in self._in_order)
        return thing

    def _noun(self, noun: Chunk) -> Referent:
        if noun.kind is Kind.PIECE:
            return self._piece(noun.text)
        named = self._new(noun.text)
        same = self._latest(one for one in self._known if self._are_alike(one, named))
        if not same and self._match("(the|that) {name} $", noun.text):
            wide = self._vocabulary.kinds(named.name)  # "The box", after a remark on the tissue box
            same = self._latest(one for one in self._heard if self._is_narrower(one, wide))
        handled = same and "portable" in same.traits
        if noun.kind is not Kind.THING and "@" in noun.text and not handled:
            return named  # "The second drawer" is the grammar's to pick.
        if noun.kind is Kind.ORDINAL:
            return self._ordinal(noun.text)
        if noun.kind is Kind.OTHER:
            return self._another(same or self._pronoun("", "portable"))
        again = same and (same.name == named.name or self._match("{determiner}", noun.text))
        return same if same and again and self._match("{mention}", noun.text) else named

    def _is_narrower(self, heard: Referent, kinds: frozenset[str]) -> bool:
        own = self._vocabulary.kinds(heard.name)
        return bool(own) and own < kinds and "portable" in heard.traits

    def _are_alike(self, one: Referent, other: Referent) -> bool:
        """Whether two names can be one thing's: "the ball" after "the basketball"."""
        kinds, others = self._vocabulary.kinds(one.name), self._vocabulary.kinds(other.name)
        nouns = {name.strip("@ ").rpartition("_")[2] for name in (one.name, other.name)}
        if kinds != others and len(nouns) > 1 and "portable" not in one.traits | other.traits:
            return False  # A counter may be called a table, but not where both are named.
        return (
            bool(kinds and others)
            and (kinds <= others or others <= kinds)
            and " and " not in one.words
        )

    def _another(self, first: Referent) -> Referent:
        if first.like and not first.is_commanded:
            return first
        first = first.like or first
        if not first.is_commanded:
            self._counted(first, "one ")
        lead = self._match("[{determiner}+]", first.words)
        words = "another " + first.words[lead.end() if lead else 0 :]
        return Referent(words, first.name, first.traits, like=first)

    def _piece(self, words: str) -> Referent:
        whole = self._pronoun("", "portable")
        if self._find("{portion}", whole.words) and self._match("(the|that|this)", words):
            return whole
        if not whole.is_commanded:
            words += f"of {whole.words}"
        return Referent(words, "@slice ", whole.traits)

    def _ordinal(self, words: str) -> Referent:
        """ "The first" of two things that were named, or of two that are alike."""
        second = bool(self._find("(second|latter)", words))
        things = [one for one in self._in_order if "portable" in one.traits]
        if len(things) == 1 and " and " in things[0].words:
            things = [self._new(f"{one} ") for one in things[0].words.strip().split(" and ")]
            self._in_order, self._known = things[:], things[:]
        if len(things) == 2 and not things[1].like:
            return things[second]
        if second:
            return self._another(self._pronoun("", "portable"))
        return self._pronoun("one ", "portable")

    def _pronoun(self, word: str, need: str) -> Referent:
        several = bool(self._match("{plural_pronoun} $", word))
        found = self._latest(one for one in self._known if need in one.traits)
        heard = [one for one in self._heard if need in one.traits]
        if need == "portable":
            found = self.theme or (None if heard else self._latest(self._known))
        heard = [one for one in heard if word != "it " or not self.is_several(one)]
        if word == "one ":  # "The book calls for a cold plate, so chill one"
            heard.sort(key=lambda one: bool(self._match("(a|an)", one.words)))
        awaited = (
            found and not found.is_commanded and not (word == "it " and self.is_several(found))
        )
        if heard and (found is None or need == "portable") and not awaited:
            found = next((one for one in reversed(heard) if self.is_several(one) == several), None)
            found, self._heard = (
                found or heard[-1],
                [one for one in self._heard if one not in heard],
            )
            self._exchange.note(f"Took the request to be about {spoken(found.words)}.")
        if found is None:
            raise UnresolvedError
        if self._match("one [of them] $", word):
            if found.is_placed:  # "One in the sink and one in the bowl"
                return self._another(found)
            return found if found.is_commanded else self._counted(found, "one ")
        return self._together(found, word) if several and not found.carrier else found

    def _together(self, thing: Referent, word: str) -> Referent:
        """ "Both": a thing and another like it, or the things that were fetched one by one."""
        if thing.like:
            return self._counted(thing.like, "two ")
        loose = [one for one in self._in_order if "portable" in one.traits and one is not thing]
        if self.is_several(thing) or not loose:
            return (
                self._counted(thing, "two ")
                if word.startswith("both") and not thing.is_commanded
                else thing
            )
        raise UnresolvedError

    @staticmethod
    def _latest(things: Iterable[Referent]) -> Referent | None:
        return next(reversed(list(things)), None)


def _as_place(heard: Referent) -> Referent:
    """Once a command has a thing of its own, a remark's can only be where that goes."""
    return replace(heard, traits=heard.traits - {"portable"})
