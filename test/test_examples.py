"""The examples, run as their docstrings say."""

import os
import subprocess
import sys
from pathlib import Path

from support.model_environment import no_stored_keys  # noqa: F401
from support.model_server import ScriptedServer, closed_url
from support.scripted_methods import SEVEN, competent

EXAMPLES = Path(__file__).parents[1] / "examples"


def run(name, *arguments):
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, EXAMPLES / name, *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=200)


def test_the_library_example_plans_and_replans_with_no_model():
    done = run("library.py")
    first, second = done.stdout.split("After step")
    assert done.returncode == 0
    assert "Open Cabinet" in first and "Open Cabinet" not in second
    assert "TurnOn CoffeeMachine" in first and "TurnOn CoffeeMachine" in second


def test_the_library_example_names_a_server_that_is_down():
    done = run("library.py", "--method", "cot", "--host", closed_url())
    assert (done.returncode, done.stderr.split(":")[0]) == (1, "MODEL_UNREACHABLE")


def test_the_comparison_has_a_row_for_each_method_and_counts_every_call():
    with ScriptedServer(competent()) as server:
        done = run("compare_methods.py", "--host", server.url)
    rows = {line[:14].strip(): line[14:].split() for line in done.stdout.splitlines()[1:9]}
    assert (done.returncode, list(rows)) == (0, [*SEVEN, "Verified"])
    assert {cells[0] for cells in rows.values()} == {"success"}
    assert sum(int(cells[2]) for cells in rows.values()) == len(server.requests)
    assert "LLM Router: The draft was not verified." in done.stdout
