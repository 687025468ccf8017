from pathlib import Path

import pytest

from pyplanner_app.cli.main import main
from support.evaluation import evaluate, read_table
from support.model_server import ScriptedServer

WAREHOUSE = Path(__file__).parents[3] / "examples" / "warehouse"
DOMAIN = f"--domain={WAREHOUSE}"
TASKS = str(WAREHOUSE / "tasks.yaml")
DELIVER = {"id": "a", "instruction": "Take box 3 to the dock.", "goal": "(box_at box3 dock)"}


@pytest.mark.parametrize("jobs", [1, 2])
def test_sentences_and_formulas_are_scored_with_set_up_and_failure(tmp_path, capsys, jobs):
    deliver, scan, moved = evaluate(tmp_path, TASKS, DOMAIN, f"--jobs={jobs}")
    assert [one["task_success"] for one in (deliver, scan, moved)] == [True] * 3
    assert (deliver["path_weighted_success"], scan["injected_failures"]) == (1, 1)
    assert moved["steps"][0]["arguments"]["args"] == ["forklift", "box2", "aisle"]
    assert "proves only plans" in capsys.readouterr().out


def test_the_formula_decides_and_not_the_claim(tmp_path):
    (tmp_path / "t.csv").write_text(
        "instruction,goal\nTake box 3 to the dock.,(and (box_at box3 dock) (scanned box1))\n"
    )
    (episode,) = evaluate(tmp_path, str(tmp_path / "t.csv"), DOMAIN)
    assert (episode["false_success"], episode["goal_condition_success"]) == (True, 0.5)


def test_a_model_method_runs_and_replays(tmp_path):
    plan = "(move forklift aisle packing)\n(pick forklift box3 packing)\n"
    plan += "(move forklift packing dock)\n(drop forklift box3 dock)"
    with ScriptedServer(plan) as server:
        flags = "--methods=Direct", "--provider=ollama", f"--host={server.url}"
        (episode,) = evaluate(tmp_path, [DELIVER], DOMAIN, *flags)
    assert episode["task_success"]
    assert "(box_at box3 dock)" not in server.requests[0].prompt
    assert main(["eval", "replay", str(tmp_path / "out")]) == 0


def test_random_failures_differ_between_repeats(tmp_path):
    evaluate(tmp_path, [DELIVER], DOMAIN, "--failure-rate=0.4", "--repeats=4")
    assert len({row["replans"] for row in read_table(tmp_path / "out" / "episodes.csv")}) > 1


def test_references_are_recorded_and_verified(tmp_path):
    out = str(tmp_path / "references.jsonl")
    assert main(["record", DOMAIN, "--tasks", TASKS, "--ref-source=verified", "--out", out]) == 0
    assert main(["verify", DOMAIN, "--tasks", out]) == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"goal": "(box_att box3 dock)"}, "Did you mean 'box_at'"),
        ({"setup": "(or (scanned box1) (scanned box2))"}, "a set-up lists facts"),
        ({"reference": "fly forklift"}, "is not an action of the domain"),
        ({"failure": "Grab"}, "'Grab' is none"),
    ],
)
def test_a_slip_in_a_row_is_named_before_the_run(tmp_path, capsys, change, message):
    assert evaluate(tmp_path, [DELIVER | {"id": "b"}, DELIVER | change], DOMAIN, status=2) == []
    said = capsys.readouterr().err
    assert "tasks.jsonl, line 2" in said
    assert message in said
