"""Whose turn it is: whether a line answers the robot's question, declines it, or asks anew."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pyplanner.core.reading import PastTask
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.files import read_yaml
from pyplanner.language import speech
from pyplanner.language.clause_roles import Role, classify
from pyplanner.language.patterns import Patterns, line, spoken
from pyplanner.language.questions import gist, questions_in
from pyplanner.language.vocabulary import Exchange, Vocabulary
from pyplanner.language.words import split

_LONGEST_YES = 12
_FOLLOWS_UP = "^ ({again}|{undo}|{undo_all}|{undo_verb} *|!(what|how) {same_for} *) $"
_PHRASE = (  # "The mug on the table" says which one, and not where to put it.
    "^ [{particle}] ({preposition}|{determiner}) (!({verb} {object}|i|we|{wish}|{finite}) _)+ $"
)
_SHORT_ANSWER = (
    "^ ({determiner}|{preposition}|{name}|{look}|first|second|third) [_] [_] [_] [_] [_] $"
)


@cache
def _patterns() -> Patterns:
    return Patterns(read_yaml(Path(__file__).with_name("data") / "en.conversation.yaml"))


def is_yes(answer: str) -> bool:
    """Whether it agrees and says nothing more: "yes, but wash it first" does not."""
    return _is("[{civility}+] {agreement} [({agreement}|{civility})+]", answer)


def is_no(answer: str) -> bool:
    return _is("[({agreement}|{civility}|but)+] {refusal} [({refusal}|{civility}|please)+]", answer)


def agrees_to(answers: Sequence[str], history: Sequence[PastTask], question: str) -> bool:
    """Whether the last answer is a yes to this very question. A model may change its mind."""
    asked = [t.result for t in history[-1:] if t.result.outcome is Outcome.NEEDS_CLARIFICATION]
    return bool(answers) and is_yes(answers[-1]) and all(one.message == question for one in asked)


def _is(pattern: str, answer: str) -> bool:
    words = split(answer)
    return len(words) <= _LONGEST_YES and bool(_patterns().find(f"^ {pattern} $", line(words)))


@dataclass(frozen=True)
class Turn:
    """The request in force, and the answers that it has had.

    `earlier` are the lines since the last command that were not carried out. What they forbid
    still holds.
    """

    sentence: str
    answers: tuple[str, ...] = ()
    earlier: tuple[str, ...] = ()


def current_turn(
    sentence: str, answer: str, history: Sequence[PastTask], vocabulary: Callable[[], Vocabulary]
) -> Turn:
    """A reply may be a new request, and a new task may be a reply. Raises a question after "no"."""
    turn, is_open = Turn(""), False
    for said, is_reply in _lines(sentence, answer, history):
        if not said:
            is_open = False
        elif not is_open:
            turn, is_open = Turn(said, (), _left(turn)), True
        elif is_no(said):
            turn, is_open = Turn("", (), _left(turn)), False
        elif reply := _as_answer(said, vocabulary(), is_reply=is_reply):
            turn = Turn(turn.sentence, (*turn.answers, reply), turn.earlier)
        else:
            turn = Turn(said, (), _left(turn))
    if sentence and not turn.sentence:
        raise PlannerError(ErrorCode.AMBIGUOUS, "All right. What should I do instead?")
    return turn


def _left(turn: Turn) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (*turn.earlier, turn.sentence))))


def _lines(sentence: str, answer: str, history: Sequence[PastTask]) -> list[tuple[str, bool]]:
    """What was said since the last command, and whether as a reply. "" closes a question."""

    def of(first: str, answers: str) -> list[tuple[str, bool]]:
        replies = filter(None, map(str.strip, answers.splitlines()))
        return [(first, False), *((reply, True) for reply in replies)]

    lines = of(sentence, answer)
    for task in reversed(history):
        said = of(task.sentence, task.answer)
        if task.result.outcome is Outcome.ANSWERED:
            lines.insert(0, ("", False))
        elif task.result.outcome is not Outcome.NEEDS_CLARIFICATION:
            break
        elif lines[: len(said)] != said:  # A reply repeats all that it replies to.
            lines = said + lines
    return lines


def _as_answer(text: str, vocabulary: Vocabulary, *, is_reply: bool) -> str:
    """The gist of an answer; nothing for a request. What is neither is as it was sent."""
    if is_yes(text):
        return "yes"
    if "(" in text or "|" in text:  # A formula or an id.
        return text if is_reply else ""
    find, said = vocabulary.patterns.find, speech.clean(text, vocabulary, Exchange())
    if find("^ {agreement} [,] (but|and)", said):
        return text
    if find(_FOLLOWS_UP, gist(said, vocabulary)) or questions_in(said, vocabulary):
        return ""
    short = vocabulary.patterns.rewrite("answers", said)
    roles = {part.role for part in classify(short, vocabulary)}
    if roles & {Role.COMMAND, Role.REMARK} and short.split()[1:] and not find(_PHRASE, short):
        return ""
    if find("^ !({determiner}|{preposition}|not) _ [_] {object} _", short):
        return ""  # It has a verb that is not known.
    if not (is_reply or find(_SHORT_ANSWER, short) or find(_PHRASE, short)):
        return ""
    return text if split(spoken(short)) == split(text) else spoken(short)
