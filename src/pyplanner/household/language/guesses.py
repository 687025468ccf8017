"""A reading that skipped some words is a guess, and is never taken for the whole request."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pyplanner.core.reading import Reading
from pyplanner.errors import PlannerError
from pyplanner.goals import describe_goal
from pyplanner.household.language.dialogue import Concession
from pyplanner.language.patterns import spoken
from pyplanner.language.tolerant import TolerantReader
from pyplanner.language.vocabulary import Exchange
from pyplanner.language.words import is_chinese


class Guess(NamedTuple):
    """An approximate reading, and the question that asks leave to act on it."""

    reading: Reading
    question: str


def guessed(
    sentence: str,
    tolerant: TolerantReader,
    is_present: Callable[[str], bool],
    grammar: Callable[[str], Reading],
) -> Guess | None:
    """What the sentence comes to without its unknown words, if that is a goal."""
    exchange = Exchange(skipped=[])
    try:
        plain = "" if is_chinese(sentence) else tolerant.plain(sentence, is_present, exchange)
        if not (plain and exchange.skipped and (reading := grammar(plain)).goal):
            return None
    except PlannerError:
        return None
    skipped = [spoken(words) for words in dict.fromkeys(exchange.skipped)]
    concession = Concession(f"I could not read {', '.join(map(repr, skipped))}.")
    first, *others = reading.goal
    first = replace(first, approximates="; ".join(filter(None, (first.approximates, *skipped))))
    assumptions = (*exchange.notes, concession.assumption, *reading.assumptions)
    approximate = replace(
        exchange.credited(reading), goal=(first, *others), assumptions=assumptions
    )
    return Guess(approximate, concession.question(describe_goal(reading.goal)))
