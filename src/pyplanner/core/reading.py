"""What a sentence asks for, and the protocol of whatever reads one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from pyplanner.core.conditions import Goal
from pyplanner.core.model import Model
from pyplanner.core.result import TaskResult
from pyplanner.deadline import Deadline
from pyplanner.errors import Outcome
from pyplanner.world import WorldState


@dataclass(frozen=True)
class Reading:
    """What a sentence asks for, and what it forbids.

    `source` names the reader, for the record. The `constraints` are the domain's own records,
    which its monitor enforces. In a world that is not known in full, seeing one of the `unseen`
    types may change the reading; one that is `repeatable` costs little, and is then made again.

    A question has an `answer` in place of a goal, and the ids of the things that this was `about`.
    `plain` is the request in words that need no earlier task to be understood, and `undoes` has
    the ids of the tasks that its goal takes back. It `asks` a question once the goal holds.
    """

    goal: Goal
    assumptions: tuple[str, ...] = ()
    source: str = ""
    constraints: tuple[Any, ...] = ()
    unseen: tuple[str, ...] = ()
    repeatable: bool = False
    answer: str = ""
    about: tuple[str, ...] = ()
    plain: str = ""
    undoes: tuple[str, ...] = ()
    asks: str = ""


@dataclass(frozen=True)
class PastTask:
    """An earlier task in the same scene. `before` has each object as the task first saw it."""

    sentence: str
    reading: Reading
    before: WorldState
    result: TaskResult
    answer: str = ""

    @property
    def is_command(self) -> bool:
        """Whether it was understood as something to do."""
        return self.result.outcome not in (Outcome.ANSWERED, Outcome.NEEDS_CLARIFICATION)


class Reader(Protocol):
    def read(
        self,
        sentence: str,
        world: WorldState,
        *,
        model: Model | None = None,
        deadline: Deadline | None = None,
        answer: str = "",
        target_object_id: str = "",
        history: Sequence[PastTask] = (),
    ) -> Reading:
        """`answer` has one line for each question that this sentence has raised so far.

        `history` has the latest tasks in this scene, oldest first.

        Raises `MISSING_OBJECT`, or a question: `NOT_UNDERSTOOD`, or `AMBIGUOUS` if the words were
        clear and the request is not.
        """
