"""Adding an action to the household takes its HDDL, its words and its skill, and no other edit.

A copy of the source gets those three for plugging things in, and then runs tasks.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SRC = Path(__file__).parents[3] / "src"
HDDL = {
    "(:predicates\n": "(plugged ?o - thing)\n",
    "  ; Doors and switches.\n": "(:task make-plugged :parameters (?o - thing))\n",
    "(:method on-done :parameters (?o - thing) :task (make-on ?o)\n"
    "    :precondition (on ?o) :ordered-subtasks ())\n": """
      (:method on-a-toaster :parameters (?o - thing) :task (make-on ?o) :precondition (toaster ?o)
        :ordered-subtasks (and (make-plugged ?o) (reach ?o) (turn-on ?o)))
      (:method plugged-done :parameters (?o - thing) :task (make-plugged ?o)
        :precondition (plugged ?o) :ordered-subtasks ())
      (:method plug-it :parameters (?o - thing) :task (make-plugged ?o)
        :ordered-subtasks (and (reach ?o) (plug-in ?o)))
      (:action plug-in :parameters (?o - thing)
        :precondition (and (switchable ?o) (at ?o)) :effect (plugged ?o))""",
    "(:action turn-on :parameters (?o - thing)\n    :precondition (and ": (
        "(imply (toaster ?o) (plugged ?o)) "
    ),
}
WORDS = {"version: 1\n": "facts:\n  plugged: plug in\n"}
SKILL_NAME = {'    WAIT = "Wait"\n': '    PLUG_IN = "PlugIn"\n'}
SKILL = {
    "    Skill.WAIT: movement.wait,\n": (
        "    Skill.PLUG_IN: lambda driver, step: driver.report(\n"
        '        ("plugged", step.object_id), holds=step.object != "Microwave"\n'
        "    ),\n"
    )
}
"""The microwave's plug never holds, although the skill reports no failure."""
RULES = """version: 1
rules:
  no-coffee:
    reason: Its cable is frayed.
    where: {machine: CoffeeMachine}
    never: [{after: plugged machine}]
"""
PROGRAM = """
import json, sys
from pyplanner.core.request import TaskRequest
from pyplanner.core.steps import Step
from pyplanner_app.local import LocalSystem

def run(task):
    steps = () if isinstance(task, str) else (Step(*task),)
    with LocalSystem({"safety_rules": sys.argv[1]}) as system:
        result = system.run(TaskRequest("" if steps else task, steps=steps))
    done = [record.step.action for record in result.steps if record.step.action != "Navigate"]
    return result.outcome.name, done, result.message

print(json.dumps({name: run(task) for name, task in json.loads(sys.argv[2]).items()}))
"""
TASKS = {
    "asked": "plug in the toaster",
    "needed": "turn on the toaster, then turn it off",
    "repaired": ["TurnOn", "Toaster"],
    "forbidden": "turn on the toaster, but do not plug in the toaster",
    "unsafe": "plug in the coffee machine",
    "unobserved": "plug in the microwave",
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("source")
    for package in ("pyplanner", "thor_sim_bridge"):
        shutil.copytree(SRC / package, root / package)
    for name, additions in {
        "pyplanner/household/data/household.hddl": HDDL,
        "pyplanner/household/language/data/en.yaml": WORDS,
        "pyplanner/household/skills.py": SKILL_NAME,
        "thor_sim_bridge/skills/dispatch.py": SKILL,
    }.items():
        text = (root / name).read_text(encoding="utf-8")
        for anchor, addition in additions.items():
            assert anchor in text
            text = text.replace(anchor, anchor + addition, 1)
        (root / name).write_text(text, encoding="utf-8")
    (root / "rules.yaml").write_text(RULES)
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, root / "rules.yaml", json.dumps(TASKS)],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (root, *sys.path)))},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert not done.returncode, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("name", "outcome", "steps"),
    [
        ("asked", "SUCCESS", ["PlugIn"]),
        ("needed", "SUCCESS", ["PlugIn", "TurnOn", "TurnOff"]),
        ("repaired", "UNVERIFIED", ["PlugIn", "TurnOn"]),
        ("forbidden", "REFUSED", []),
        ("unsafe", "REFUSED", []),
    ],
)
def test_planning_repair_prohibitions_and_safety_rules_follow(results, name, outcome, steps):
    assert results[name][:2] == [outcome, steps], results[name]


def test_its_effect_is_checked(results):
    outcome, _, message = results["unobserved"]
    assert outcome == "FAILED"
    assert "the microwave is not plugged" in message
