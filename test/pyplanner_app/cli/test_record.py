import pytest

from pyplanner_app.cli.main import main
from pyplanner_app.evaluation.tasks import load_cases
from support.evaluation import APPLE_IN_FRIDGE, evaluate, read_lines, write_tasks
from support.model_server import ScriptedServer


def record(folder, row, *flags, name="out.jsonl"):
    tasks = write_tasks(folder / "t.jsonl", row)
    return main(["record", "--tasks", tasks, "--out", str(folder / name), *flags])


def test_only_steps_that_succeeded_are_kept_with_what_was_seen(tmp_path):
    steps = "Navigate Fridge, Grab Unicorn, Open Apple, Open Fridge"
    assert record(tmp_path, APPLE_IN_FRIDGE | {"reference": steps}) == 0
    (row,) = read_lines(tmp_path / "out.jsonl")
    walk, opening = row["reference"]
    assert (walk["action"], opening["action"]) == ("Navigate", "Open")
    assert "Fridge (closed)" in walk["observation"]
    assert "Fridge (open)" in opening["observation"]
    assert set(opening["visible_objects"]) > {"Fridge"}
    assert len(row["recorded"]["dropped"]) == 2


@pytest.mark.parametrize("name", ["out.jsonl.gz", "out.json", "out.yaml"])
def test_the_three_stages_follow_on(tmp_path, name):
    assert record(tmp_path, APPLE_IN_FRIDGE, "--ref-source=verified", name=name) == 0
    assert main(["verify", "--tasks", str(tmp_path / name)]) == 0
    assert evaluate(tmp_path, str(tmp_path / name))[0]["task_success"]


def test_a_models_plan_is_recorded_as_it_ran(tmp_path):
    answer = {"reasoning": "", "steps": ["Grab Apple", "Place Apple in Fridge"]}
    with ScriptedServer(answer) as server:
        assert record(tmp_path, APPLE_IN_FRIDGE, "--ref-source=llm", f"--host={server.url}") == 0
    (row,) = load_cases(tmp_path / "out.jsonl")
    assert [step.action for step in row.reference if step.action != "Navigate"][:3] == [
        "Grab",
        "Open",
        "Place",
    ]


@pytest.mark.parametrize(
    ("reference", "name", "message"),
    [
        ("Wait", "t.jsonl", "is also the input"),
        ("Wait", "out.csv", "must be a file whose name ends in"),
        ("", "out.jsonl", "No row has a reference"),
    ],
)
def test_bad_usage_loses_nothing(tmp_path, capsys, reference, name, message):
    row = APPLE_IN_FRIDGE | {"reference": reference}
    assert record(tmp_path, row, name=name) == 2
    assert message in capsys.readouterr().err
    assert read_lines(tmp_path / "t.jsonl") == [row]
