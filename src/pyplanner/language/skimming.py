"""Skimming: a last try at a request, by skipping the words that have no place in its frames.

What comes of it is a guess, and is put to the user as one. A word that may limit, time or negate
a command is never skipped, and neither is a deed or what may be a thing.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from pyplanner.language.chunks import NOUNS, Chunk, Kind, chunks
from pyplanner.language.frames import frames, is_destination
from pyplanner.language.vocabulary import Vocabulary


def skim(text: str, vocabulary: Vocabulary) -> tuple[str, list[str]]:
    """What is kept of a command, and the runs of words that are not. All, if that is no help."""
    if frames(text, vocabulary) or vocabulary.patterns.find("({quoting}|{afterthought})", text):
        return text, []
    patterns, kept, skipped = vocabulary.patterns, "", list[str]()
    rest = text
    if (tail := patterns.find("{preposition} {thing} <{loose_tail}>", rest)) and tail[1]:
        skipped.append(tail[1])
        rest = rest[: tail.start(1)] + rest[tail.end(1) :]
    said = chunks(rest, vocabulary)
    at = 0
    for unknown, group in itertools.groupby(said, key=lambda chunk: chunk.kind is Kind.UNKNOWN):
        run = list(group)
        words, before, after = "".join(one.said for one in run), said[:at], said[at + len(run) :]
        at += len(run)
        if not unknown:
            kept += words
            continue
        led = "".join(one.said for one in before[-1:] if one.kind is Kind.PARTICLE)
        if patterns.find("({weighty}|{unknown_thing})", led + words):
            return text, []
        skipped.append(words)
        if _is_a_verb(before, after):
            if not any(is_destination(one, vocabulary) for one in after[:3]):
                return text, []
            kept += "put "
    return (kept, skipped) if frames(kept, vocabulary) else (text, [])


def _is_a_verb(before: Sequence[Chunk], after: Sequence[Chunk]) -> bool:
    """Whether unknown words stand where a verb would: "and consign it to the bin"."""
    earlier = [one.kind for one in before if one.kind is not Kind.FILLER]
    opens = earlier[-1:] in ([], [Kind.LINK], [Kind.WISH], [Kind.PASSIVE])
    return opens and bool(after) and after[0].kind in (*NOUNS, Kind.PARTICLE)
