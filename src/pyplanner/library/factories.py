"""Making a planner for the library. Further keywords are those of `BasePlanner`.

An empty `provider`, `model` or `host` means the environment's, or else Ollama, `llama3.2` and
`http://localhost:11434` (for another provider, its own default model and address).
"""

from __future__ import annotations

from typing import Any

from pyplanner.library import builtin
from pyplanner.library.planner import BasePlanner
from pyplanner.library.registration import lookup, registry


def get(name: str, host: str = "", model: str = "", **options: Any) -> BasePlanner:
    """The planner with this name, whatever its case or separators. Else a `ValueError`."""
    return lookup(name)(host=host, model=model, **options)


def list_methods() -> list[dict[str, str]]:
    """The `name`, `class` and `description` of each method."""
    return [
        {"name": name, "class": planner.__name__, "description": planner.description}
        for name, planner in registry().items()
    ]


direct = builtin.DirectPlanner
cot = builtin.CoTPlanner
few_shot = builtin.FewShotPlanner
hierarchical = builtin.HierarchicalPlanner
verified = builtin.VerifiedPlanner


def self_refine(
    host: str = "",
    model: str = "",
    provider: str = "",
    api_key: str = "",
    max_iterations: int | None = None,
    **options: Any,
) -> builtin.SelfRefinePlanner:
    """Self-Refine, with at most `max_iterations` (2) rounds of critique."""
    options["max_iterations"] = max_iterations
    return builtin.SelfRefinePlanner(host, model, provider, api_key, **options)


def react(
    host: str = "",
    model: str = "",
    provider: str = "",
    api_key: str = "",
    max_steps: int | None = None,
    **options: Any,
) -> builtin.ReActPlanner:
    """ReAct, with at most `max_steps` (15) steps."""
    return builtin.ReActPlanner(host, model, provider, api_key, max_steps=max_steps, **options)


def llm_router(
    host: str = "",
    model: str = "",
    verifier_backend: str | None = None,
    verifier_model: str = "",
    openai_api_key: str = "",
    anthropic_api_key: str = "",
    **options: Any,
) -> builtin.LLMRouterPlanner:
    """The Router. Its verifier is OpenAI's unless `verifier_backend` names another provider."""
    return builtin.LLMRouterPlanner(
        host,
        model,
        verifier_backend=verifier_backend,
        verifier_model=verifier_model,
        openai_api_key=openai_api_key,
        anthropic_api_key=anthropic_api_key,
        **options,
    )
