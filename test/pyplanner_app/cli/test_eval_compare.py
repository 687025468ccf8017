"""Grids, repeats, money, concurrency, replay and a user's own method, through the command."""

import importlib
import json
import shutil
import threading
import time
from pathlib import Path

import pytest

from pyplanner import library
from pyplanner_app.cli.main import main
from support.evaluation import (
    APPLE_IN_FRIDGE,
    evaluate,
    need_ray,
    read_lines,
    read_table,
    write_tasks,
)
from support.model_environment import no_stored_keys  # noqa: F401
from support.model_server import Answer, Fault, Hang, ScriptedServer

EXAMPLE = Path(__file__).parents[3] / "examples" / "own_method.py"
GOOD = json.dumps({"steps": ["Grab Apple", "Place Apple in Fridge"]})
WRONG = json.dumps({"steps": ["Grab Apple", "Place Apple in Sink"]})
PRICES = "big: {input: 1000000, output: 2000000}\nsmall: {input: 0, output: 0}\ncurrency: EUR\n"
CALL_COST = 11 + 2 * 7


def rows(count):
    return [APPLE_IN_FRIDGE | {"id": f"row{n}"} for n in range(count)]


def direct(server, *more):
    return "--methods=Direct", "--provider=ollama", f"--host={server.url}", "--max-replans=0", *more


def by_model(request):
    return GOOD if request.body["model"] == "big" else WRONG


@pytest.fixture(autouse=True)
def registry_as_it_was():
    before = dict(library.registry())
    yield
    for name in library.registry().keys() - before.keys():
        del library.registry()[name]


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grid")
    (folder / "prices.yaml").write_text(PRICES)
    with ScriptedServer(by_model) as server:
        flags = "--models", "big", "small", "--repeats=2", f"--prices={folder / 'prices.yaml'}"
        evaluate(folder, rows(6), *direct(server, *flags, "--temperature=0.5"))
    assert {request.body["options"]["seed"] for request in server.requests} == {0, 1}
    return folder / "out"


def test_a_grid_is_paired_by_row_and_repeats_add_no_certainty(grid):
    (pair,) = read_table(grid / "paired.csv")
    assert (pair["first"], pair["second"]) == ("Direct:model=big", "Direct:model=small")
    assert (pair["rows"], pair["mean"], pair["p_holm"]) == ("6", "1.0", str(2 / 2**6))
    assert json.loads(pair["first_better"]) == [row["id"] for row in rows(6)]
    big = read_table(grid / "summary.csv")[0]
    assert (big["episodes"], float(big["task_success_low"])) == ("12", pytest.approx(0.6097, 1e-3))
    assert float(big["cost"]) == CALL_COST


def test_tables_and_plots_are_exported(grid):
    assert "| Direct | 100.0% (12/12) | 0.0% (0/12) |" in (grid / "tables.md").read_text()
    assert r"Direct & 100.0\% (12/12) & 0.0\% (0/12) \\" in (grid / "tables.tex").read_text()
    assert "Cost of an episode, EUR" in (grid / "success_vs_cost.svg").read_text()
    assert (grid / "success_vs_time.pdf").read_bytes().startswith(b"%PDF")


def test_a_miss_opens_to_its_prompt_reply_plan_repairs_and_steps(grid):
    page = (grid / "report.html").read_text()
    assert page.count('class="miss"') == 12
    for part in ("Task: Put the apple", WRONG, "First plan", "Repairs", "Navigate Apple"):
        assert part in page


def test_the_record_names_version_models_and_hashes(grid):
    record = json.loads((grid / "run.json").read_text())
    assert record["served_models"] == {"big": ["big"], "small": ["small"]}
    assert record["hashes"].keys() == {"prompts", "reader's prompt", "tasks", "scenes"}
    assert record["product_version"]
    assert (record["methods"], record["repeats"]) == (["Direct:model=big", "Direct:model=small"], 2)


