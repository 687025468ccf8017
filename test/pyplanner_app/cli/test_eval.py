import pytest

from support.evaluation import APPLE_IN_FRIDGE, evaluate, write_tasks
from support.model_server import Fault, ScriptedServer, closed_url

GOOD_PLAN = {"steps": ["Grab Apple", "Place Apple in Fridge"]}


def ollama(url):
    return "--provider=ollama", f"--host={url}", "--model=m", "--model-retries=0"


def misses(episodes):
    return {one["id"]: one["cause"] for one in episodes if not one["task_success"]}


@pytest.mark.parametrize(("tasks", "count"), [("benchmark", 38), ("browser", 17)])
def test_every_shipped_task_is_done_in_the_built_in_rooms(tmp_path, tasks, count):
    episodes = evaluate(tmp_path, tasks)
    assert (len(episodes), misses(episodes)) == (count, {})
    assert [one["id"] for one in episodes if one["met_at_start"]] == []
    claims = {one["id"]: one["outcome"] == "approximate_success" for one in episodes}
    assert claims == {one["id"]: one["approximate"] for one in episodes}
    recovered = [one["scores"]["replan_success"] for one in episodes if one["injected_failures"]]
    assert recovered == [True] * (10 if tasks == "benchmark" else 0)


def test_in_the_floor_plans_each_miss_is_a_thing_that_is_not_there(tmp_path, scene_dir):
    episodes = evaluate(tmp_path, "benchmark", f"--scene-dir={scene_dir}")
    assert {one["id"]: one["unmet"] for one in episodes if not one["task_success"]} == {
        "serve-coffee": ["FloorPlan1 lacks DiningTable."],
        "clock-on-nightstand": ["FloorPlan301 lacks SideTable."],
        "clothes-from-dresser": ["FloorPlan302 lacks Cloth."],
        "soap-in-cabinet": ["FloorPlan401 lacks Cabinet."],
    }
    assert not any(one["met_at_start"] for one in episodes)
    assert not any(one["false_success"] for one in episodes)


def test_alfreds_rows_run_under_its_rules(tmp_path, capsys, shared_data, scene_dir):
    dev = str(shared_data / "alfred" / "dev.jsonl.gz")
    flags = f"--scene-dir={scene_dir}", "--max-samples=40", "--true-goal", "--failure-rate=0.2"
    episodes = evaluate(tmp_path, dev, *flags)
    assert (len(episodes), misses(episodes)) == (40, {})
    assert "its own rules: --placement free --safety warn" in capsys.readouterr().out


def test_a_forbidden_placement_is_a_checked_cause(tmp_path):
    row = {"instruction": "Put a fork in the toaster", "task_type": "pick_and_place_simple"}
    row |= {"object": "Fork", "receptacle": "Toaster"}
    (episode,) = evaluate(tmp_path, [row], "--placement=strict")
    assert episode["cause"] == "AI2-THOR forbids the label's placement"


def test_the_label_decides_and_not_the_claim(tmp_path):
    rows = [
        APPLE_IN_FRIDGE,
        APPLE_IN_FRIDGE | {"id": "wrong", "instruction": "Put the tomato in the sink."},
        APPLE_IN_FRIDGE | {"id": "nowhere", "scene": "Attic"},
        {"id": "bare", "instruction": "Make coffee.", "scene": "kitchen"},
    ]
    episodes = evaluate(tmp_path, rows)
    assert [(one["outcome"], one["task_success"], one["false_success"]) for one in episodes] == [
        ("success", True, False),
        ("success", False, True),
        ("error", False, False),
        ("success", None, False),
    ]
    assert {"goal", "evidence", "metrics", "backend", "steps", "world"} <= episodes[0].keys()


def test_the_label_changes_nothing_that_a_model_sees(tmp_path):
    other = {"id": "other", "goal": [{"predicate": "held", "object": "Mug"}], "reference": "Wait"}
    with ScriptedServer(GOOD_PLAN) as server:
        rows = [APPLE_IN_FRIDGE, APPLE_IN_FRIDGE | other]
        episodes = evaluate(tmp_path, rows, "--methods=Direct", *ollama(server.url))
    first, second = (request.body for request in server.requests if "messages" in request.body)
    assert first == second
    assert [one["task_success"] for one in episodes] == [True, False]


