"""Frames: what a clause asks to have done, to which thing, and where.

Every chunk must find its place in a frame. If one does not there are no frames, and the clause goes
to the grammar as it was said, to be read or asked about.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pyplanner.language.chunks import NOUNS, Chunk, Kind, chunks
from pyplanner.language.vocabulary import Vocabulary

_END = Chunk(Kind.LINK, "", "")
_PREDICATES = (Kind.WISH, Kind.PASSIVE)


@dataclass
class Frame:
    """Without a `theme`, it is about whatever the request was last about."""

    theme: Chunk | None = None
    deeds: list[Chunk] = field(default_factory=list)
    phrases: list[Chunk] = field(default_factory=list)
    particles: str = ""
    contents: str = ""
    count: str = ""
    led: bool = False
    """It opens with its verb, so that "on the table" may say where the theme is now."""
    presupposed: bool = False
    """Its deed is taken as done: "once it is cold"."""
    wished: bool = False
    also: bool = False

    @property
    def only_names(self) -> bool:
        """Whether it says what the talk is about, and asks for nothing."""
        return not (self.deeds or self.phrases or self.particles)


class _LeftOverError(Exception):
    """A chunk has no place in any frame."""


def frames(text: str, vocabulary: Vocabulary) -> list[Frame]:
    """The frames of one clause, or none if any of its words is left over."""
    said = [chunk for chunk in chunks(text, vocabulary) if chunk.kind is not Kind.FILLER]
    framer = _Framer(vocabulary)
    try:
        for at, chunk in enumerate(said):
            framer.add(chunk, said[at + 1 :])
    except _LeftOverError:
        return []
    found = [frame for frame in framer.frames if frame != Frame()]
    if found[1:] and found[0] == Frame(deeds=found[0].deeds, led=True) and found[1].led:
        found[0].theme, found[1].theme = found[1].theme, None  # "Wash and slice the apple"
    return found


def is_destination(phrase: Chunk, vocabulary: Vocabulary) -> bool:
    return bool(vocabulary.patterns.match("{destination} $", phrase.preposition))


class _Framer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._match = vocabulary, vocabulary.patterns.match
        self.frames = [Frame()]
        self._link = ""  # the comma, "and" or "then" just before the chunk
        self._subjunctive = False

    def add(self, chunk: Chunk, rest: Sequence[Chunk]) -> None:
        frame = self.frames[-1]
        if chunk.kind is Kind.LINK:
            self._link += chunk.text
            return
        if chunk.preposition:
            self._phrase(chunk)
        elif chunk.kind in NOUNS:
            self._noun(chunk, rest)
        elif chunk.kind is Kind.DEED:
            self._deed(chunk, rest[0] if rest else _END)
        elif chunk.kind is Kind.WISH:
            self._continued().wished = True
            self._subjunctive |= bool(self._match("{subjunctive}", chunk.text))
        elif chunk.kind is Kind.PASSIVE and self._subjunctive:
            self._continued().wished = True
        elif chunk.kind is Kind.PARTICLE:
            self._continued().particles += chunk.text
        elif chunk.kind is Kind.ONCE:
            self._begin().presupposed = True
        elif chunk.kind is Kind.CONTENTS and frame.theme:
            frame.contents += self._vocabulary.patterns.rewrite("contents", chunk.text)
        elif chunk.kind is Kind.NUMBER:
            frame.count = chunk.text
        elif chunk.kind is Kind.ALSO:
            frame.also = True
        else:
            raise _LeftOverError
        self._link = ""

    @property
    def _is_joined(self) -> bool:
        """Whether "and" or "then" came last, and not just a comma."""
        return bool(self._link.strip(", "))

    @property
    def _is_placed(self) -> bool:
        return any(is_destination(one, self._vocabulary) for one in self.frames[-1].phrases)

    def _begin(self) -> Frame:
        if self.frames[-1] != Frame():
            self.frames.append(Frame())
        return self.frames[-1]

    def _continued(self) -> Frame:
        return self._begin() if self._is_joined else self.frames[-1]

    def _deed(self, deed: Chunk, following: Chunk) -> None:
        """A verb with an object starts a frame. "Cold" or "a rinse" says what this one is for."""
        frame = self.frames[-1]
        moves = self._match("{placing} $", deed.text)
        usual = self._match("({treating}|{moving}|examine|turn on) $", deed.text)
        if (
            frame.theme
            and self._match("(-ed|-ing|made)", deed.said)
            and not (usual or frame.wished)
        ):
            raise _LeftOverError  # "The tissue used in the bathroom"
        if (
            frame.led
            and frame.phrases
            and not self._link
            and moves
            and self._match("-ed", deed.said)
        ):
            raise _LeftOverError  # "Pour it into a pot placed on the stove" places no more.
        if following.kind in NOUNS and not following.preposition:
            if frame.theme and frame.only_names and not (self._link or self.frames[1:]):
                portable = "portable" in self._vocabulary.traits(frame.theme.text)
                again = following.kind is not Kind.THING or self._renames(following, frame.theme)
                if not (again and (portable or frame.theme.kind is not Kind.THING)):
                    raise _LeftOverError  # In "the cat moved the pen", the cat is no theme.
            if frame.theme or frame.phrases or self._link:
                frame = self._begin()
        elif (self._link and not frame.only_names) or (moves and self._is_placed):
            frame = self._begin()
        elif frame.theme and self._is_placed and not frame.deeds:  # "The mug on the table, washed"
            said = "".join(one.said for one in frame.phrases)
            frame.theme, frame.phrases = replace(frame.theme, text=frame.theme.text + said), []
        frame.led |= not (frame.theme or frame.presupposed or frame.wished)
        frame.deeds.append(deed)

    def _phrase(self, phrase: Chunk) -> None:
        frame = self.frames[-1]
        if phrase.preposition == "with " and phrase.kind is Kind.PRONOUN and not frame.deeds:
            frame.theme = frame.theme or replace(phrase, preposition="")  # "In the bin with it"
            return
        arrives = is_destination(phrase, self._vocabulary)
        if self._is_joined and not (arrives or self._match("under", phrase.preposition)):
            raise _LeftOverError
        treats = any(self._match("{treating} $", one.text) for one in frame.deeds)
        if self._is_joined or (self._link and arrives and treats):
            frame = self._begin()
        frame.phrases.append(phrase)

    def _noun(self, noun: Chunk, rest: Sequence[Chunk]) -> None:
        frame, following = self.frames[-1], rest[0] if rest else _END
        is_subject = following.kind in _PREDICATES or is_destination(following, self._vocabulary)
        last = frame.phrases[-1] if frame.phrases else frame.theme
        # "On the chair, the armchair". But "in the box, box on the bed" goes on with the box.
        renames = last and not self._is_joined and self._renames(noun, last)
        if noun.kind is Kind.PIECE and frame.theme and self._link == ", " and not is_subject:
            frame.count = "".join(self._vocabulary.patterns.compile("{number}").findall(noun.text))
        elif renames and frame.theme and not frame.phrases:
            frame.theme = self._renamed(frame.theme, noun)
        elif renames and last and not is_subject:
            frame.phrases[-1] = self._renamed(last, noun)
        elif frame.theme is None and not (self._link and not frame.only_names):
            frame.theme = noun
        elif frame.theme and self._is_listed(noun, rest):
            frame.theme = replace(frame.theme, text=f"{frame.theme.text}and {noun.text}")
        elif noun.kind is Kind.PRONOUN and not (self._link or is_subject):
            frame.count = frame.count or "two " * (noun.text == "both ")  # "In the drawer, both"
        elif self._link == "and " and last and last.preposition == "with ":
            raise _LeftOverError  # "A pan with a knife and a fork in the sink"
        elif self._link or (is_subject and self._is_placed) or frame.only_names:
            self._begin().theme = noun
        else:
            raise _LeftOverError

    def _is_listed(self, noun: Chunk, rest: Sequence[Chunk]) -> bool:
        """Whether it is one more theme of the same deed, and not the theme of the next."""
        frame = self.frames[-1]
        if (
            not frame.theme
            or frame.phrases
            or frame.particles in ("on ", "off ")
            or {noun.kind, frame.theme.kind} != {Kind.THING}
        ):
            return False
        if frame.deeds and (not frame.led or (rest and rest[0].kind in (Kind.WISH, Kind.PARTICLE))):
            return False
        if (
            len({"portable" in self._vocabulary.traits(one.text) for one in (noun, frame.theme)})
            > 1
        ):
            return False
        ends_a_list = any(one.text == "and " for one in rest)
        return self._link in ("and ", ", and ") or (self._link == ", " and ends_a_list)

    def _renames(self, noun: Chunk, last: Chunk) -> bool:
        kinds = self._vocabulary.kinds
        things = {noun.kind, last.kind} == {Kind.THING} and " and " not in last.text
        return things and not kinds(noun.text).isdisjoint(kinds(last.text))

    def _renamed(self, first: Chunk, second: Chunk) -> Chunk:
        """Of two names for one thing the narrower, with what was said of it."""
        if not self._match("[the|a|an] [whole] {name} $", second.text):
            return replace(first, text=second.text)
        narrower = min(second, first, key=lambda one: len(self._vocabulary.kinds(one.text)))
        name = narrower.text.rpartition("@")[2]
        return replace(first, text=f"{first.text.rpartition('@')[0]}@{name}")
