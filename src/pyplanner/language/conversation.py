"""What a conversation needs in any domain: an account of past tasks, and saying a thing again."""

from __future__ import annotations

from collections.abc import Sequence

from pyplanner.core.condition_text import describe_goal
from pyplanner.core.reading import PastTask
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.language import speech
from pyplanner.language.patterns import spoken
from pyplanner.language.vocabulary import Exchange, Vocabulary

_FORGOTTEN = "I have had no task in this scene"


def gist(sentence: str, vocabulary: Vocabulary) -> str:
    """A question or a short follow-up as a line, without the politeness around it."""
    return vocabulary.patterns.rewrite("gist", speech.clean(sentence, vocabulary, Exchange()))


def about_the_past(said: str, history: Sequence[PastTask], vocabulary: Vocabulary) -> str:
    """The answer to "what did you do?" or "why did that fail?", or nothing if it is neither."""
    find = vocabulary.patterns.find
    tasks = [task for task in history if task.result.outcome is not Outcome.ANSWERED]
    why = find("^ {ask_why} $", said)
    if not (why or find("^ {ask_deeds} $", said)):
        return ""
    if not tasks:
        return f"{_FORGOTTEN}."
    result, asked = (
        tasks[-1].result,
        f"'{tasks[-1].sentence or describe_goal(tasks[-1].result.goal)}'",
    )
    ending = f"{result.outcome.name.lower()}: {result.message}"
    if why:
        faults = [f" '{r.step}' failed: {r.message}" for r in result.steps if r.success is False]
        verdict = "did not fail. It ended" if result.outcome.ok else "ended"
        return f"{asked} {verdict} {ending}{''.join(dict.fromkeys(faults))}"
    steps = [f"{r.step}{'' if r.success else ' (failed)'}" for r in result.steps]
    deeds = f"I ran these steps: {', '.join(steps)}" if steps else "I did not move"
    return f"For {asked}, {deeds}. It ended {ending}"


def last_command(history: Sequence[PastTask], said: str) -> PastTask:
    """The task that "again" and "the same" go back to. Raises a question if there is none."""
    for task in reversed(history):
        if task.result.outcome not in (Outcome.ANSWERED, Outcome.NEEDS_CLARIFICATION):
            return task
    message = f"{_FORGOTTEN} for '{spoken(said)}' to go back to. What should I do?"
    raise PlannerError(ErrorCode.AMBIGUOUS, message)
