import json

import pytest

from pyplanner_app.cli.main import main
from support.evaluation import APPLE_IN_FRIDGE, write_tasks
from support.model_server import ScriptedServer

UNREADABLE = {"instruction": "Frobnicate the fridge.", "reference": "Navigate Fridge, Open Fridge"}


def verify(folder, capsys, row, *flags):
    status = main(["verify", "--json", "--tasks", write_tasks(folder / "t.jsonl", row), *flags])
    return status, json.loads(capsys.readouterr().out)


def test_every_shipped_reference_passes_in_the_built_in_rooms(capsys):
    assert main(["verify", "--tasks", "benchmark", "browser", "--built-in-rooms"]) == 0
    assert "55 of 55 references pass" in capsys.readouterr().out


def test_and_with_the_floor_plans(capsys, scene_dir):
    assert main(["verify", "--tasks", "benchmark", "browser", f"--scene-dir={scene_dir}"]) == 0
    assert capsys.readouterr().out.count("so it ran in the built-in") == 4


@pytest.mark.parametrize(
    ("reference", "detail"),
    [
        ("Navigate Apple, Navigate Fridge", "Not so: an apple is in a fridge"),
        ("Navigate Fridge, Open Fridge, Place Apple -> Fridge", "not holding the apple"),
        ("", "has no reference"),
    ],
)
def test_a_reference_that_misses_fails(tmp_path, capsys, reference, detail):
    status, check = verify(tmp_path, capsys, APPLE_IN_FRIDGE | {"reference": reference})
    assert (status, check["passed"]) == (1, False)
    assert detail in check["detail"]


def test_without_conditions_or_a_judge_a_row_is_unchecked(tmp_path, capsys):
    status, check = verify(tmp_path, capsys, UNREADABLE)
    assert (status, check["passed"]) == (1, None)


@pytest.mark.parametrize("done", [True, False])
def test_without_conditions_a_model_judges(tmp_path, capsys, done):
    with ScriptedServer({"reason": "It is open.", "done": done, "confidence": 0.9}) as server:
        flags = "--provider=ollama", f"--host={server.url}"
        status, check = verify(tmp_path, capsys, UNREADABLE, *flags)
    assert (status, check["passed"], check["by_model"]) == (int(not done), done, True)
