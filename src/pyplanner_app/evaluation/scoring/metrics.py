"""The formulas of the earlier PyPlanner library, kept for comparison and never the headline.

They read a plan's text and not its effect: walking to the expected objects scores quality 1.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pyplanner.core.steps import Step
from pyplanner.household import actions
from pyplanner.household.skills import Skill, skill_named
from pyplanner.world import kinds

_GOING = (Skill.NAVIGATE, Skill.FIND)


@dataclass(frozen=True)
class Replan:
    """The first new plan after a failure, the time that replanning took, and whether it helped."""

    steps: Sequence[Step]
    seconds: float
    success: bool


@dataclass(frozen=True, kw_only=True)
class Scores:
    """The figures of one episode. None means that a figure does not apply to it."""

    executability: float
    precondition: float
    completeness: float
    redundancy: float
    hallucination: float
    quality: float
    efficiency: float
    replan_success: bool | None
    replan_latency_s: float | None
    overlap: float | None
    robustness: float
    overall: float
    combined: float | None
    step_success: float | None
    reward: int | None


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.partition("|")[0])).lower()


def _key(step: Step) -> tuple[str, str]:
    return _plain(skill_named(step.action) or step.action), _plain(step.object or step.object_id)


def _share(flags: Iterable[bool], *, of_none: float) -> float:
    listed = list(flags)
    return sum(listed) / len(listed) if listed else of_none


def _forms(name: str) -> set[str]:
    """A type, and the pieces that it can be cut into."""
    return {_plain(name), _plain(kinds.kind(name).piece or name)}


def _executable(step: Step) -> bool:
    return bool(_key(step)[1] and (skill_named(step.action) or actions.lookup(step.action)))


def _approached(plan: Sequence[Step]) -> float:
    skills = [None, *(skill_named(step.action) for step in plan)]
    pairs = itertools.pairwise(skills)
    return _share((a in _GOING for a, b in pairs if b not in (*_GOING, Skill.WAIT)), of_none=1.0)


def score(
    plan: Sequence[Step],
    *,
    expected: Iterable[str],
    visible: Iterable[str],
    seconds: float,
    calls: int,
    replan: Replan | None = None,
    injected: bool = False,
    attempts: Sequence[bool] | None = None,
    task_success: bool | None = None,
) -> Scores:
    """Score a method's first plan. `attempts` says of each executed step whether it succeeded."""
    keys = [_key(step) for step in plan]
    named = {key[1] for key in keys} | {_plain(step.target or step.target_id) for step in plan}
    there = {""}.union(*map(_forms, visible))
    executability = _share(map(_executable, plan), of_none=0.0)
    precondition = _approached(plan)
    completeness = _share((bool(_forms(name) & named) for name in expected), of_none=1.0)
    redundancy = _share((a == b for a, b in itertools.pairwise(keys)), of_none=0.0)
    hallucination = _share((name not in there for _, name in keys), of_none=0.0)
    gain = 0.30 * executability + 0.25 * precondition + 0.25 * completeness
    quality = min(1.0, max(0.0, gain - 0.10 * redundancy - 0.10 * hallucination + 0.20))
    efficiency = 1 - 0.7 * min(seconds / 60, 1) - 0.3 * min(calls / 20, 1)
    overlap, robustness = None, 0.0
    if replan:
        overlap = _share((_key(step) in keys for step in replan.steps), of_none=0.0)
        if replan.steps:
            robustness = 0.8 + 0.2 * (1 - overlap) - 0.2 * min(replan.seconds / 60, 1)
    weights = (0.55, 0.20, 0.25) if injected else (0.65, 0.35, 0.0)
    return Scores(
        executability=executability,
        precondition=precondition,
        completeness=completeness,
        redundancy=redundancy,
        hallucination=hallucination,
        quality=quality,
        efficiency=efficiency,
        replan_success=replan.success if replan else None,
        replan_latency_s=replan.seconds if replan else None,
        overlap=overlap,
        robustness=robustness,
        overall=weights[0] * quality + weights[1] * efficiency + weights[2] * robustness,
        combined=None if task_success is None else 0.5 * quality + 0.5 * task_success,
        step_success=_share(attempts, of_none=0.0) if attempts else None,
        reward=None if attempts is None else sum(attempts),
    )
