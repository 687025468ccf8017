"""Where in a clause the descriptions may begin and end.

"The thing we sit on and flush" holds words that would end a name, so every way to cut the clause is
tried, and those are kept that leave a whole command around the descriptions.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyplanner.language.chunks import Kind, chunks
from pyplanner.language.frames import Frame, frames, is_destination
from pyplanner.language.vocabulary import UNNAMED, Vocabulary

_MAX_CUTS = 48
_SWALLOWED = 100


class Span(NamedTuple):
    """A description. `lead` is its determiner, number and states, which are the grammar's."""

    before: str
    lead: str
    body: str


class Cut(NamedTuple):
    """A clause as its descriptions, each with the words before it, and the words after the last."""

    spans: tuple[Span, ...]
    after: str

    def filled(self, nouns: Sequence[str] = ()) -> str:
        """The clause with a noun phrase for each description; by default, a nameless one."""
        nouns = nouns or [(span.lead or "the ") + UNNAMED for span in self.spans]
        return (
            "".join(s.before + noun for s, noun in zip(self.spans, nouns, strict=True)) + self.after
        )


def best_cuts(text: str, vocabulary: Vocabulary) -> list[Cut]:
    """The ways to cut a clause that leave the least of it unexplained."""
    cuts = list(itertools.islice(_cuts(text, 0, 0, vocabulary), _MAX_CUTS))
    faults = [_faults(cut, vocabulary) for cut in cuts] if cuts[1:] else [0]
    return [cut for cut, count in zip(cuts, faults, strict=True) if count == min(faults)]


def _faults(cut: Cut, vocabulary: Vocabulary) -> int:
    text = cut.filled()
    if not (found := frames(text, vocabulary)):
        return 3 + sum(chunk.kind is Kind.UNKNOWN for chunk in chunks(text, vocabulary))
    incomplete = sum(_is_incomplete(frame, found, vocabulary) for frame in found)
    placing = vocabulary.patterns.find("!{carrying} {placing}", text)
    holds_a_place = any(vocabulary.patterns.find("{a_place}", span.body) for span in cut.spans)
    # A description must not take in the very place that its command lacks.
    return _SWALLOWED if incomplete and placing and holds_a_place else min(2, incomplete)


def _is_incomplete(frame: Frame, all_: list[Frame], vocabulary: Vocabulary) -> bool:
    match = vocabulary.patterns.match
    verbs = "".join(deed.text for deed in frame.deeds[-1:])
    places = [one for one in frame.phrases if is_destination(one, vocabulary)]
    if places[1:] and places[-1].said == f"to the {UNNAMED}":
        return True  # "On the table where we eat" is one place.
    if any(one.preposition == "with " and UNNAMED in one.text for one in frame.phrases):
        return not match("{with_a_tool}", verbs)  # "The box with the timer" is one thing.
    if match("!{carrying} {placing} $", verbs) or (frame.wished and not verbs):
        return not (places or frame.phrases or match("(away|back|down|on|off)", frame.particles))
    if not (verbs or places or frame.particles):
        return bool(frame.phrases) or frame is all_[-1]
    stray = frame.particles in ("on ", "off ") and verbs and not match("{switch_verb}", verbs)
    return bool(stray and not frame.phrases)


def _cuts(text: str, kept: int, at: int, vocabulary: Vocabulary) -> Iterator[Cut]:
    """`text[kept:at]` is known to hold no description."""
    patterns = vocabulary.patterns
    start = patterns.compile("!!{description_start} _").search(text, at)
    if not start:
        yield Cut((), text[kept:])
        return
    begin = start.start()
    stop = patterns.compile("({beyond_description}|$)").search(text, start.end())
    assert stop
    for end in patterns.compile("!!{description_end}").finditer(text, start.end()):
        if end.start() <= stop.start() and _describes(text[begin : end.start()], vocabulary):
            span = _span(text[kept:begin], text[begin : end.start()], vocabulary)
            for rest in _cuts(text, end.start(), end.start(), vocabulary):
                yield Cut((span, *rest.spans), rest.after)
    plain = patterns.match("{named_thing}", text, begin) or start
    yield from _cuts(text, kept, plain.end(), vocabulary)


def _span(before: str, words: str, vocabulary: Vocabulary) -> Span:
    match = vocabulary.patterns.match
    if match("(where|somewhere)", words):
        arrives = vocabulary.patterns.find("{preposition} $", before)
        return Span(before + "to " * (not arrives), "", "place " + words.removeprefix("somewhere "))
    parts = match("<{lead}> <_ (_|,)+ | _> $", words)
    return Span(before, parts[1], parts[2]) if parts else Span(before, "", words)


def _describes(words: str, vocabulary: Vocabulary) -> bool:
    """Whether a phrase may be a description. What cannot be seen in a thing is none."""
    find = vocabulary.patterns.find
    if find("({unobservable}|{no_description})", words):
        return False
    if find("{descriptive}", words):
        return True
    known = all(word[0] == "@" or vocabulary.knows(word) for word in words.split())
    if not known and find("_ (with|of) _", words):
        return not find("^ {thing} * (with|of) {modifiers} {name} ($|{preposition})", words)
    if find("^ {named_thing} $", words):
        # A name is none, unless it is borrowed from what no scene has: "the open board".
        return not vocabulary.traits(words) and bool(find("!{determiner} _ {name} $", words))
    head = words.split()[-1]
    compound = find("^ !({thing} _) {determiner}+ (!({preposition}|{going}) _)+ $", words)
    if known and find("(of|and|{name} * {name})", words):
        return False
    return bool(compound) and (head[0] == "@" or not vocabulary.knows(head))
