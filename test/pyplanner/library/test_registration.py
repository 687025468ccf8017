import json
import os
import subprocess
import sys

import pytest

import pyplanner
from pyplanner.errors import ErrorCode, Outcome
from support.scripted_methods import HASTY, SEVEN, act

PLUGIN = """
from pyplanner import BasePlanner

class Lazy(BasePlanner):
    description = "Waits."

    def generate_plan(self, task, obs="", visible_objects=()):
        return [{"action": "Wait", "object": "", "target": ""}], self._make_metrics()

class Impostor(Lazy):
    name = "direct"
"""
ENTRY_POINTS = "[pyplanner.methods]\nLazy = lazy:Lazy\nFake = lazy:Impostor\nBroken = absent:Gone\n"
USE = """
import json, pyplanner
steps, metrics = pyplanner.get("lazy").generate_plan("rest", "", [])
print(json.dumps([steps[0]["action"], metrics.method, pyplanner.list_methods()[-1]["name"],
                  type(pyplanner.get("direct")).__name__]))
"""


class Asking(pyplanner.BasePlanner):
    """A planner in the earlier library's style."""

    name = "Asking"

    def generate_plan(self, task, obs, visible_objects):
        return self._ask(self._context_str(task, obs, visible_objects))

    def replan(self, *setback):
        return self._ask(self._replan_context(*setback))

    def _ask(self, prompt):
        text, read, written = self._chat([{"role": "user", "content": prompt}])
        metrics = self._make_metrics(llm_calls=1, input_tokens=read, output_tokens=written)
        return pyplanner.parse_steps(text), metrics


def test_the_registry_starts_with_the_seven_and_verified():
    assert list(pyplanner.REGISTRY)[:8] == [*SEVEN, "Verified"]
    assert all(method["description"] for method in pyplanner.list_methods())


@pytest.mark.parametrize("spelling", ["Few-Shot CoT", "few_shot_cot", "FEWSHOT", "few shot"])
def test_a_name_matches_whatever_its_case_or_separators(spelling):
    assert pyplanner.get(spelling).name == "Few-Shot CoT"


def test_an_unknown_name_is_a_value_error_with_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'Direct'"):
        pyplanner.get("Dirct")


def test_a_goals_options_reach_the_method_and_unknown_ones_are_refused():
    _, requests = act("self refine", {"steps": HASTY}, options={"max_iterations": "0"})
    assert len(requests) == 1
    result, requests = act("Direct", "unused", options={"max_iterations": "0"})
    assert (result.error_code, requests) == (ErrorCode.INVALID_REQUEST, [])


def test_another_package_adds_a_method_through_an_entry_point(tmp_path):
    (tmp_path / "lazy.py").write_text(PLUGIN)
    (info := tmp_path / "lazy-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: lazy\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    command = [sys.executable, "-c", USE]
    run = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120, check=True)
    assert json.loads(run.stdout) == ["Wait", "Lazy", "Lazy", "DirectPlanner"]
    assert "'direct' is taken" in run.stderr and "'Broken' (absent:Gone) cannot" in run.stderr


def test_a_planner_of_your_own_drives_the_robot_through_the_same_check(monkeypatch):
    monkeypatch.setitem(pyplanner.REGISTRY, "Asking", Asking)
    result, requests = act("asking", {"steps": ["Grab Fridge"]}, {"steps": HASTY})
    assert (result.outcome, result.metrics.llm_calls) == (Outcome.SUCCESS, 2)
    assert "The fridge cannot be picked up." in requests[1].prompt