def test_a_copy_of_a_run_replays_to_the_same_figures_with_no_server(grid, tmp_path):
    copy = Path(shutil.copytree(grid, tmp_path / "copy"))
    assert main(["eval", "replay", str(copy), "--jobs=1"]) == 0
    for table in ("summary.csv", "episodes.csv", "paired.csv"):
        assert read_table(copy / "replay" / table) == read_table(grid / table)


def test_a_replay_has_the_same_tables_in_whatever_order_the_episodes_finished(tmp_path):
    cut_off = Answer('{"steps": ["Grab', "length")
    with ScriptedServer(cut_off, cut_off, GOOD) as server:
        flags = direct(server, "--provider=openai", "--models")
        evaluate(tmp_path, rows(2), *flags, "small")
        episodes = evaluate(tmp_path, rows(2), *flags, "big", "small")
    assert [one["task_success"] for one in episodes] == [False, False, True, True]
    assert main(["eval", "replay", str(tmp_path / "out")]) == 0
    for table in ("summary.csv", "episodes.csv", "paired.csv"):
        assert read_table(tmp_path / "out/replay" / table) == read_table(tmp_path / "out" / table)


def test_a_missing_model_of_a_grid_names_its_flag(tmp_path, capsys):
    with ScriptedServer(Fault(404, "model 'big' not found")) as server:
        evaluate(tmp_path, rows(1), *direct(server, "--models=big"), status=1)
    assert "A name in --models" in capsys.readouterr().err


def test_each_replay_runs_afresh_and_never_over_a_run(grid, tmp_path, capsys):
    copy = Path(shutil.copytree(grid, tmp_path / "copy"))
    assert main(["eval", "replay", str(grid), f"--out={copy}"]) == 2
    log = copy / "episodes.jsonl"
    log.write_text(log.read_text().partition("\n")[0] + "\n")
    assert main(["eval", "replay", str(copy)]) == 0
    log.write_text(log.read_text().replace("Place Apple in Fridge", "Place Apple in Sink"))
    assert main(["eval", "replay", str(copy)]) == 1
    assert "1 episodes differ" in capsys.readouterr().err


def test_a_share_that_never_varied_still_has_an_interval(grid):
    assert "| 100.0% (61.0% to 100.0%) " in (grid / "tables.md").read_text()


def test_a_replay_with_other_prompts_is_refused(grid, tmp_path, capsys):
    (tmp_path / "prompts.yaml").write_text("direct: Plan it.\n")
    flags = f"--out={tmp_path / 'again'}", f"--prompt-file={tmp_path / 'prompts.yaml'}"
    assert main(["eval", "replay", str(grid), *flags]) == 2
    assert "asks the model something else" in capsys.readouterr().err


def test_two_runs_are_paired_and_their_settings_compared(tmp_path, capsys):
    with ScriptedServer(by_model) as server:
        for model, count in (("big", 3), ("small", 2)):
            (tmp_path / model).mkdir()
            evaluate(tmp_path / model, rows(count), *direct(server, f"--model={model}"))
    capsys.readouterr()
    assert main(["eval", "compare", str(tmp_path / "big/out"), str(tmp_path / "small/out")]) == 0
    said = capsys.readouterr().out
    assert "model is 'big' in A and 'small' in B." in said
    assert "served_models is 'big' in A and 'small' in B." in said
    assert "A: Direct beats B: Direct on: row0, row1\n" in said
    assert "are left out: 1." in said


@pytest.mark.parametrize("jobs", [1, 4])
def test_a_budget_stops_the_run_and_a_larger_one_resumes_it(tmp_path, capsys, jobs):
    (tmp_path / "prices.yaml").write_text(PRICES)
    with ScriptedServer(GOOD) as server:
        flags = direct(server, "--model=big", "--prices=prices.yaml", f"--jobs={jobs}")
        assert len(evaluate(tmp_path, rows(5), *flags, f"--budget={2 * CALL_COST}", status=1)) == 2
        assert "Stopped at the budget: 50 of 50 EUR" in capsys.readouterr().out
        assert len(evaluate(tmp_path, rows(5), *flags, "--budget=1000")) == 5
    assert len(server.requests) == 5


