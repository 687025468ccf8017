import json
import subprocess
import sys

import pytest

from pyplanner_app.cli.main import main


def test_the_goal_each_step_and_the_evidence_are_printed(capsys):
    assert main(["run", "make coffee"]) == 0
    labels = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert labels[0] == "Goal"
    assert {"Step", "Evidence", "Result", "Backend"} <= set(labels)


def test_json_shows_the_final_state_under_ai2thors_names(capsys, scene_dir):
    task = "put a chilled apple on the counter"
    assert main(["run", task, "--scene", "FloorPlan1", f"--scene-dir={scene_dir}", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    (apple,) = (obj for obj in result["world"]["objects"] if obj["objectType"] == "Apple")
    assert (result["outcome"], result["backend"]) == ("success", "embedded")
    assert any(parent.startswith("CounterTop") for parent in apple["parentReceptacles"])
    assert {"action": "Place", "target": "Fridge"}.items() <= next(
        step for step in result["steps"] if step["action"] == "Place"
    ).items()


@pytest.mark.parametrize(
    ("arguments", "status", "outcome"),
    [
        (["make coffee", "--plan-only"], 0, "planned"),
        (["--goal", "{predicate: open, object: Fridge}"], 0, "success"),
        (["--steps", "[{action: Open, object: fridge}]"], 1, "unverified"),
        (["blorp the zibble"], 1, "needs_clarification"),
        (["make coffee", "--scene", "Atlantis"], 1, "error"),
        (["make coffee", "--max-replans", "many"], 2, "error"),
        (["--goal", "no-such-file.yaml"], 2, "error"),
    ],
)
def test_every_ending_is_one_json_object_and_an_exit_status(capsys, arguments, status, outcome):
    assert main(["run", "--json", *arguments]) == status
    assert json.loads(capsys.readouterr().out)["outcome"] == outcome


def test_the_task_is_dumped_as_hddl_that_the_htn_command_solves(tmp_path):
    assert main(["run", "cook an egg", "--dump-hddl", str(tmp_path)]) == 0
    files = [str(tmp_path / name) for name in ("domain.hddl", "problem.hddl")]
    assert main(["htn", "solve", *files]) == 0


def test_letters_that_the_console_lacks_are_escaped(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [sys.executable, "-m", "pyplanner_app", "run", "grab the smörgås"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert "sm\\xf6rg\\xe5s" in done.stdout and not done.stderr


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["make", "coffee"], "in quotes"),
        (["make coffee", "--sceen", "bedroom"], "Did you mean '--scene'"),
        (["make coffee", "--scene-dir", "nowhere"], "no folder nowhere"),
        (["--steps", "Grab Mug"], "a list such as"),
    ],
)
def test_a_slip_on_the_command_line_gets_a_hint(capsys, words, hint):
    assert main(["run", *words]) == 2
    assert hint in "".join(capsys.readouterr())


def test_a_reader_that_leaves_early_is_no_bug():
    command = [sys.executable, "-m", "pyplanner_app", "run", "make coffee"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
