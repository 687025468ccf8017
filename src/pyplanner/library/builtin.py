"""The methods that ship with the library. Each one's planning is in its `strategy`."""

from __future__ import annotations

from typing import Any

from pyplanner.core.protocols import Method
from pyplanner.library.planner import BasePlanner
from pyplanner.methods.strategies.hierarchical import Hierarchical, HierarchicalOptions
from pyplanner.methods.strategies.one_call import ChainOfThought, Direct, FewShot
from pyplanner.methods.strategies.react import ReAct, ReActOptions
from pyplanner.methods.strategies.router import Router, RouterOptions
from pyplanner.methods.strategies.self_refine import SelfRefine, SelfRefineOptions
from pyplanner.methods.visual.options import VisualOptions
from pyplanner.models import ModelSettings
from pyplanner.settings import Settings


class DirectPlanner(BasePlanner):
    name = Direct.name
    description = "One call, which answers with the steps."
    strategy = Direct


class CoTPlanner(BasePlanner):
    name = ChainOfThought.name
    description = "One call, which reasons and then writes the steps."
    strategy = ChainOfThought


class FewShotPlanner(BasePlanner):
    name = FewShot.name
    description = "Like CoT, after three worked examples."
    strategy = FewShot


class SelfRefinePlanner(BasePlanner):
    name = SelfRefine.name
    typical_calls = 3
    description = "A draft, then rounds of critique and rewriting, informed by the plan checker."
    Options = SelfRefineOptions
    strategy = SelfRefine


class ReActPlanner(BasePlanner):
    name = ReAct.name
    typical_calls = 8
    description = "One call for each step, which sees what the last step did."
    Options = ReActOptions
    strategy = ReAct


class HierarchicalPlanner(BasePlanner):
    name = Hierarchical.name
    typical_calls = 5
    description = "One call for sub-goals, then one for the steps of each."
    Options = HierarchicalOptions
    strategy = Hierarchical


class LLMRouterPlanner(BasePlanner):
    """`api_key` is the drafting model's. The verifier's is under its provider's name."""

    name = Router.name
    typical_calls = 2
    description = "A local model drafts, and a hosted one checks the draft."
    Options = RouterOptions
    strategy = Router

    def __init__(
        self,
        host: str = "",
        model: str = "",
        provider: str = "",
        api_key: str = "",
        *,
        openai_api_key: str = "",
        anthropic_api_key: str = "",
        gemini_api_key: str = "",
        deepseek_api_key: str = "",
        **options: Any,
    ) -> None:
        super().__init__(host, model, provider, api_key, **options)
        self._verifier_keys = {
            "openai": openai_api_key,
            "anthropic": anthropic_api_key,
            "gemini": gemini_api_key,
            "deepseek": deepseek_api_key,
        }

    def _method(self) -> Method:
        return Router(RouterOptions.pick(vars(self)), self._settings, self._verifier_keys)


def _verified(options: Settings, settings: ModelSettings) -> Method:
    from pyplanner.methods.verified import Verified

    return Verified()


class VerifiedPlanner(BasePlanner):
    """Calls a model only if one is named, and only for a sentence that the grammar cannot read."""

    name = "Verified"
    description = "The sentence becomes a goal, and an HTN planner derives steps that are valid."
    strategy = _verified
    plans_from_goal = True


def _visual(options: VisualOptions, settings: ModelSettings) -> Method:
    from pyplanner.methods.visual.method import Visual

    return Visual(options, settings)


class VisualPlanner(BasePlanner):
    """Needs a robot with a camera, so it runs in the task loop and has no plan to generate."""

    name = "Visual"
    typical_calls = 10
    description = "A vision-language model chooses each action from the camera's picture."
    Options = VisualOptions
    strategy = _visual


BUILT_IN: tuple[type[BasePlanner], ...] = (
    DirectPlanner,
    CoTPlanner,
    FewShotPlanner,
    SelfRefinePlanner,
    ReActPlanner,
    HierarchicalPlanner,
    LLMRouterPlanner,
    VerifiedPlanner,
    VisualPlanner,
)
