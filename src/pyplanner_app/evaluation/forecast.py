"""The calls, tokens and money that a run will take, estimated before it starts."""

from __future__ import annotations

import contextlib
import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pyplanner import library
from pyplanner.errors import PlannerError
from pyplanner.methods.prompting import load_prompts
from pyplanner.models import ChatModel, Message, connect
from pyplanner.models.budget import estimate_tokens
from pyplanner.task.configuration import Configuration
from pyplanner_app.evaluation.bench import Bench
from pyplanner_app.evaluation.domain_bench import open_bench
from pyplanner_app.evaluation.episode import Job
from pyplanner_app.evaluation.prices import Prices
from pyplanner_app.evaluation.tasks import Case
from pyplanner_app.evaluation.variants import Variant

_ANSWER_TOKENS = 120
_FOLLOW_UP_TOKENS = 40
_UNSEEN_SCENE_TOKENS = 300
_FALLBACK_CALLS = 0.05
"""The share of sentences that the readers leave to a model."""


@dataclass(frozen=True)
class Forecast:
    episodes: int = 0
    calls: float = 0.0
    input_tokens: float = 0.0
    output_tokens: float = 0.0
    cost: float = 0.0

    def sentence(self, prices: Prices) -> str:
        money = (
            f", {self.cost:,.{2 if self.cost >= 1 else 4}f} {prices.currency}"
            if prices.models
            else ""
        )
        return (
            f"Estimate for {self.episodes} episodes: about {self.calls:,.0f} model calls, "
            f"{self.input_tokens:,.0f} tokens in and {self.output_tokens:,.0f} out{money}. "
            "Revisions, replans and hidden reasoning come on top until some episodes have run."
        )


def model_of(variant: Variant, bench: Bench) -> ChatModel | None:
    """The model that a variant calls, if it calls any."""
    config = Configuration.pick(bench.values, bench.api_key).overridden(variant.options)
    if bench.values.get("dry_run") or not (variant.needs_model or config.model.provider):
        return None
    return connect(config.model, config.api_key)


def forecast(
    bench: Bench, jobs: Sequence[Job], finished: Sequence[Mapping[str, Any]], prices: Prices
) -> Forecast:
    """From a method's `finished` episodes, or else from the size of the first row's prompt."""
    variants = {job.variant.name: job.variant for job in jobs}
    totals, prompt_tokens = [0.0] * 4, 0
    for name, count in Counter(job.variant.name for job in jobs).items():
        model = model_of(variants[name], bench)
        if model is None:
            continue
        if past := [one["metrics"] for one in finished if one["method"] == name]:
            keys = ("llm_calls", "input_tokens", "output_tokens")
            calls, read, written = (statistics.fmean(one[key] for one in past) for key in keys)
        else:
            prompt_tokens = prompt_tokens or _prompt_tokens(bench, jobs[0].case)
            calls = _typical_calls(variants[name], bench)
            grown = max(0.0, calls - 1) / 2 * (_ANSWER_TOKENS + _FOLLOW_UP_TOKENS)
            read, written = calls * (prompt_tokens + grown), calls * _ANSWER_TOKENS
        each = (calls, read, written, prices.of_tokens(model.name, read, written) or 0.0)
        totals = [total + count * part for total, part in zip(totals, each, strict=True)]
    return Forecast(len(jobs), *totals)


def _typical_calls(variant: Variant, bench: Bench) -> float:
    planner = library.lookup(variant.method)
    grammar = Configuration.pick(bench.values).overridden(variant.options).language.grammar
    return _FALLBACK_CALLS if planner.plans_from_goal and grammar else planner.typical_calls


def _prompt_tokens(bench: Bench, case: Case) -> int:
    vocabulary = library.load_domain(bench.values).vocabulary
    say = load_prompts(vocabulary.prompts, bench.values.get("prompt_file", ""))
    scene = ""
    with (
        contextlib.suppress(PlannerError),
        open_bench({**bench.values, "sim": "embedded"}) as quick,
    ):
        scene = vocabulary.describe(quick.stage(case))
    brief = say("brief", scene=scene, task=case.instruction) + say("direct")
    tokens = estimate_tokens([Message("system", say("system")), Message("user", brief)])
    return tokens + (0 if scene else _UNSEEN_SCENE_TOKENS)
