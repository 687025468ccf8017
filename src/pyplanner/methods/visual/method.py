"""One turn of the closed loop. The task loop runs the action and checks its effect and the goal."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Hashable

from pyplanner.core.protocols import Needs, Proposal, Situation
from pyplanner.core.steps import Step
from pyplanner.core.vocabulary import CameraView
from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner.methods.prompting import Prompts, load_prompts
from pyplanner.methods.visual import briefing
from pyplanner.methods.visual.answer import (
    ANSWER_TOKENS,
    ASK,
    FINISH,
    VisualReply,
    read_answer,
    schema,
)
from pyplanner.methods.visual.options import VisualOptions
from pyplanner.models import AnswerError, Image, Message, ModelSettings

_UNREADABLE = (ErrorCode.MODEL_UNREADABLE, ErrorCode.MODEL_CUT_OFF)


class Visual:
    """Each call holds the present frame alone, so a long task costs no more a turn than a short."""

    name = "Visual"
    needs = Needs.MODEL | Needs.CAMERA
    _view: CameraView
    _say: Prompts

    def __init__(self, options: VisualOptions, settings: ModelSettings) -> None:
        self._options = options
        self._prompt_file = settings.prompt_file
        self._subgoals: tuple[str, ...] = ()
        self._subgoal = 1
        self._turn = 0
        self._tried: Counter[Hashable] = Counter()
        self._close_up: tuple[Image, ...] = ()

    def propose(self, situation: Situation) -> Proposal:
        """One action that can run, or no steps if the model claims to have finished."""
        images = self._look(situation)
        faults = situation.faults or ((situation.failure,) if situation.failure else ())
        setbacks = [fault.message for fault in faults]
        for _ in range(self._options.max_rejections):
            answer = None
            try:
                answer = self._ask(situation, images, setbacks)
                self._follow_plan(answer, situation)
                step = self._admit(answer, situation)
            except PlannerError as error:
                situation.deadline.check()
                if answer is None and error.code not in _UNREADABLE:
                    raise
                rejection = error
                setbacks.append(self._reject(answer, error, situation))
            else:
                return self._accept(answer, step, situation)
        kept = rejection.code in (*_UNREADABLE, ErrorCode.UNSAFE)
        raise PlannerError(
            rejection.code if kept else ErrorCode.INVALID_PLAN,
            f"The model gave no action that can run in {self._options.max_rejections} turns. "
            f"{setbacks[-1]}",
        )

    def _look(self, situation: Situation) -> tuple[Image, ...]:
        camera, pinned = situation.camera, situation.target_object_id
        if not self._turn:
            vocabulary = situation.domain.vocabulary
            if (view := vocabulary.camera_view(pinned)) is None:
                raise invalid(f"Visual has no words for pictures of {situation.domain.name}.")
            self._view, self._say = view, load_prompts(vocabulary.prompts, self._prompt_file)
        assert camera, "The task loop gives a camera to a method that needs one."
        if not situation.acting:
            situation.metrics.note("Visual plans one action at a time: this is only the next.")
        self._view.update(situation.world)
        if pinned and not self._close_up:
            self._close_up = (camera.close_up(pinned, situation.deadline),)
        return (camera.frame(situation.deadline), *self._close_up)

    def _ask(
        self, situation: Situation, images: tuple[Image, ...], setbacks: list[str]
    ) -> VisualReply:
        if self._turn == self._options.max_turns:
            message = f"The task was not done within max_turns, {self._turn} turns."
            raise PlannerError(ErrorCode.GOAL_NOT_MET, message)
        self._turn += 1
        text = briefing.briefing(
            self._say, situation, self._view, self._subgoals, self._subgoal, setbacks
        )
        messages = [
            Message("system", self._say("visual_system", catalogue=self._view.catalogue)),
            Message("user", text, images),
        ]
        try:
            reply = situation.model().chat(
                messages,
                deadline=situation.deadline,
                schema=schema(self._view.actions),
                max_tokens=ANSWER_TOKENS,
            )
        except AnswerError as error:
            if error.code is not ErrorCode.MODEL_UNREADABLE:
                raise
            reply = error.reply
        return read_answer(reply.text, situation.domain.vocabulary.syntax)

    def _follow_plan(self, answer: VisualReply, situation: Situation) -> None:
        """The plan outlives a turn: it changes only when the model writes another."""
        if answer.subgoals and answer.subgoals != self._subgoals:
            what = "New sub-goals" if self._subgoals else "Sub-goals"
            situation.record(f"{what}: {briefing.numbered(answer.subgoals)}")
            self._subgoals, self._subgoal = answer.subgoals, 1
            situation.metrics.extra["subgoals"] = list(answer.subgoals)
        if 1 <= answer.subgoal <= len(self._subgoals):
            self._subgoal = answer.subgoal

    def _admit(self, answer: VisualReply, situation: Situation) -> Step:
        if answer.step.action == ASK and not answer.summary:
            raise PlannerError(ErrorCode.INVALID_PLAN, "Ask needs a question as its summary.")
        if answer.step.action in (FINISH, ASK):
            return answer.step
        step = self._view.bind(answer.step, situation.world, lambda one: _require(one, situation))
        attempt = (step, repr(step.arguments), self._view.circumstances(situation.world))
        if self._tried[attempt] == self._options.max_repeats:
            message = (
                "It is a repeat: it was already tried from this same state. Do something else."
            )
            raise PlannerError(ErrorCode.INVALID_PLAN, message)
        self._tried[attempt] += 1
        reason = self._subgoals[self._subgoal - 1] if self._subgoals else ""
        return dataclasses.replace(step, reason=reason)

    def _reject(self, answer: VisualReply | None, error: PlannerError, situation: Situation) -> str:
        if answer is None:
            situation.metrics.parse_ok = False
            # The reader's message quotes the answer, which may be the model's reasoning.
            cut = error.code is ErrorCode.MODEL_CUT_OFF
            why = f"The answer was {'cut off' if cut else 'not one action in JSON'}."
        else:
            why = f"{str(answer.step)[:120]} was rejected. {error.message}"
        situation.record(f"Turn {self._turn}: {why}")
        return why

    def _accept(self, answer: VisualReply, step: Step, situation: Situation) -> Proposal:
        what = {FINISH: "the model claims to have finished", ASK: "the model asks"}
        parts = [f"Turn {self._turn}: {what.get(step.action, step)}."]
        if claims := " ".join(filter(None, (answer.seen, answer.summary))):
            parts.append(f'Model: "{claims}"')
        situation.record(" ".join([*parts, _evidence(step, situation)]))
        if step.action == ASK:
            raise PlannerError(ErrorCode.AMBIGUOUS, answer.summary, choices=answer.choices)
        return Proposal() if step.action == FINISH else Proposal((step,), final=False)


def _require(step: Step, situation: Situation) -> None:
    """Raise the first fault of a step, without the number that a longer plan would need."""
    for fault in situation.check([step]):
        raise PlannerError(fault.code, fault.message.partition("): ")[2] or fault.message)


def _evidence(step: Step, situation: Situation) -> str:
    """What was observed, as opposed to claimed, when the action was chosen."""
    world, facts = situation.world, []
    for obj in (world.by_id[key] for key in (step.object_id, step.target_id) if key):
        where = f"{'in view' if obj.visible else 'known'}, {world.distance(obj):.1f} m away"
        facts.append(f"{obj.object_id} is {'held' if obj.is_picked_up else where}")
    if situation.tracker and (evidence := situation.tracker.verdict().evidence):
        facts.append(f"goal conditions met: {sum(e.holds for e in evidence)} of {len(evidence)}")
    return f"Evidence (state {world.sequence}): {'; '.join(facts) or 'the picture alone'}."
