"""Runs over real HTTP: streams, cancels, commands, questions, comparison and traces."""

import contextlib
import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest

from pyplanner.core.result import Phase, Progress, TaskResult
from pyplanner.errors import Outcome
from pyplanner.trace import parse_trace
from pyplanner_app.web.local_backend import LocalBackend
from support.console import LONG_WAIT, serve
from support.model_server import Hang, ScriptedServer
from support.robots import eventually


def test_a_stream_is_numbered_and_has_one_terminal_event(console):
    events = console.events(task="make coffee")
    assert [event["seq"] for event in events] == list(range(len(events)))
    assert len({event["run_id"] for event in events}) == 1
    assert [event["terminal"] for event in events] == [False] * (len(events) - 1) + [True]
    run, result = events[-1]["run"], events[-1]["result"]
    assert (result["outcome"], result["backend"]) == ("success", "embedded")
    assert "filled with coffee" in run["goal"]
    assert run["reward"] == len(run["steps"])
    assert "Mug in hand." in [step["observation"] for step in run["steps"]]
    statuses = [[step["status"] for step in e["run"]["steps"]] for e in events if e["run"]]
    running = [each.index("running") for each in statuses if "running" in each]
    assert running == list(range(len(run["steps"])))


def test_a_run_holds_the_robot_until_it_is_canceled(console):
    with console.running(command=LONG_WAIT) as (run_id, events):
        assert console.read("/api/simulator/status")["busy"]
        assert console.post("/api/runs", json={"task": "make coffee"}).status_code == 409
        assert console.post("/api/simulator/scene", json={"scene": "bedroom"}).status_code == 409
        assert console.get("/api/simulator/camera").content.startswith(b"\xff\xd8")
        assert next(events)["type"] == "heartbeat"
        assert console.post(f"/api/runs/{run_id}/cancel").status_code == 202
        (last,) = (event for event in events if event["terminal"])
    assert last["result"]["outcome"] == "canceled"
    assert console.run("make coffee")["success"]


def test_hanging_up_cancels_the_run_and_its_model_call():
    with ScriptedServer(Hang()) as model, serve(host=model.url) as console:
        with console.running("planning", task="make coffee", method="Direct") as (run_id, _):
            assert model.asked.wait(60)
        assert model.hung_up.wait(30)
        assert eventually(lambda: console.read(f"/api/runs/{run_id}")["verdict"])
        assert console.run("make coffee")["success"]


def test_hanging_up_on_a_route_that_does_not_stream_cancels_too(console):
    with contextlib.closing(HTTPConnection("127.0.0.1", console.base_url.port)) as connection:
        body, headers = json.dumps({"command": LONG_WAIT}), {"content-type": "application/json"}
        connection.request("POST", "/api/agent/step", body, headers)
        assert eventually(lambda: console.read("/api/simulator/status")["busy"])
    assert eventually(lambda: console.read("/api/runs")["runs"])
    assert console.read("/api/runs")["runs"][0]["outcome"] == "canceled"


@pytest.mark.parametrize("arrow", ["->", "→"])
def test_direct_commands_resolve_names(console, arrow):
    commands = f"navigate MUG; Grab mug\nPlace mug {arrow} coffee machine; rotate_left degrees=30"
    result = console.run(command=commands)
    assert result["outcome"] == "unverified"
    assert result["steps"][-1]["arguments"] == {"degrees": 30}
    (mug,) = (o for o in result["world"]["objects"] if o["objectType"] == "Mug")
    assert mug["parentReceptacles"][0].startswith("CoffeeMachine|")


def test_a_direct_command_passes_the_checks(console):
    assert "no 'unicorn'" in console.run(command="Grab unicorn")["message"]
    unsafe = console.run(command="Grab fork; Place fork -> microwave; TurnOn microwave")
    assert (unsafe["outcome"], unsafe["steps"]) == ("refused", [])


