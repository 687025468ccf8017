"""Answering questions in any domain, and choosing the tasks that "undo" takes back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Protocol

from pyplanner.core.conditions import Goal
from pyplanner.core.reading import PastTask, Reading
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.language import speech
from pyplanner.language.descriptions import Describer
from pyplanner.language.follow_ups import NO_TASK, FollowUp
from pyplanner.language.patterns import spoken
from pyplanner.language.questions import gist, questions_in
from pyplanner.language.topics import number_in, words_of
from pyplanner.language.vocabulary import Exchange, Vocabulary
from pyplanner.world import WorldObject


class Answerer(Protocol):
    @property
    def about(self) -> Sequence[WorldObject]:
        """The things that the last answer spoke of."""

    def answer(self, question: str) -> str:
        """From observed state. Nothing, if it is no question that is known."""


def answer(
    said: str, follow_up: FollowUp, answerer: Answerer, did: Callable[[str, PastTask], bool]
) -> Reading | None:
    """The answer to a line that has only questions, all of a known kind.

    `did` says whether a task was seen to do what a command asks for, or raises if it cannot tell.
    """
    texts, plain = [], ""
    done = [task for task in follow_up.history[-1:] if task.result.outcome.ok]
    if done and follow_up.vocabulary.patterns.find("^ {thanks} $", said):
        return Reading((), source="conversation", answer="You are welcome.")
    for question in questions_in(said, follow_up.vocabulary):
        if not (text := _about_the_past(question, follow_up, did)):
            question = follow_up.in_question(question)
            if not (text := answerer.answer(question)):
                return None
            follow_up.just_named = answerer.about
        texts.append(text)
        plain = spoken(question)
    if not texts:
        return None
    about, notes = tuple(obj.object_id for obj in answerer.about), tuple(follow_up.exchange.notes)
    return Reading((), notes, "conversation", answer=" ".join(texts), about=about, plain=plain)


def naming(describer: Describer) -> Callable[[str], str]:
    """What puts a name in place of a noun phrase that is a description."""
    verb = "find " if "find" in describer.vocabulary.verbs else "visit "
    return lambda phrase: describer.named(verb + phrase).removeprefix(verb)


def _about_the_past(
    question: str, follow_up: FollowUp, did: Callable[[str, PastTask], bool]
) -> str:
    history, vocabulary = follow_up.history, follow_up.vocabulary
    find, tasks = vocabulary.patterns.find, [task for task in history if task.is_command]

    def quoted(task: PastTask) -> str:
        return f"'{words_of(task, vocabulary)}'"

    if find("^ {ask_why} $", question):
        asked = [task for task in history if task.is_command or _was_unread(task, vocabulary)]
        return f"{quoted(asked[-1])} {_cause(asked[-1])}" if asked else f"{NO_TASK}."
    if find("^ {ask_all_deeds} $", question):
        listed = "; ".join(f"{quoted(task)} ended {_outcome(task)}" for task in tasks)
        return f"{listed or NO_TASK}."
    if find("^ {ask_deeds} $", question):
        return f"For {quoted(tasks[-1])}, {_deeds(tasks[-1])}" if tasks else f"{NO_TASK}."
    found = find(
        "^ <[why]> (did|have) you [just|already|really|ever|manage to] <_> <_ *> $", question
    )
    if not found:
        return ""
    rest = vocabulary.patterns.compile("(yet|already|earlier|before|just) $").sub("", found[3])
    command = spoken(follow_up.with_names(f"{vocabulary.plain_verb(found[2].strip())} {rest}"))
    doubts = []
    for task in reversed(tasks):
        try:
            if did(command, task):
                lead = "That was" if found[1] else "Yes, that was"
                return f"{lead} for {quoted(task)}, which ended {_outcome(task)}."
        except PlannerError as error:  # "From the fridge" may have been true only at other times.
            doubts += [error] * (error.code is not ErrorCode.MISSING_OBJECT)
    if doubts and len(doubts) == len(tasks):
        return f"I cannot tell. For {quoted(tasks[-1])}, {_deeds(tasks[-1])}"
    return f"No: I did not {command} in the tasks that I remember."


def _was_unread(task: PastTask, vocabulary: Vocabulary) -> bool:
    if task.result.outcome is not Outcome.NEEDS_CLARIFICATION:
        return False
    said = speech.clean(words_of(task, vocabulary), vocabulary, Exchange())
    idle = vocabulary.patterns.find("^ ({pleasantry}|{mark})+ $", said)
    return not (idle or questions_in(said, vocabulary))


def _outcome(task: PastTask) -> str:
    return task.result.outcome.name.lower()


def _cause(task: PastTask) -> str:
    result = task.result
    faults = [f" '{r.step}' failed: {r.message}" for r in result.steps if r.success is False]
    verdict = "did not fail. It ended" if result.outcome.ok else "ended"
    return f"{verdict} {_outcome(task)}: {result.message}{''.join(dict.fromkeys(faults))}"


def _deeds(task: PastTask) -> str:
    steps = [f"{r.step}{'' if r.success else ' (failed)'}" for r in task.result.steps]
    deeds = f"I ran these steps: {', '.join(steps)}" if steps else "I did not move"
    return f"{deeds}. It ended {_outcome(task)}: {task.result.message}"


def undoing(
    said: str,
    follow_up: FollowUp,
    reversal: Callable[[Sequence[PastTask]], Goal],
) -> Reading | None:
    """The goal that takes back the last tasks, if that is what is asked.

    `reversal` gives the goal that restores what some tasks changed, or raises why nothing does.
    """
    history, vocabulary = follow_up.history, follow_up.vocabulary
    find, short = vocabulary.patterns.find, gist(said, vocabulary)
    if several := find("^ {undo_verb} {last_tasks} $", short):
        count = number_in(several[1])
    elif find("^ {undo_all} $", short):
        count = len(history)
    elif (several := find("^ {undo_verb} <{group}> $", short)) and number_in(several[1]):
        count = number_in(several[1])  # After one task with two things, "both" are the things.
        count = 1 if len(follow_up.focus().themes) == count else count
    elif find("^ {undo} $", short):
        count = 1
    else:
        return None
    undone = {key for task in history if task.result.outcome.ok for key in task.reading.undoes}
    tasks = [
        task
        for task in history
        if task.result.steps and not (task.reading.undoes or task.result.task_id in undone)
    ]
    tasks = tasks[-count:] if count else []
    asked = " and ".join(f"'{words_of(task, vocabulary)}'" for task in tasks)
    try:
        goal = reversal(tasks) if tasks else ()
    except PlannerError as error:
        raise PlannerError(error.code, f"{asked} cannot be undone: {error.message}.") from None
    if not goal:
        raise PlannerError(ErrorCode.NO_PLAN, "I have changed nothing here that is left to undo.")
    keys = tuple(task.result.task_id for task in tasks)
    return Reading(goal, (f"Undoing {asked}.",), "undo", undoes=keys)
