"""The two ways to get HDDL for a job: ask a model, or derive it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Protocol

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import write_problem
from pyplanner.htn.derivation import derive_tasks
from pyplanner.models import AnswerError, Message, Model, ModelSettings
from pyplanner_app.translation.extraction import find_network, find_problem
from pyplanner_app.translation.folder import ModelOutput, ResultFolder, fingerprint
from pyplanner_app.translation.jobs import Job
from pyplanner_app.translation.prompts import complete_problem, repair_prompt
from pyplanner_app.translation.verdict import Grade, Judgement

Check = Callable[[str], Judgement]
"""Saves an HDDL problem and judges it."""

# These concern one request. Any other model error would meet every problem alike, and ends the run.
_ONE_REQUEST = (
    ErrorCode.MODEL_PROMPT_TOO_LONG,
    ErrorCode.MODEL_UNREADABLE,
    ErrorCode.MODEL_TIMEOUT,
    ErrorCode.TIMEOUT,
)


@dataclass(frozen=True)
class Translation:
    """The judgement on each attempt, the last being final, and the answers that they took."""

    attempts: tuple[Judgement, ...]
    answers: tuple[ModelOutput, ...] = ()


class Translator(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def identity(self) -> object:
        """Everything besides the prompt that shapes an answer, in a form that JSON can hold."""

    def translate(self, job: Job, folder: ResultFolder, check: Check) -> Translation: ...


@dataclass(frozen=True)
class DerivingTranslator:
    """Translates with no model."""

    time_limit_s: float
    name = identity = "none"

    def translate(self, job: Job, folder: ResultFolder, check: Check) -> Translation:
        domain, problem = job.domain.content, job.source.expected
        shown = set(re.findall(r"\(\s*([\w-]+)", job.example.hddl)) if job.example else set()
        deadline = Deadline(self.time_limit_s)
        try:
            tasks = derive_tasks(domain, problem, deadline=deadline, preferred=shown)
        except PlannerError as error:
            verdict = Grade.LIMIT if error.code is ErrorCode.TIMEOUT else Grade.NO_TASK_NETWORK
            return Translation((Judgement(verdict, f"No task network was derived. {error}"),))
        text = write_problem(replace(problem, tasks=tasks), domain)
        folder.write("answer", text)
        return Translation((check(text),))


@dataclass(frozen=True)
class ModelTranslator:
    """Asks a model, and returns the checker's findings to it as often as the job allows."""

    model: Model
    settings: ModelSettings

    @property
    def name(self) -> str:
        return f"{self.model.provider}:{self.model.name}"

    @property
    def identity(self) -> object:
        return [self.name, self.settings.temperature, self.settings.max_tokens]

    def translate(self, job: Job, folder: ResultFolder, check: Check) -> Translation:
        opening = Message("user", job.prompt())
        messages = [opening]
        attempts: list[Judgement] = []
        answers: list[ModelOutput] = []
        for round_ in range(job.settings.repair + 1):
            stem = f"repair{round_}." if round_ else ""
            folder.write(f"{stem}prompt", messages[-1].content)
            try:
                answer = self._ask(job, messages, round_, folder)
            except PlannerError as error:
                if error.code not in _ONE_REQUEST:
                    raise
                attempts.append(Judgement(Grade.MODEL_ERROR, error.message))
                break
            answers.append(answer)
            folder.write(f"{stem}answer", answer.text)
            folder.clear_attempt()
            hddl = _hddl(answer.text, job)
            missing = Judgement(Grade.NO_HDDL, "The answer holds no HDDL.")
            attempts.append(missing if hddl is None else check(hddl))
            if attempts[-1].verdict.good or not attempts[-1].verdict.judged:
                break
            # Only the latest attempt goes back, so that the conversation cannot outgrow the model.
            findings = repair_prompt(attempts[-1], hddl, reduced=job.settings.reduced_query)
            said = Message("assistant", answer.text.strip() or "(nothing)")
            messages = [opening, said, Message("user", findings)]
        return Translation(tuple(attempts), tuple(answers))

    def _ask(
        self, job: Job, messages: list[Message], round_: int, folder: ResultFolder
    ) -> ModelOutput:
        key = fingerprint(round_, [asdict(message) for message in messages])
        if (recorded := folder.answer(key)) is not None:
            return recorded
        deadline, cut_off = Deadline(2 * self.settings.model_timeout_s), False
        try:
            reply = self.model.chat(messages, deadline=deadline, max_tokens=_token_cap(job))
        except AnswerError as error:
            reply, cut_off = error.reply, error.code is ErrorCode.MODEL_CUT_OFF
        answer = ModelOutput(
            reply.text, reply.input_tokens, reply.output_tokens, reply.seconds, cut_off
        )
        folder.record(key, answer)
        return answer


def _token_cap(job: Job) -> int:
    """Leave room for the problem, its tasks and some talk, within what hosted models allow."""
    return min(1024 * (2 + len(job.source.problem.text) // 1500), 12 * 1024)


def _hddl(answer: str, job: Job) -> str | None:
    domain = job.domain.content
    if not job.settings.reduced_query:
        return find_problem(answer)
    network = find_network(answer, domain.tasks)
    if network is None:
        return None if find_problem(answer) is None else write_problem(job.source.expected, domain)
    return complete_problem(network, domain, job.source)
