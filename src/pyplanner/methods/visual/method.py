"""One turn of the closed loop. The task loop runs the action and checks its effect and the goal."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Hashable

from pyplanner.core.protocols import Proposal, Situation
from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner.household.scene_text import is_imagined, states_of
from pyplanner.methods.prompting import load_prompts
from pyplanner.methods.visual import briefing
from pyplanner.methods.visual.answer import (
    ANSWER_TOKENS,
    ASK,
    FINISH,
    VisualReply,
    read_answer,
    schema,
)
from pyplanner.methods.visual.binding import Labels, bind
from pyplanner.methods.visual.options import VisualOptions
from pyplanner.models import AnswerError, Image, Message, ModelSettings
from pyplanner.world import WorldState

_UNREADABLE = (ErrorCode.MODEL_UNREADABLE, ErrorCode.MODEL_CUT_OFF)


class Visual:
    """Each call holds the present frame alone, so a long task costs no more a turn than a short."""

    name = "Visual"

    def __init__(self, options: VisualOptions, settings: ModelSettings) -> None:
        self._options = options
        self._say = load_prompts(settings.prompt_file)
        self._labels = Labels()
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
        if camera is None or is_imagined(situation.world):
            raise invalid(
                "Visual chooses each action from a picture, so it needs a robot with a camera and "
                "cannot plan from words alone. Run the task on a robot, or choose another method."
            )
        if not situation.acting:
            situation.metrics.note("Visual plans one action at a time: this is only the next.")
        self._labels.update(situation.world)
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
            self._say, situation, self._labels, self._subgoals, self._subgoal, setbacks
        )
        messages = [
            Message("system", briefing.instructions(self._say)),
            Message("user", text, images),
        ]
        try:
            reply = situation.model().chat(
                messages, deadline=situation.deadline, schema=schema(), max_tokens=ANSWER_TOKENS
            )
        except AnswerError as error:
            if error.code is not ErrorCode.MODEL_UNREADABLE:
                raise
            reply = error.reply
        return read_answer(reply.text)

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
        step = bind(answer.step, situation, self._labels)
        attempt = (step, repr(step.arguments), _circumstances(situation.world))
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


def _circumstances(world: WorldState) -> Hashable:
    """All that an action could have changed, without the jitter of a physics engine."""
    agent = world.agent
    pose = (*agent.position, *agent.rotation, agent.camera_horizon, agent.is_standing)
    return (
        tuple(round(value, 2) for value in pose),
        frozenset(
            (o.object_id, *(round(v, 1) for v in o.position), o.is_picked_up, states_of(o, world))
            for o in world.objects
        ),
    )


def _evidence(step: Step, situation: Situation) -> str:
    """What was observed, as opposed to claimed, when the action was chosen."""
    world, facts = situation.world, []
    for obj in (world.by_id[key] for key in (step.object_id, step.target_id) if key):
        where = f"{'in view' if obj.visible else 'known'}, {world.distance(obj):.1f} m away"
        facts.append(f"{obj.object_id} is {'held' if obj.is_picked_up else where}")
    if situation.tracker and (evidence := situation.tracker.verdict().evidence):
        facts.append(f"goal conditions met: {sum(e.holds for e in evidence)} of {len(evidence)}")
    return f"Evidence (state {world.sequence}): {'; '.join(facts) or 'the picture alone'}."
