"""Chunking: a clause as a flat run of things, deeds and phrases, whatever their order or form.

"The mug could do with a rinse", "give the mug a rinse" and "mug rinsed please" are each one thing
and one deed. `data/en.chunks.yaml` has the words of each kind.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from pyplanner.language.vocabulary import Vocabulary


class Kind(Enum):
    """The value is the pattern's name. Of two matches of one length, the earlier kind wins."""

    OTHER = "other_one"
    ORDINAL = "ordinal"
    PRONOUN = "pronoun_phrase"
    THING = "noun_phrase"
    PIECE = "piece"
    NUMBER = "count"
    CONTENTS = "contents"
    """As in "a cup with a fork in it"."""
    ONCE = "once"
    """As in "once it is cold"."""
    WISH = "wish"
    PASSIVE = "passive"
    """The "is" of "make sure that it is washed"."""
    DEED = "deed"
    LINK = "link"
    ALSO = "also"
    PARTICLE = "particle"
    FILLER = "filler"
    UNKNOWN = ""


NOUNS = (Kind.OTHER, Kind.ORDINAL, Kind.PRONOUN, Kind.THING, Kind.PIECE)


@dataclass(frozen=True)
class Chunk:
    """`text` is a deed's plain verb, or else the words. A noun may have a `preposition`."""

    kind: Kind
    text: str
    said: str
    preposition: str = ""


def chunks(text: str, vocabulary: Vocabulary) -> list[Chunk]:
    """The longest chunk at each point, from left to right."""
    found: list[Chunk] = []
    while text:
        starting = _starting(text, vocabulary)
        opens = not found or found[-1].kind is Kind.LINK
        if opens and vocabulary.patterns.match("!({name}|{determiner}) {verb} !of", text):
            starting = [one for one in starting if one.kind is not Kind.THING]  # "Open fridge"
        found.append(max(starting, key=lambda chunk: len(chunk.said)))
        text = text[len(found[-1].said) :]
    return found


@lru_cache(maxsize=1024)  # The ways to cut a clause have the same ends.
def _starting(text: str, vocabulary: Vocabulary) -> Sequence[Chunk]:
    patterns = vocabulary.patterns
    found = _nouns(text, "", vocabulary)
    if link := patterns.match("[{direction}] <{preposition}>", text):
        found += [
            Chunk(noun.kind, noun.text, link[0] + noun.said, link[1])
            for noun in _nouns(text[link.end() :], link[1], vocabulary)
        ]
    if there := patterns.match("{same_place}", text):
        found.insert(0, Chunk(Kind.PRONOUN, "there ", there[0], "to "))
    if inside := patterns.match("{within}", text):
        found.insert(0, Chunk(Kind.PRONOUN, "it ", inside[0], "in "))
    for kind in list(Kind)[len(NOUNS) : -1]:
        if kind is Kind.DEED:
            found += _deeds(text, vocabulary)
        elif match := patterns.match(f"{{{kind.value}}}", text):
            found.append(Chunk(kind, match[0], match[0]))
    word = text[: text.index(" ") + 1]
    return [*found, Chunk(Kind.UNKNOWN, word, word)]


def _nouns(text: str, preposition: str, vocabulary: Vocabulary) -> list[Chunk]:
    matches = ((kind, vocabulary.patterns.match(f"{{{kind.value}}}", text)) for kind in NOUNS)
    return [Chunk(kind, match[0], match[0], preposition) for kind, match in matches if match]


def _deeds(text: str, vocabulary: Vocabulary) -> list[Chunk]:
    """Each deed that the words may say, as they stand or with their verb in its plain form."""
    patterns, found = vocabulary.patterns, []
    word, _, rest = text.partition(" ")
    describes = patterns.match("({finite}|-s|!!-ing {posture} {preposition})", text)
    plain = word if describes else vocabulary.plain_verb(word)  # "Chills" asks for nothing.
    for form in dict.fromkeys((word, plain)):
        for match, verb in reversed(patterns.applying("deeds", f"{form} {rest}")):
            said = word + match[0][len(form) :]
            found.append(Chunk(Kind.DEED, verb.replace("@", ""), said))
    return found
