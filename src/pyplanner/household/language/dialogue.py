"""What is assumed, what is asked, and the answers that the user has given so far."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from pyplanner.household.language.syntax import Unreadable
from pyplanner.language.replies import is_yes
from pyplanner.language.words import split

_INDIFFERENT = (["any"], ["either"], ["whichever"])
_FILLER = frozenset(("the", "a", "an", "one", "please", "in", "on", "to", ".", ","))
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_WITHOUT = "go on without that"


class Concession(NamedTuple):
    """Why some words cannot be honoured, and what the robot would do instead."""

    reason: str
    instead: str = _WITHOUT

    def question(self, goal: str = "") -> str:
        return f"{self.reason} Should I {self.instead}{f', so that {goal}' * bool(goal)}?"

    @property
    def assumption(self) -> str:
        return f"{self.reason} Chose to {self.instead}."


class Dialogue:
    """A request is read again from its start after each answer, so answers are used in order."""

    def __init__(
        self,
        answers: Sequence[str],
        types_named: Callable[[str], Sequence[str]],
        *,
        ask: bool,
        substitute: bool = False,
    ) -> None:
        self._answers = answers
        self._types_named = types_named
        self._ask = ask
        self.substitute = substitute
        self.used = 0
        self.substituted: list[str] = []
        """What was asked for and is not in the goal, which is then only approximate."""
        self.assumptions: list[str] = []

    def note(self, assumption: str) -> None:
        if assumption not in self.assumptions:
            self.assumptions.append(assumption)

    def confirm(self, question: str, *, word: str = "") -> None:
        """Raises the question, unless the user has answered it with yes."""
        answer = "".join(self._answers[self.used : self.used + 1])
        if not is_yes(answer):
            raise Unreadable(question, word=word, choices=("yes",), settled=True)
        self.used += 1

    def concede(
        self, words: str, reason: str, instead: str = _WITHOUT, *, word: str = "", ask: bool = True
    ) -> None:
        """Do without some words of the request. That takes the user's yes, or `substitute`."""
        if words in self.substituted:
            return
        concession = Concession(reason, instead)
        if ask and not self.substitute:
            self.confirm(concession.question(), word=word)
        self.note(concession.assumption)
        self.substituted.append(words)

    def choose(
        self, question: str, options: Mapping[str, str], assumption: str, *, insist: bool = False
    ) -> str | None:
        """The key of the option that the user chose, or None once the assumption is noted.

        `options` maps a type or an id to the words for it. To `insist` is to ask in any case.
        """
        if not (self._ask or insist):
            self.note(assumption)
            return None
        if self.used < len(self._answers) and (key := self._match(options)):
            self.used += 1
            return key
        raise Unreadable(question, choices=options.values(), settled=True)

    def types(self, question: str, choices: Iterable[str]) -> Sequence[str]:
        """The types that the user names for something that the request left out."""
        choices = tuple(choices)
        if self.used < len(self._answers):
            answer = self._answers[self.used].strip()
            if answer.isdecimal() and 0 < int(answer[:9]) <= len(choices):
                answer = choices[int(answer) - 1]
            if types := self._types_named(answer):
                self.used += 1
                return types
        raise Unreadable(question, choices=choices, settled=True)

    def _match(self, options: Mapping[str, str]) -> str:
        answer, keys = self._answers[self.used].strip(), list(options)
        words = [word for word in split(answer) if word not in _FILLER]
        for number, key in enumerate(keys, 1):
            said = ([str(number)], list(_ORDINALS[number - 1 : number]))
            if answer in (key, options[key]) or (words and words in said):
                return key
        if is_yes(answer) or words in _INDIFFERENT:
            return keys[0]
        fitting = [key for key in keys if words and set(words) <= set(split(options[key]))]
        if len(fitting) == 1:
            return fitting[0]
        named = [] if fitting else [name for name in self._types_named(answer) if name in options]
        return named[0] if named else ""
