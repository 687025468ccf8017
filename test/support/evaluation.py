"""Rows, runs and their output, for the tests of the evaluation."""

import csv
import json

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner_app.cli.main import main
from pyplanner_app.evaluation.tasks.rows import read_case

APPLE_IN_FRIDGE = {
    "id": "apple",
    "instruction": "Put the apple in the fridge.",
    "scene": "kitchen",
    "goal": [{"predicate": "in", "object": "Apple", "target": "Fridge"}],
}


def case(**row):
    return read_case({"instruction": "Do it.", "scene": "kitchen", **row}, "rows, line 1", 1)


def follow(bench, row, steps):
    """Set a row up and run these steps, with whatever walking and opening they need."""
    bench.stage(row)
    plan = case(reference=steps).reference
    trial = bench.attempt(row, TaskRequest(steps=plan, options={"repair": "true"}))
    assert trial.result.outcome.name == "UNVERIFIED", trial.result.message
    return trial


def write_tasks(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return str(path)


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def read_table(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def evaluate(folder, rows, *flags, status=0):
    """Run `pyplanner eval` on rows or a named set, and return the episodes in `folder`/out."""
    tasks = rows if isinstance(rows, str) else write_tasks(folder / "tasks.jsonl", *rows)
    words = ["eval", "--tasks", tasks, "--out", folder / "out", "--jobs=1", f"--scene-dir={folder}"]
    assert main([*map(str, words), *map(str, flags)]) == status
    episodes = folder / "out" / "episodes.jsonl"
    return read_lines(episodes) if episodes.exists() else []


def need_ray(home, monkeypatch):
    """Skip without Ray. With no cluster file at home, Ray would ask which cloud it runs in."""
    (home / "ray_bootstrap_config.yaml").write_text("{}\n")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    pytest.importorskip("ray", reason="Ray is an optional extra")