def test_an_estimate_calls_no_model_and_a_missing_price_is_found_first(tmp_path, capsys):
    (tmp_path / "prices.yaml").write_text(PRICES)
    with ScriptedServer(GOOD) as server:
        flags = direct(server, "--prices=prices.yaml")
        assert evaluate(tmp_path, rows(4), *flags, "--model=big", "--estimate") == []
        assert "4 episodes: about 4 model calls" in capsys.readouterr().out
        assert evaluate(tmp_path, rows(4), *flags, "--model=bigg", status=2) == []
        assert "Did you mean 'big'" in capsys.readouterr().err
    assert server.requests == []


def test_sixteen_calls_are_under_way_at_once(tmp_path):
    together = threading.Barrier(16, timeout=30)

    def answer(_):
        together.wait()
        return GOOD

    with ScriptedServer(answer) as server:
        episodes = evaluate(tmp_path, rows(16), *direct(server, "--jobs=16"))
    assert [one["task_success"] for one in episodes] == [True] * 16


def test_no_more_calls_than_jobs_are_under_way(tmp_path):
    under_way, most = [], []

    def answer(request):
        under_way.append(request)
        time.sleep(0.3)
        most.append(len(under_way))
        under_way.pop()
        return GOOD

    with ScriptedServer(answer) as server:
        evaluate(tmp_path, rows(6), *direct(server, "--jobs=2"))
    assert max(most) == 2


@pytest.mark.parametrize("fault", [Answer(""), Hang(), Fault(400)], ids=repr)
def test_an_episode_lost_to_the_server_counts_in_no_figure(tmp_path, fault):
    with ScriptedServer(GOOD, fault, GOOD) as server:
        importlib.import_module("ollama")  # It would otherwise load within the time limit.
        flags = direct(server, "--model-retries=0", "--model-timeout-s=3")
        episodes = evaluate(tmp_path, rows(3), *flags)
        assert [one["task_success"] for one in episodes] == [True, None, True]
        whole = read_table(tmp_path / "out" / "summary.csv")[0]
        assert (whole["task_success"], whole["labelled"], whole["lost"]) == ("1.0", "2", "1")
        assert all(e["task_success"] for e in evaluate(tmp_path, rows(3), *flags, "--retry-errors"))


@pytest.mark.parametrize("spread", ["--jobs=2", "--ray=local"])
def test_the_example_method_takes_part_in_workers_and_replays(tmp_path, monkeypatch, spread):
    if "ray" in spread:
        need_ray(tmp_path, monkeypatch)
    with ScriptedServer(GOOD) as server:
        episodes = evaluate(tmp_path, rows(2), *direct(server, "--methods", EXAMPLE, spread)[1:])
    assert [(one["method"], one["task_success"]) for one in episodes] == [("Terse", True)] * 2
    del library.registry()["Terse"]
    assert main(["eval", "replay", str(tmp_path / "out")]) == 2
    assert main(["eval", "replay", str(tmp_path / "out"), "--methods", str(EXAMPLE)]) == 0


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("import pyplanner\nnonsense\n", "own.py, line 2 cannot be loaded: NameError"),
        ("import pyplanner\n", "defines no subclass"),
        ("import pyplanner\nclass CoT(pyplanner.BasePlanner): pass\n", "'CoT' is taken"),
    ],
)
def test_a_faulty_method_file_is_refused_before_the_run(tmp_path, capsys, source, message):
    (tmp_path / "own.py").write_text(source)
    assert evaluate(tmp_path, rows(1), "--methods=own.py", status=2) == []
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("method", ["Direct", "Direct:repair=false"])
def test_the_readers_objection_is_not_put_down_to_the_method(tmp_path, method):
    row = APPLE_IN_FRIDGE | {"instruction": "Put the pillow on the counter."}
    (tmp_path / "offline").mkdir()
    with ScriptedServer('{"steps": ["Navigate Apple", "Grab Apple"]}') as server:
        flags = f"--methods={method}", *direct(server)[1:]
        (stopped,) = evaluate(tmp_path, [row], *flags)
        (planned,) = evaluate(tmp_path / "offline", [row], *flags, "--offline")
    assert stopped["cause"].endswith("before the method was asked")
    assert (planned["outcome"], len(planned["steps"]), len(server.requests)) == ("planned", 2, 1)
    assert planned["scores"]["executability"] == 1


