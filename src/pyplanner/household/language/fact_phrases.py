"""The fixed ways of stating a fact that bears on a task: a fault, an owner, where the user is."""

from __future__ import annotations

from pyplanner.household.language.lexicon import Lexicon
from pyplanner.household.language.phrases import PhraseParser
from pyplanner.household.language.syntax import Kind
from pyplanner.household.language.word_classes import at_break
from pyplanner.language.words import Cursor, Words

_MAX_PERSON_WORDS = 3


def take_opening(lexicon: Lexicon, cursor: Cursor) -> str:
    """Take "I am" before a place, or "my wife is using". Gives "whereabouts", "reserved" or ""."""
    ahead = cursor.fork()
    if ahead.take(lexicon.whereabouts) and ahead.length(lexicon.relations):
        cursor.at = ahead.at
        return "whereabouts"
    for skip in range(_MAX_PERSON_WORDS):
        person, ahead = cursor.fork(skip), cursor.fork(skip + 1)
        sense = person.peek(lexicon.senses)
        if (sense and sense.types) or person.length(lexicon.verbs) or at_break(lexicon, person):
            break
        if ahead.take(lexicon.occupying):
            cursor.at = ahead.at
            return "reserved"
    return ""


def take_fact(lexicon: Lexicon, cursor: Cursor) -> str:
    """Take "is broken" or "is for my son". Gives "faulty", "jammed", "reserved" or ""."""
    ahead = cursor.fork()
    ahead.take(lexicon.copulas)
    fact = "faulty" if ahead.take(lexicon.faults) else "jammed" if ahead.take(lexicon.jams) else ""
    if not fact:
        claimed = ahead.take(lexicon.ownership)
        owner = PhraseParser(lexicon).parse(ahead)
        nobody = owner is None or owner.kind not in (Kind.UNKNOWN, Kind.UNMODELLED, Kind.PERSON)
        possessive = (
            owner and not nobody and owner.words.endswith("s") and owner.determiners == {"definite"}
        )
        if possessive or (claimed and (owner is None or not nobody)):
            fact = "reserved"
    if not (fact and at_break(lexicon, ahead)):
        return ""
    cursor.at = ahead.at
    return fact


def may_constrain(lexicon: Lexicon, words: Words) -> bool:
    """Whether any word may forbid something, or state a fault or an owner."""
    tables = (lexicon.negations, lexicon.lasting, lexicon.faults, lexicon.jams, lexicon.occupying)
    for at, word in enumerate(words):
        cursor = Cursor(words, at)
        owned = cursor.length(lexicon.ownership) > (word == "for") or words[at : at + 2] == (
            "is",
            "for",
        )
        if owned or word == "without" or any(table.match(words, at) for table in tables):
            return True
    return False