def test_a_question_is_answered_by_its_run_id(console):
    asked = console.run("pick up the bottle", options={"ask": True})
    assert asked["outcome"] == "needs_clarification"
    (wine,) = (choice for choice in asked["choices"] if "wine" in choice)
    result = console.run(reply_to=asked["task_id"], answer=wine)
    assert (result["outcome"], result["steps"][-1]["object"]) == ("success", "WineBottle")
    assert console.read("/api/runs")["runs"][-1]["task"] == wine


def test_a_task_of_a_planner_that_falls_silent_ends_once(monkeypatch):
    class Followed(LocalBackend):
        def follow(self, listener):
            self.tell = listener

    backend = Followed({})
    with serve(backend) as console:
        backend.tell(Progress("theirs", "make coffee", phase=Phase.PLANNING), None, None)
        monkeypatch.setattr("pyplanner_app.web.console.SILENCE_S", 600)
        assert console.read("/api/simulator/status")["busy"]
        monkeypatch.setattr("pyplanner_app.web.console.SILENCE_S", 0)
        assert not console.read("/api/simulator/status")["busy"]
        backend.tell(Progress("theirs"), TaskResult("theirs", Outcome.SUCCESS), None)
        assert console.read("/api/runs/theirs")["verdict"]["error_code"] == "NO_PLANNER"


def test_the_step_route_takes_one_step_at_a_time_and_the_checker_has_the_last_word(console):
    def step(**body):
        return console.post("/api/agent/step", json=body).json()

    first = step(task="pick up the apple")
    assert ([s["action"] for s in first["steps"]], first["success"]) == (["Navigate"], False)
    assert [s["action"] for s in first["remaining"]] == ["Grab"]
    assert step(action="Grab", object="apple")["steps"][0]["success"]
    assert step(instruction="pick up the apple")["outcome"] == "success"


def test_the_step_route_takes_one_turn_of_visual_and_does_not_believe_it():
    script = ({"action": "Navigate", "object": "Mug"}, {"action": "Finish"})
    with ScriptedServer(*script) as model, serve(host=model.url) as console:
        body = {"task": "make coffee", "method": "visual"}
        first, second = (console.post("/api/agent/step", json=body).json() for _ in script)
    assert (first["steps"][0]["object"], first["metrics"]["llm_calls"]) == ("Mug", 1)
    assert (second["outcome"], second["error_code"]) == ("failed", "GOAL_NOT_MET")


def test_queued_tasks_take_turns_and_can_be_taken_off(console):
    def status():
        return console.read("/api/simulator/status")

    with console.running(command=LONG_WAIT) as (first, _), ThreadPoolExecutor() as pool:
        later = []
        for task in ("open the fridge", "make coffee", "close the fridge"):
            later.append(pool.submit(console.run, task, queue=True))
            assert eventually(lambda: len(status()["waiting"]) == len(later))
        assert status()["run"]["id"] == first
        assert status()["waiting"][1]["task"] == "make coffee"
        console.post(f"/api/runs/{status()['waiting'][1]['id']}/cancel").raise_for_status()
        assert (later[1].result()["outcome"], later[1].result()["steps"]) == ("canceled", [])
        console.post(f"/api/runs/{first}/cancel")
        actions = [future.result()["steps"][-1]["action"] for future in later[::2]]
    assert actions == ["Open", "Close"]


def test_a_pause_holds_back_the_next_step(console):
    with console.running(command="Wait seconds=1; Navigate apple") as (run_id, events):
        assert console.post("/api/simulator/pause", json={"paused": True}).json()["paused"]
        before = console.read("/api/simulator/map")["robot"]
        assert [next(e for e in events if e["type"] == "heartbeat") for _ in range(3)]
        assert console.read("/api/simulator/map")["robot"] == before
        assert console.read(f"/api/runs/{run_id}")["elapsed_s"] > 2
        console.post("/api/simulator/pause", json={"paused": False})
        assert [step["success"] for step in list(events)[-1]["result"]["steps"]] == [True, True]


