"""Finding the questions in a line, and putting each in one plain form."""

from __future__ import annotations

import re

from pyplanner.language.clause_roles import Role, classify
from pyplanner.language.vocabulary import Vocabulary

_MAY_ASK = re.compile(r"^\W*(\w+\W+){0,3}?(wh(at|ere|ich|y)s?|how|got|did|any\w*)\b", re.I)


def may_ask(sentence: str) -> bool:
    """A test that costs nothing, for a question that a grammar might take for a command."""
    return bool(_MAY_ASK.match(sentence))


def gist(said: str, vocabulary: Vocabulary) -> str:
    """A question or a short follow-up, without the politeness around it."""
    return vocabulary.patterns.rewrite("gist", vocabulary.patterns.rewrite("shorthand", said))


def questions_in(said: str, vocabulary: Vocabulary) -> list[str]:
    """Those of a line that only asks. Nothing, if it also commands or forbids."""
    patterns, found, topic = vocabulary.patterns, [], ""
    for piece in patterns.compile("{question_end}").split(patterns.rewrite("shorthand", said)):
        text = patterns.rewrite("questions", gist(piece, vocabulary))
        if patterns.find("^ {interrogative}", text):
            pronoun = patterns.find("(it|them|they)", text)
            if topic and pronoun:  # "I have lost my keys. Have you seen them?"
                text = text[: pronoun.start()] + topic + text[pronoun.end() :]
            found.append(text)
        elif text and not patterns.find("^ {asked_wrapper} $", text):
            roles = {part.role for part in classify(text, vocabulary)}
            if roles - {Role.REMARK, Role.PLEASANTRY} or patterns.find("{fault}", text):
                return []
            topic = "".join(patterns.compile("{thing}").findall(text)[:1]) or topic
    return found
