"""Telling a verb from a noun or a state, where one English word can be either."""

from __future__ import annotations

from pyplanner.household.language.lexicon import Lexicon
from pyplanner.household.language.phrases import PhraseParser
from pyplanner.household.language.syntax import Clause, Mood
from pyplanner.language.words import Cursor
from pyplanner.world import kinds


def at_break(lexicon: Lexicon, cursor: Cursor) -> bool:
    return cursor.done or cursor.length(lexicon.links) > 0


def opens_with_verb(lexicon: Lexicon, cursor: Cursor) -> bool:
    """ "Light the candle" does, and "lights off" does not."""
    sense, after = cursor.peek(lexicon.senses), cursor.fork(cursor.length(lexicon.senses))
    if sense and sense.plural and sense.types and not after.length(lexicon.determiners):
        return False
    return cursor.length(lexicon.verbs) >= max(1, cursor.length(lexicon.senses) - 1)


def is_device(lexicon: Lexicon, cursor: Cursor) -> bool:
    phrase = PhraseParser(lexicon).parse(cursor.fork())
    return bool(phrase and phrase.types and "toggleable" in kinds.kind(phrase.types[0]).traits)


def is_verb(lexicon: Lexicon, cursor: Cursor, clause: Clause, *, bare: bool = False) -> bool:
    """Decide for "clean", "microwave" or "slice". A `bare` word has no "and" before it."""
    length, as_noun = cursor.length(lexicon.verbs), cursor.length(lexicon.senses)
    if not length or cursor.length(lexicon.relations) >= length:
        return False
    if length > as_noun:
        return True
    sense = cursor.peek(lexicon.senses)
    after = cursor.fork(length)
    if sense is None or after.word == "of" or (as_noun > length and sense.types):
        return False
    if length == as_noun and (
        after.length(lexicon.determiners) or after.peek(lexicon.pronouns) in ("it", "them")
    ):
        return after.word != "that" or after.fork(1).length(lexicon.senses) > 0
    if bare:
        goes_on = after.length(lexicon.relations) and not (sense.is_head or sense.portion)
        infinitive = "to" in cursor.words[max(0, cursor.at - 2) : cursor.at]
        said = cursor.words[cursor.at - 1] in ("to", "be") and clause.mood is Mood.COMMAND
        return (
            infinitive
            and said
            and bool(goes_on or not (sense.is_noun or after.length(lexicon.senses)))
        )
    if clause.mood is not Mood.COMMAND and sense.state and not after.length(lexicon.senses):
        return False
    if sense.is_head and clause.action in ("recipe", "make", "want") and at_break(lexicon, after):
        return False  # "make coffee and toast"
    if not (sense.is_head or sense.state) or clause.action == "recipe":
        return True
    placed = any(
        complement.relation in ("in", "on", "into", "onto", "to")
        for complement in clause.complements
    )
    if clause.action in ("put", "move", "carry") and not placed and clause.complements:
        return False
    inflected = lexicon.verbs[cursor.words[cursor.at : after.at]].lemma[0] != cursor.word
    is_object = sense.is_head and not after.length(lexicon.senses)
    return not inflected and not (is_object and cursor.word not in ("microwave", "toast"))