def test_raw_and_repaired_share_a_call_and_its_cost(tmp_path):
    methods = "--methods", "Direct:repair=false", "Direct:repair=true", "--max-revisions=0"
    with ScriptedServer(GOOD_PLAN) as server:
        cache = f"--cache-dir={tmp_path / 'cache'}"
        raw, mended = evaluate(tmp_path, [APPLE_IN_FRIDGE], *methods, *ollama(server.url), cache)
    assert sum("messages" in request.body for request in server.requests) == 1
    assert (raw["cause"], mended["task_success"]) == ("The plan failed its check", True)
    assert raw["metrics"]["total_tokens"] == mended["metrics"]["total_tokens"] == 18
    assert raw["scores"]["precondition"] == mended["scores"]["precondition"] == 0


def test_a_server_that_is_away_stops_the_run_and_is_no_score(tmp_path, capsys):
    methods = "--methods", "Verified", "Direct"
    kept = evaluate(tmp_path, [APPLE_IN_FRIDGE], *methods, *ollama(closed_url()), status=1)
    assert [one["method"] for one in kept] == ["Verified"]
    assert "the same command resumes" in capsys.readouterr().err
    with ScriptedServer(GOOD_PLAN) as server:
        episodes = evaluate(tmp_path, [APPLE_IN_FRIDGE], *methods, *ollama(server.url))
    assert [one["task_success"] for one in episodes] == [True, True]


def test_errors_run_again_only_on_request(tmp_path):
    def outcomes(answer, *flags):
        with ScriptedServer(answer) as server:
            words = "--methods=Direct", *ollama(server.url), *flags
            return [one["outcome"] for one in evaluate(tmp_path, [APPLE_IN_FRIDGE], *words)]

    assert outcomes(Fault(400)) == outcomes(GOOD_PLAN) == ["error"]
    assert outcomes(GOOD_PLAN, "--retry-errors") == ["success"]


def test_a_dry_run_calls_no_model_and_says_so(tmp_path, capsys):
    with ScriptedServer(GOOD_PLAN) as server:
        flags = "--methods=all", "--dry-run", *ollama(server.url)
        episodes = evaluate(tmp_path, [APPLE_IN_FRIDGE], *flags)
    assert server.requests == []
    assert [one["dry_run"] and one["task_success"] for one in episodes] == [True] * 8
    assert "Dry run" in capsys.readouterr().out


def test_offline_nothing_moves_and_a_failure_is_replanned(tmp_path):
    told = {"instruction": "Put the apple in the fridge.", "visible_objects": ["Apple", "Fridge"]}
    rows = [APPLE_IN_FRIDGE | {"failure": "Grab"}, told]
    staged, imagined = episodes = evaluate(tmp_path, rows, "--offline")
    for episode in episodes:
        assert (episode["outcome"], episode["task_success"]) == ("planned", None)
        assert episode["scores"]["quality"] > 0.8
        assert episode["scores"]["reward"] is None
    assert (staged["scores"]["replan_success"], imagined["scores"]["replan_success"]) == (
        True,
        None,
    )
    assert staged["scores"]["overlap"] > 0.5


def test_not_in_keeps_the_new_sentences(tmp_path):
    known = write_tasks(tmp_path / "known.jsonl", "put the apple in the fridge")
    rows = [APPLE_IN_FRIDGE, {"id": "new", "instruction": "Make coffee."}]
    assert [one["id"] for one in evaluate(tmp_path, rows, "--not-in", known)] == ["new"]


@pytest.mark.parametrize(
    ("row", "flags", "status", "message"),
    [
        ({"instruction": "Sit."}, ["--true-goal"], 2, "line 1: --true-goal needs a goal"),
        (APPLE_IN_FRIDGE, ["--true-goal", "--offline"], 2, "cannot go with --offline"),
        (APPLE_IN_FRIDGE, ["--max-samples=-1"], 2, "max_samples must be at least 0"),
        (APPLE_IN_FRIDGE | {"scene": "FloorPlan1"}, [], 1, "pyplanner data fetch"),
    ],
)
def test_a_run_that_could_measure_nothing_is_refused(tmp_path, capsys, row, flags, status, message):
    assert evaluate(tmp_path, [row], *flags, status=status) == []
    assert message in capsys.readouterr().err
