"""The comparison of methods, and the history that keeps it."""

import socket

import pytest

from pyplanner_app.evaluation.bench import Bench
from pyplanner_app.evaluation.episode import Job, run_episode
from pyplanner_app.evaluation.report.summary import mean_of
from pyplanner_app.evaluation.tasks import load_cases
from pyplanner_app.evaluation.variants import Variant
from pyplanner_app.web.history import History, PastRun
from support.console import serve
from support.model_server import ScriptedServer

WAIT = {"steps": ["Wait"]}
APPLE = {"steps": ["Navigate Apple", "Grab Apple"]}


def scores(console):
    rows = console.read("/api/runs")["methods"]
    return [(row["method"], row["successes"], row["count"]) for row in rows]


def test_no_method_is_credited_with_the_work_of_the_one_before():
    with ScriptedServer(WAIT) as model, serve(host=model.url) as console:
        console.run("make coffee")
        assert console.run("make coffee", method="Direct")["success"]
        assert scores(console) == [("Verified", 1, 1)]
        assert "earlier run" in console.read("/api/runs")["runs"][-1]["not_counted"]
        console.run("make coffee", method="Direct", scene="kitchen")
        console.post("/api/simulator/scene", json={})
        console.run("make coffee", method="Direct")
        assert scores(console) == [("Verified", 1, 1), ("Direct", 0, 2)]


def test_the_figures_are_those_of_the_evaluation(tmp_path):
    cases = [case for case in load_cases("browser") if case.id in ("wash-an-apple", "stove-on")]
    script = ("no plan today", "none at all", {"steps": ["TurnOn StoveBurner"]})
    with (
        ScriptedServer(*script) as model,
        Bench({"host": model.url, "scene_dir": str(tmp_path)}) as bench,
    ):
        episodes = [run_episode(bench, Job(Variant("Direct"), case)) for case in cases]
    with ScriptedServer(*script) as model, serve(host=model.url) as console:
        for case in cases:
            console.run(case.instruction, method="Direct", scene=case.room)
        (row,) = console.read("/api/runs")["methods"]
    success = mean_of(episodes, "task_success")
    assert (row["successes"], row["interval"]) == (success.total, [success.low, success.high])
    assert row["llm_calls"] == mean_of(episodes, "llm_calls").mean
    assert row["parse_rate"] == mean_of(episodes, "parse_ok").mean < 1
    assert row["tokens_per_step"] == (mean_of(episodes, "tokens_per_step").mean or None)


def test_runs_share_a_row_only_if_their_options_are_the_same():
    with ScriptedServer(APPLE) as model, serve(host=model.url) as console:
        for options in ({}, {"repair": False}, {"repair": True}, {"repair": "False"}):
            console.run("pick up the apple", method="Direct", scene="kitchen", options=options)
        console.run("pick up the apple", scene="kitchen")
        rows = console.read("/api/runs")["methods"]
    assert [(row["options"], row["count"], row["parse_rate"]) for row in rows] == [
        ({}, 2, 1),
        ({"repair": "false"}, 2, 1),
        ({}, 1, None),
    ]


def test_only_a_fair_try_at_a_sentence_counts(console):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        host = f"http://127.0.0.1:{closed.getsockname()[1]}"
        for body, why in (
            ({"task": "make coffee", "method": "Direct", "host": host}, "set-up"),
            ({"task": "make coffee", "method": "Telepathy"}, "set-up"),
            ({"task": "make coffee", "plan_only": True}, "only planned"),
            ({"command": "Navigate fridge"}, "direct command"),
        ):
            console.run(**body)
            assert why in console.read("/api/runs")["runs"][-1]["not_counted"]
    assert not scores(console)


def test_a_restart_keeps_the_comparison_and_other_settings_get_their_own_row(tmp_path):
    with serve(history_dir=tmp_path) as console:
        run_id = console.run("make coffee")["task_id"]
        before = [console.get(f"/api/runs{path}").text for path in ("", f"/{run_id}/trace")]
    with serve(history_dir=tmp_path, knowledge="seen") as console:
        assert [console.get(f"/api/runs{p}").text for p in ("", f"/{run_id}/trace")] == before
        assert console.read(f"/api/runs/{run_id}")["verdict"]["outcome"] == "success"
        console.run("make coffee")
        rows = console.read("/api/runs")["methods"]
        assert [row["options"] for row in rows] == [{}, {"knowledge": "seen"}]
        assert not console.delete("/api/runs").json()["runs"]
    assert not list(tmp_path.iterdir())


def test_a_typed_key_is_never_stored(tmp_path):
    with ScriptedServer(APPLE) as model, serve(history_dir=tmp_path) as console:
        typed = {"provider": "openai", "model": "m", "host": model.url, "api_key": "typed-key"}
        assert console.run("pick up the apple", method="Direct", **typed)["success"]
    assert ["typed-key" in path.read_text() for path in tmp_path.iterdir()] == [False, False]


def past(run_id, episode=None):
    return PastRun({"id": run_id, "verdict": {}}, episode)


@pytest.mark.parametrize("damage", ["{oops", "[]", '"version": 99'])
def test_a_damaged_or_newer_file_is_named_left_out_and_kept(tmp_path, caplog, damage):
    history = History(tmp_path)
    for run_id in "ab":
        history.add(past(run_id), "")
    first = min(tmp_path.glob("*.json"))
    newer = first.read_text().replace('"version": 1', damage)
    first.write_text(newer if "version" in damage else damage)
    assert History(tmp_path).runs() == [past("b")]
    assert first.name in caplog.text and first.exists()


def test_old_runs_make_room_unless_they_are_counted(tmp_path, monkeypatch):
    monkeypatch.setattr("pyplanner_app.web.history.MAX_UNCOUNTED", 2)
    history = History(tmp_path)
    for run in (past("counted", {"id": "row"}), past("a"), past("b"), past("c")):
        history.add(run, "")
    assert [kept.run["id"] for kept in History(tmp_path).runs()] == ["counted", "b", "c"]
