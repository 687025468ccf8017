"""When a sentence goes to the model, and when the model's reading is acted on."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from pyplanner.core.model import Model
from pyplanner.core.reading import PastTask, Reading
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.household.language.corroboration import Corroboration, makes_sense
from pyplanner.household.language.fallback import CONFIRM, Proposal, propose
from pyplanner.household.language.witness import Witness
from pyplanner.language.patterns import spoken
from pyplanner.language.replies import agrees_to, is_yes

UNREAD = (ErrorCode.NOT_UNDERSTOOD, ErrorCode.AMBIGUOUS, ErrorCode.MISSING_OBJECT)
_SHORT_QUOTE = re.compile(r"'((?:\w+ ){0,4}\w+)'")


@dataclass
class Handover:
    """One sentence.

    `unaided` reads it without the model, given some answers. `is_understood` says whether such a
    reading's question is about the request, and not about its words. With `ask`, every goal of the
    model's is put to the user.
    """

    sentence: str
    history: Sequence[PastTask]
    unaided: Callable[[Sequence[str]], Reading]
    is_understood: Callable[[PlannerError], bool]
    make_witness: Callable[[], Witness]
    model: Model
    deadline: Deadline
    ask: bool

    def read(self, answers: Sequence[str]) -> Reading:
        if answers and is_yes(answers[-1]) and self._may_have_asked():
            try:
                self._read(answers[:-1])
            except PlannerError as error:
                if error.message.startswith(CONFIRM) and self._proposal:
                    if agrees_to(answers, self.history, error.message):
                        return self._proposal.reading
                    raise
        return self._read(answers)

    def _may_have_asked(self) -> bool:
        asked = [
            t.result for t in self.history[-1:] if t.result.outcome is Outcome.NEEDS_CLARIFICATION
        ]
        return all(result.message.startswith(CONFIRM) for result in asked)

    @cached_property
    def _witness(self) -> Witness:
        return self.make_witness()

    @cached_property
    def _proposal(self) -> Proposal | None:
        return propose(self.sentence, self._witness, self.model, self.deadline)

    def _read(self, answers: Sequence[str]) -> Reading:
        try:
            reading = self.unaided(answers)
        except PlannerError as error:
            if error.code not in UNREAD or self.is_understood(error):
                raise
            return self._in_place_of(error)
        if reading.source == "tolerant" and not answers and self._falls_short(reading):
            with contextlib.suppress(PlannerError):
                if (proposal := self._proposal) and not (proposal.doubt or self.ask):
                    return proposal.reading
            self.deadline.check()
        return reading

    def _falls_short(self, reading: Reading) -> bool:
        """Whether a goal is absurd, or lacks a thing or a deed that was commanded."""
        if not all(map(makes_sense, reading.goal)):
            return True
        check = Corroboration(reading.goal, self._witness)
        return any(check.omissions(". ".join(self._witness.commands))) or any(check.stray_names())

    def _in_place_of(self, error: PlannerError) -> Reading:
        """The readers' own question stands unless the model does better."""
        proposal, settled = self._proposal, error.code is not ErrorCode.NOT_UNDERSTOOD
        if proposal is None or (proposal.invents and (settled or self._offers_names(error))):
            raise error
        objection = self._objection(error) if settled else ""
        if objection and error.code is ErrorCode.MISSING_OBJECT:
            raise error
        if proposal.doubt or objection or self.ask:
            question = proposal.question(objection)
            raise PlannerError(ErrorCode.NOT_UNDERSTOOD, question, choices=("yes",))
        return proposal.reading

    def _objection(self, error: PlannerError) -> str:
        """A few words of a command that were read and cannot be honoured, as "the stale bread"."""
        commands = spoken(". ".join(self._witness.commands))
        blocks = error.code is ErrorCode.MISSING_OBJECT or error.choices == ("yes",)
        quoted = [words for words in _SHORT_QUOTE.findall(error.message) if words in commands]
        return f"I cannot check '{quoted[0]}'." if blocks and quoted else ""

    def _offers_names(self, error: PlannerError) -> bool:
        return bool(error.choices) and all(one.startswith("the ") for one in error.choices)
