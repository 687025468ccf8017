"""The library's interface, as programs call it."""

import json

import pytest

import pyplanner
from support.model_server import Fault, ScriptedServer, closed_url
from support.scripted_methods import HASTY, NAMES, RIGHT, SEVEN, TASK, plan, words

FACTORIES = ("direct", "cot", "few_shot", "self_refine", "react", "hierarchical", "llm_router")


@pytest.mark.parametrize(("factory", "name"), list(zip(FACTORIES, SEVEN, strict=True)))
def test_factories_and_their_defaults(factory, name):
    planner = getattr(pyplanner, factory)()
    assert isinstance(planner, pyplanner.BasePlanner) and type(planner) is pyplanner.REGISTRY[name]
    assert (planner.provider, planner.model) == ("ollama", "llama3.2")
    assert planner.host == "http://localhost:11434"


def test_the_methods_own_options():
    assert (pyplanner.self_refine().max_iterations, pyplanner.react().max_steps) == (2, 15)
    assert pyplanner.llm_router().verifier_backend == "openai"
    assert pyplanner.get("react", max_steps=3).max_steps == 3
    with pytest.raises(ValueError, match="Did you mean 'max_steps'"):
        pyplanner.react(max_step=3)


@pytest.mark.parametrize("provider", ["ollama", "openai", "anthropic", "gemini", "deepseek"])
def test_every_provider_plans_and_the_key_goes_only_to_the_server(provider, caplog):
    caplog.set_level("DEBUG")
    with ScriptedServer({"reasoning": "So.", "steps": RIGHT}) as server:
        planner = pyplanner.cot(provider=provider, model="m", host=server.url, api_key="hush-123")
        steps, metrics = planner.generate_plan(task=TASK, obs="", visible_objects=NAMES)
    assert steps[-1] == {"action": "Place", "object": "Apple", "target": "Fridge"}
    assert (metrics.backend, metrics.total_tokens, metrics.tokens_per_step) == (provider, 18, 3.6)
    assert "hush-123" in str(server.requests[0].headers)
    assert "hush-123" not in json.dumps(metrics.to_dict()) + repr(planner) + caplog.text


def test_a_plan_comes_back_raw_unless_repair_is_asked_for():
    steps, metrics, _ = plan("Direct", {"steps": HASTY})
    assert (words(steps), metrics.repair, metrics.repairs) == (HASTY, False, [])
    steps, metrics, _ = plan("Direct", {"steps": HASTY}, repair=True)
    assert (words(steps), metrics.repair, len(metrics.repairs)) == (RIGHT, True, 3)
    assert metrics.llm_calls == 1


def test_a_fault_is_in_the_metrics_or_is_raised():
    planner = pyplanner.direct(host=closed_url(), model_retries=0)
    steps, metrics = planner.generate_plan(TASK, "", NAMES)
    assert (steps, metrics.parse_ok, metrics.llm_calls) == ([], False, 0)
    assert metrics.extra["error_code"] == "MODEL_UNREACHABLE" and "ollama serve" in metrics.notes
    with pytest.raises(pyplanner.PlannerError) as raised:
        plan("Direct", Fault(404, "model 'x' not found"), strict=True)
    assert raised.value.code is pyplanner.ErrorCode.MODEL_NOT_FOUND


@pytest.mark.parametrize(
    ("task", "names", "cause"),
    [("", NAMES, "empty"), (None, NAMES, "must be text"), (TASK, "Mug", "list of names")],
)
def test_bad_arguments_are_named_before_any_call(task, names, cause):
    _, metrics = pyplanner.direct(host=closed_url()).generate_plan(task, "", names)
    assert metrics.extra["error_code"] == "INVALID_REQUEST" and cause in metrics.notes


def test_a_cached_run_is_free_and_reports_the_original_cost():
    _, first, _ = plan("Direct", {"steps": RIGHT}, cache_dir="cache")
    steps, second, requests = plan("Direct", Fault(500), cache_dir="cache")
    assert (words(steps), requests, second.extra["cached_calls"]) == (RIGHT, [], 1)
    assert second.total_tokens == first.total_tokens


def test_verified_plans_from_words_alone_with_no_model():
    steps, metrics = pyplanner.verified().generate_plan(TASK, "", NAMES)
    assert words(steps) == [*RIGHT, "Close Fridge"]
    assert (metrics.llm_calls, metrics.model, metrics.parse_ok) == (0, "", True)
    obs = "You are holding the apple. The fridge is open."
    steps, _ = pyplanner.verified().generate_plan(TASK, obs, NAMES)
    assert words(steps) == ["Navigate Fridge", "Place Apple in Fridge"]


def test_verified_replans_only_what_is_left():
    planner = pyplanner.verified()
    steps, _ = planner.generate_plan(TASK, "", NAMES)
    rest, _ = planner.replan(TASK, steps[:3], steps[3], "it stuck", "", NAMES)
    assert words(rest) == [*RIGHT[2:], "Close Fridge"]


def test_verified_says_what_is_missing():
    steps, metrics = pyplanner.verified().generate_plan(TASK, "", ["Apple", "Sofa"])
    assert (steps, metrics.extra["error_code"]) == ([], "MISSING_OBJECT")
    assert "fridge" in metrics.notes.lower()
