"""Where a task's goal comes from: the request itself, or the domain's reader."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Callable

from pyplanner.core.domain import Domain, Monitor
from pyplanner.core.model import Model
from pyplanner.core.reading import Reading
from pyplanner.core.result import Phase
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.goals import Goal
from pyplanner.task.journal import Journal
from pyplanner.world import WorldState

_ABOUT_THE_SCENE = (ErrorCode.MISSING_OBJECT, ErrorCode.NO_PLAN)
_YES = ("yes",)
_MAX_QUESTIONS = 4


class Answered(Exception):  # noqa: N818
    """The sentence was a question, so the task ends with this answer and no plan."""


@dataclasses.dataclass
class Understanding:
    """Unless a goal is `required`, a sentence that cannot be read gives none."""

    journal: Journal
    domain: Domain
    model: Callable[[], Model] | None
    monitor: Monitor
    deadline: Deadline
    required: bool
    reading: Reading = dataclasses.field(default=Reading(()), init=False)
    put_off: bool = dataclasses.field(default=False, init=False)
    """Whether the sentence cannot be read until more has been seen."""
    searched: set[str] = dataclasses.field(default_factory=set, init=False)

    def begin(self, *, complete: bool = False) -> None:
        """Give the journal its goal, or refuse it. If `complete`, nothing is left to be seen."""
        journal, request = self.journal, self.journal.request
        pinned = journal.world.by_id.get(request.target_object_id)
        if request.target_object_id and pinned is None:
            message = f"The scene has no object with the id {request.target_object_id[:200]!r}."
            raise PlannerError(ErrorCode.MISSING_OBJECT, message)
        with journal.thinking(Phase.UNDERSTANDING):
            if request.goal or not request.task.strip():
                self._adopt(self.domain.accept_goal(request.goal, journal))
                return
            world = dataclasses.replace(journal.world, complete=True) if complete else journal.world
            try:
                reading = self._read(world, self.model() if self.model else None)
            except PlannerError as error:
                if error.code in _ABOUT_THE_SCENE:
                    self.monitor.screen(self._by_types())
                elif error.code is ErrorCode.AMBIGUOUS and error.choices == _YES:
                    self.monitor.screen(self._if_agreed(world))
                if self.required or error.code is not ErrorCode.NOT_UNDERSTOOD:
                    raise
                journal.constraints = self.domain.accept_goal((), journal).constraints
            else:
                journal.metrics.extra["read_by"] = reading.source
                if reading.answer and not request.steps:
                    journal.reading, journal.assumptions = reading, list(reading.assumptions)
                    raise Answered(reading.answer)
                self._adopt(reading)

    def revise(self, *, complete: bool = False, constraints_only: bool = False) -> None:
        """Read the sentence again with what has been seen since; if `complete`, that is all."""
        if self.reading.repeatable and not self.put_off:
            with self.journal.timing():
                world = dataclasses.replace(self.journal.world, complete=complete)
                if not constraints_only:
                    self._adopt(self._read(world))
                elif self.journal.constraints:
                    with contextlib.suppress(PlannerError):
                        self.journal.constraints = self._read(world).constraints

    def findings(self) -> str:
        """The answer to the question that the task was to settle, from what has now been seen."""
        with contextlib.suppress(PlannerError):
            if self.reading.asks:
                return self.domain.reader.read(self.reading.asks, self.journal.world).answer
        return ""

    def _adopt(self, reading: Reading) -> None:
        journal, self.reading, self.put_off = self.journal, reading, False
        journal.assumptions, journal.constraints = list(reading.assumptions), reading.constraints
        journal.reading = reading
        journal.tracker.set_goal(reading.goal)
        self.monitor.screen(reading.goal)

    def _read(self, world: WorldState, model: Model | None = None, agreed: int = 0) -> Reading:
        request = self.journal.request
        if self.searched:
            world = dataclasses.replace(world, searched=frozenset(self.searched))
        return self.domain.reader.read(
            request.task,
            world,
            model=model,
            deadline=self.deadline,
            answer="\n".join((request.answer, *_YES * agreed)),
            target_object_id=request.target_object_id,
            history=self.journal.history,
        )

    def _if_agreed(self, world: WorldState) -> Goal:
        """What a yes would ask for. There is no point in a question whose yes would be refused."""
        for agreed in range(1, _MAX_QUESTIONS):
            with contextlib.suppress(PlannerError):
                return self._read(world, agreed=agreed).goal
        return ()

    def _by_types(self) -> Goal:
        """What the sentence would ask if the scene had all that it names."""
        with contextlib.suppress(PlannerError):
            return self._read(dataclasses.replace(self.journal.world, complete=False)).goal
        return ()