def test_partial_success_and_a_detour_are_measured(tmp_path):
    held = {"predicate": "held", "object": "Mug"}
    half = APPLE_IN_FRIDGE | {"id": "half", "goal": [*APPLE_IN_FRIDGE["goal"], held]}
    short = APPLE_IN_FRIDGE | {"reference": "Grab Apple, Place Apple -> Fridge"}
    partly, longer = evaluate(tmp_path, [half, short])
    assert (partly["goal_condition_success"], partly["path_weighted_success"]) == (0.5, None)
    assert longer["path_weighted_success"] == pytest.approx(2 / len(longer["steps"]), abs=1e-6)


def test_the_earlier_librarys_file_and_flags(tmp_path):
    sample = {
        "task_id": "K1",
        "task_desc": "Put the apple in the fridge",
        "room": "kitchen",
        "obs": "Kitchen.",
        "visible_objects": ["apple", "fridge"],
        "reference_steps": [{"action": "Grab", "object": "apple", "target": "", "reason": "Get"}],
        "fail_injection": {"at_step": 1, "failure_reason": "It is stuck"},
        "_meta": {"task_success": True},
        "goal_verdict": {"success": False},
    }
    document = {"version": "1.0", "total_samples": 1, "recorded_at": "x", "samples": [sample]}
    (tmp_path / "set.json").write_text(json.dumps(document, indent=2))
    flags = [
        "--dataset=set.json",
        "--max-replan=1",
        "--react-max-steps=20",
        "--refine-iterations=1",
    ]
    assert main(["eval", *flags, "--out=results.csv"]) == 0
    assert [row["id"] for row in read_table(tmp_path / "results.csv")] == ["K1"]
    (episode,) = read_lines(tmp_path / "results" / "episodes.jsonl")
    assert [step.get("message") for step in episode["steps"]].index("It is stuck") == 1
    assert main(["verify", "--dataset=set.json", "--out=verified.json"]) == 1
    assert main(["eval", "--dataset=verified.json", "--offline", "--out=again"]) == 0


def test_react_max_steps_reaches_the_method(tmp_path):
    turns = [{"thought": "Go.", "step": f"Navigate {name}"} for name in ("Apple", "Sink", "Mug")]
    with ScriptedServer(*turns) as server:
        flags = *direct(server)[1:], "--methods=ReAct", "--react-max-steps=2", "--offline"
        (episode,) = evaluate(tmp_path, rows(1), *flags)
    assert (episode["method"], episode["metrics"]["llm_calls"]) == ("ReAct", 2)
    with ScriptedServer(*turns) as server:
        flags = "--ref-source=llm", "--method=ReAct", "--react-max-steps=2", *direct(server)[1:]
        assert main(["record", "--dataset=tasks.jsonl", "--out=recorded.jsonl", *flags]) == 0
    assert len(read_lines(tmp_path / "recorded.jsonl")[0]["reference"]) == 2


def test_a_grid_is_not_said_to_have_used_the_default_model(grid, tmp_path, capsys):
    evaluate(tmp_path, rows(1))
    assert main(["eval", "compare", str(grid), str(tmp_path / "out")]) == 0
    said = capsys.readouterr().out
    assert "repeats is 2 in A and 1 in B." in said
    assert "llama3.2" not in said


def test_a_file_too_short_to_tell_is_read_as_its_encoding_says(tmp_path):
    tasks = write_tasks(tmp_path / "t.csv")
    Path(tasks).write_bytes("instruction\nяблоко\n".encode("cp1251"))
    assert evaluate(tmp_path, tasks, "--encoding=cp1251")[0]["instruction"] == "яблоко"
    evaluate(tmp_path, tasks, "--encoding=klingon", status=2)
