"""What the robot offers when it hears of a need. `data/en.talk.yaml` has the offers."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.language import everyday
from pyplanner.language import speech
from pyplanner.language.replies import is_yes
from pyplanner.language.vocabulary import Exchange, Vocabulary


def offer(
    sentence: str,
    vocabulary: Vocabulary,
    grammar: Callable[[str, Sequence[str]], object],
    exchange: Exchange,
) -> str:
    """What the user has agreed to have done about a need. Raises the offer as a question."""
    find, said = vocabulary.patterns.find, speech.clean(sentence, vocabulary, Exchange())
    if find("{no_need}", said):
        return ""
    for need in everyday.data("en.talk")["needs"]:
        for way in need["offer"] if find(need["when"], said) else ():
            try:
                grammar(way, ())
            except PlannerError:
                continue
            deed = way.replace(" me ", " you ")
            answer = exchange.choose(f"Do you want me to {deed}?", ("yes", "no"))
            exchange.note(f"Offered to {deed}.")
            if is_yes(answer):
                return str(way)
            raise PlannerError(ErrorCode.AMBIGUOUS, "What should I do instead?")
    return ""
