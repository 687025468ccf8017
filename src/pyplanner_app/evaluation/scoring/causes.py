"""Why an episode missed. What is said about the scene is checked in it, not taken on trust."""

from __future__ import annotations

from pyplanner import library
from pyplanner.core.result import TaskResult
from pyplanner.errors import ErrorCode, Outcome
from pyplanner.goals import Predicate
from pyplanner.world import WorldState, kinds
from pyplanner.world.ids import whole_id
from pyplanner_app.evaluation.scoring.label import Label

NOT_STAGED = "The row could not be set up"
LOST = "Lost to the infrastructure"
UNASKED = "The sentence reader stopped the task before the method was asked"
INFRASTRUCTURE = (
    ErrorCode.MODEL_UNREACHABLE,
    ErrorCode.MODEL_TIMEOUT,
    ErrorCode.MODEL_BAD_REQUEST,
    ErrorCode.SIMULATOR_CRASH,
)
"""Codes that say nothing of a method, but after which other episodes may still run."""
_OF_THE_READER = (ErrorCode.AMBIGUOUS, ErrorCode.MISSING_OBJECT, ErrorCode.NO_PLAN)
_BY_CODE = {
    ErrorCode.NOT_UNDERSTOOD: "The sentence was not understood",
    ErrorCode.AMBIGUOUS: "The planner asked a question",
    ErrorCode.MISSING_OBJECT: "The planner missed an object",
    ErrorCode.UNSAFE: "A safety rule refused the task",
    ErrorCode.NO_PLAN: "No plan was found",
    ErrorCode.INVALID_PLAN: "The plan failed its check",
    ErrorCode.GOAL_NOT_MET: "The plan ran and missed its own goal",
    ErrorCode.TIMEOUT: "Time ran out",
    ErrorCode.MODEL_CUT_OFF: "The model's answer was cut off",
    ErrorCode.MODEL_UNREADABLE: "The model's answer was unreadable",
    ErrorCode.MODEL_REFUSAL: "The model refused",
    ErrorCode.INVALID_REQUEST: "The request was invalid",
    ErrorCode.INTERNAL: "An internal error occurred",
}
_BY_STAGE = {2: "The model call failed", 4: "A step failed for good", 5: "The simulator failed"}


def impossibility(label: Label, world: WorldState) -> tuple[str, str] | None:
    """The cause, and its particulars, if no planner could meet the label from this state."""
    if lacking := label.lacking(world):
        return "The scene lacks what the label needs", f"{world.scene} lacks {', '.join(lacking)}."
    cut = {c.subject for c in label.goal if c.predicate is Predicate.SLICED}
    for c in label.goal:
        if c.predicate is Predicate.IN and c.subject and c.target and not c.negated:
            things = {obj.object_type for obj in c.subject.matches(world)}
            if c.subject in cut:
                things = {kinds.kind(name).piece or name for name in things}
            # What is in a sink's basin is in the sink.
            ids = {obj.object_id for obj in c.target.matches(world)}
            places = {
                obj.object_type
                for obj in world.objects
                if ids.intersection((obj.object_id, whole_id(obj.object_id)))
            }
            fit = [kinds.fits(a, b, free=world.free_placement) for a in things for b in places]
            if fit and not any(fit):
                what, where = (" or ".join(sorted(names)) for names in (things, places))
                return "AI2-THOR forbids the label's placement", f"{what} may not go in {where}."
    return None


def is_unasked(result: TaskResult) -> bool:
    """Whether the reader's objection ended the task, though its method needs no goal."""
    metrics = result.metrics
    if (
        result.error_code not in _OF_THE_READER
        or metrics.llm_calls
        or "first_plan" in metrics.extra
    ):
        return False
    planner = library.registry().get(metrics.method)
    return planner is not None and not planner.plans_from_goal


def cause(result: TaskResult) -> str:
    """The cause of a miss that the scene does not explain."""
    if result.outcome in (Outcome.SUCCESS, Outcome.APPROXIMATE_SUCCESS):
        return "The goal that was reached is not the label's"
    if result.outcome is Outcome.UNVERIFIED:
        return "The steps ran with no goal to check"
    if is_unasked(result):
        return UNASKED
    code = result.error_code
    if code is ErrorCode.REPLANS_USED_UP and all(record.success for record in result.steps):
        code = ErrorCode.GOAL_NOT_MET
    return _BY_CODE.get(code) or _BY_STAGE.get(code // 100) or code.name
