import importlib
import os
import subprocess
import sys

import pytest

import pyplanner

HEAVY = {"ollama", "openai", "anthropic", "httpx", "numpy", "rclpy", "thor_sim_bridge"}


def modules_after(code):
    command = [sys.executable, "-c", f"import sys, pyplanner; {code}; print(*sys.modules)"]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    run = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120, check=True)
    return set(run.stdout.split())


def test_importing_loads_nothing_else_of_ours():
    assert {name for name in modules_after("pass") if "pyplanner." in name} == set()


def test_making_a_planner_loads_neither_the_grammar_nor_the_engine():
    loaded = modules_after("[pyplanner.get(name) for name in pyplanner.REGISTRY]")
    assert not {"pyplanner.household.language.interpreter", "pyplanner.htn"} & loaded


def test_no_sdk_ros_or_simulator_is_loaded_to_make_planners_and_plan_without_a_model():
    code = "[pyplanner.get(name) for name in pyplanner.REGISTRY]"
    code += "; pyplanner.verified(strict=True).generate_plan('open the fridge', '', ['Fridge'])"
    assert not HEAVY & modules_after(code)


def test_every_public_name_exists_and_no_other():
    assert all(getattr(pyplanner, name) is not None for name in pyplanner.__all__)
    with pytest.raises(AttributeError, match="read_steps"):
        _ = pyplanner.read_steps


@pytest.mark.parametrize(
    ("name", "planner"),
    [("few_shot", "FewShotPlanner"), ("react", "ReActPlanner"), ("llm_router", "LLMRouterPlanner")],
)
def test_a_methods_module_leaves_its_factory_in_place(name, planner):
    factory = getattr(pyplanner, name)
    module = importlib.import_module(f"pyplanner.{name}")
    assert getattr(pyplanner, name) is factory
    assert isinstance(factory(), getattr(module, planner))
    assert getattr(factory, planner) is getattr(pyplanner, planner)