@pytest.mark.parametrize("word", ["this", "This one", "it", "that drawer"])
def test_this_in_a_command_means_the_target(idle_console, word):
    objects = idle_console.read("/api/simulator/map")["objects"]
    *_, drawer = (obj["id"] for obj in objects if obj["type"] == "Drawer")
    for command, field in (
        (f"Open {word}", "object_id"),
        (f"Grab fork; Place it -> {word}", "target_id"),
    ):
        result = idle_console.run(command=command, target_object_id=drawer, plan_only=True)
        assert drawer in [step.get(field) for step in result["steps"]], result["message"]
    refused = idle_console.post("/api/runs", json={"command": f"Open {word}"})
    assert (refused.status_code, "needs a target" in refused.text) == (400, True)


def test_a_trace_is_exported_and_replayed_without_moving_the_robot(console):
    last = console.events(task="put the apple in the fridge")[-1]
    trace = console.get(f"/api/runs/{last['run_id']}/trace").text
    assert parse_trace(trace).result.success
    console.post("/api/simulator/scene", json={"scene": "bedroom"})
    before = console.read("/api/simulator/status")
    saved_on_windows = b"\xef\xbb\xbf" + trace.replace("\n", "\r\n").encode()
    for content in (trace, saved_on_windows, gzip.compress(trace.encode())):
        replay = console.post("/api/replay", content=content).json()
        frames = replay["frames"]
        assert frames[-1]["run"]["steps"] == last["run"]["steps"]
        assert frames[-1]["run"]["verdict"]["evidence"] == last["run"]["verdict"]["evidence"]
        assert frames[0]["walked"] < frames[-1]["walked"] == len(replay["path"])
        assert replay["floor"]
    assert console.read("/api/simulator/status") == before

    lines = trace.splitlines(keepends=True)
    assert not console.post("/api/replay", content="".join(lines[:-1])).json()["complete"]
    for damaged, why in (
        ("", "not a trace"),
        (lines[0], "nothing to replay"),
        ("".join([*lines[:3], "{oops\n", *lines[3:]]), "line 4"),
        (trace.replace('"version": 1', '"version": 99', 1), "Upgrade"),
        (trace.replace('"latency_s": ', '"latency_s": NaN, "was": '), "not finite"),
    ):
        response = console.post("/api/replay", content=damaged)
        assert (response.status_code, why in response.json()["message"]) == (400, True)


@pytest.mark.parametrize(
    ("body", "status", "why"),
    [
        ({}, 400, "empty"),
        ({"task": "x" * 2001}, 422, "at most 2000"),
        ({"task": 5}, 422, "task"),
        (
            {"tusk": "make coffee"},
            422,
            "tusk: Extra inputs are not permitted. Did you mean 'task'?",
        ),
        ({"task": "make coffee", "timeout_s": -1}, 422, "timeout_s"),
        ({"command": " ; "}, 400, "empty"),
        ({"command": "Place a -> b -> c"}, 400, "not a command"),
        ({"command": "Wait; Wait"}, 400, "one step"),
        ({"task": "make coffee", "method": "Telepathy"}, 400, "Unknown method"),
        ({"task": "make coffee", "provider": "nobody"}, 400, "provider must be one of"),
        ({"task": "make coffee", "scene": "../attic"}, 400, "no scene"),
        ({"task": "make coffee", "options": {"trace_dir": "traces"}}, 400, "cannot be an option"),
        ({"reply_to": "nobody", "answer": "yes"}, 400, "has asked a question"),
        ({"task": "\ud83d", "method": "\ud83d"}, 422, "task"),
    ],
)
def test_a_bad_request_is_told_why(idle_console, body, status, why):
    headers = {"content-type": "application/json"}
    response = idle_console.post("/api/agent/step", content=json.dumps(body), headers=headers)
    assert response.status_code == status
    assert why in response.json()["message"]
