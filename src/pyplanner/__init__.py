"""Turn a sentence into a checked household robot plan.

    planner = pyplanner.verified()
    steps, metrics = planner.generate_plan("make coffee", "", ["Mug", "CoffeeMachine"])

Each name below is imported when it is first used.
"""

from __future__ import annotations

import importlib
import sys
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyplanner.base import (
        DEFAULT_BACKEND,
        DEFAULT_HOST,
        DEFAULT_MODEL,
        JSON_EXAMPLE,
        PROVIDER_MODELS,
        ROBOT_ACTIONS,
        STEP_SCHEMA,
        BasePlanner,
        LLMBackend,
        PlanMetrics,
        parse_steps,
    )
    from pyplanner.errors import ErrorCode, PlannerError
    from pyplanner.library.builtin import (
        CoTPlanner,
        DirectPlanner,
        FewShotPlanner,
        HierarchicalPlanner,
        LLMRouterPlanner,
        ReActPlanner,
        SelfRefinePlanner,
        VerifiedPlanner,
    )
    from pyplanner.library.factories import (
        cot,
        direct,
        few_shot,
        get,
        hierarchical,
        list_methods,
        llm_router,
        react,
        self_refine,
        verified,
    )

    REGISTRY: dict[str, type[BasePlanner]]

__all__ = [
    "DEFAULT_BACKEND",
    "DEFAULT_HOST",
    "DEFAULT_MODEL",
    "JSON_EXAMPLE",
    "PROVIDER_MODELS",
    "REGISTRY",
    "ROBOT_ACTIONS",
    "STEP_SCHEMA",
    "BasePlanner",
    "CoTPlanner",
    "DirectPlanner",
    "ErrorCode",
    "FewShotPlanner",
    "HierarchicalPlanner",
    "LLMBackend",
    "LLMRouterPlanner",
    "PlanMetrics",
    "PlannerError",
    "ReActPlanner",
    "SelfRefinePlanner",
    "VerifiedPlanner",
    "cot",
    "direct",
    "few_shot",
    "get",
    "hierarchical",
    "list_methods",
    "llm_router",
    "parse_steps",
    "react",
    "self_refine",
    "verified",
]

_HOMES = ("errors", "base", "library.builtin", "library.factories")

__version__: str

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "REGISTRY":
            return importlib.import_module("pyplanner.library").registry()
        if name == "__version__":
            return importlib.import_module("importlib.metadata").version("pyplanner-ros")
        for home in _HOMES if name in __all__ else ():
            module = importlib.import_module(f"pyplanner.{home}")
            if hasattr(module, name):
                return getattr(module, name)
        raise AttributeError(f"module 'pyplanner' has no attribute {name!r}")


class _Package(ModuleType):
    """Importing `pyplanner.cot` would put that module in the place of the factory `cot`.

    The factory stays, and also offers the module's class, as `pyplanner.cot.CoTPlanner`.
    """

    def __setattr__(self, name: str, value: object) -> None:
        if name in __all__ and isinstance(value, ModuleType):
            for exported in value.__all__:
                setattr(getattr(self, name), exported, getattr(value, exported))
        else:
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
