"""The web console and the Visual method, attached to real nodes."""

import base64
import re

import psutil
import pytest

from pyplanner.core.request import TaskRequest
from pyplanner.core.steps import Step
from pyplanner.errors import Outcome
from pyplanner.trace import parse_trace
from support.console import LONG_WAIT, Client, browser, open_page  # noqa: F401
from support.model_environment import no_stored_keys  # noqa: F401
from support.model_server import ScriptedServer
from support.ros import PYPLANNER, System, until, waiting

KEY = "the-planners-own-key"
STATUS = "/api/simulator/status"


def client_of(system, name):
    found = until(lambda: re.search(r"is at (\S+) \(attached to ROS\)", system.log(name)))
    return system.enter_context(Client(found[1]))


@pytest.fixture(scope="module")
def attached(tmp_path_factory):
    with ScriptedServer("") as model, System(tmp_path_factory.mktemp("console")) as system:
        flags = ("--namespace", system.namespace, "--host", model.url, "--api-key", KEY)
        small = ("--camera-width", "160", "--camera-height", "120", "--connect-timeout-s", "60")
        system.spawn("up", [*PYPLANNER, "up", *flags, *small, "--web", "--web-port", "0"])
        console = client_of(system, "up")
        until(lambda: console.read(STATUS)["ready"])
        yield system, console, model
        children = psutil.Process(system.processes["up"].pid).children()
        assert len(children) == 4
        system.processes["up"].kill()
        until(lambda: not any(map(is_alive, children)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_console_runs_tasks_and_shows_the_scene(attached):
    _, console, _ = attached
    console.post("/api/simulator/scene", json={"scene": "kitchen"}).raise_for_status()
    last = console.events(task="make coffee")[-1]
    assert (last["result"]["outcome"], last["run"]["source"]) == ("success", "console")
    assert "Mug in hand." in [step["observation"] for step in last["run"]["steps"]]

    def drawn():
        scene = console.read("/api/simulator/map")
        here = [scene["robot"]["x"], scene["robot"]["z"]]
        return here in scene["floor"] and scene["path"][-1:] == [here] != scene["path"]

    until(drawn)
    assert console.get("/api/simulator/camera").content.startswith(b"\xff\xd8")
    assert len(console.read("/api/agent/choices")["tasks"]) == 17
    audit = console.get("/api/agent/audit")
    assert (audit.json()["mode"], audit.json()["configuration"]["camera_width"]) == ("ros", 160)
    assert KEY not in audit.text
    assert console.post("/api/demo/ai2thor/run", json={"task": "make coffee"}).status_code == 503


def test_it_shows_exports_and_cancels_the_goals_of_other_nodes(attached):
    system, console, _ = attached
    result = system.run("open the fridge", scene="kitchen")
    path = f"/api/runs/{result.task_id}"
    run = until(lambda: (found := console.get(path).json()).get("verdict") and found)
    assert (run["task"], run["source"]) == ("open the fridge", "ros")
    replay = console.post("/api/replay", content=console.get(f"{path}/trace").content).json()
    assert replay["frames"][-1]["run"]["verdict"]["outcome"] == "success"

    running = system.send(waiting()).reach()
    until(lambda: console.read(STATUS)["run"]["id"] == running.task_id)
    assert console.run("make coffee")["error_code"] == "BUSY"
    console.post(f"/api/runs/{running.task_id}/cancel").raise_for_status()
    assert running.result().outcome is Outcome.CANCELED


def test_steps_and_plans_of_other_nodes_are_recorded_as_what_they_are(attached):
    system, console, _ = attached
    steps = (Step("Navigate", "Fridge"), Step("Open", "Fridge"))
    sent = [system.run(steps=steps), system.run("make coffee", plan_only=True)]

    def recorded():
        rows = {row["id"]: row for row in console.read("/api/runs")["runs"]}
        return all(one.task_id in rows for one in sent) and [rows[one.task_id] for one in sent]

    assert [(row["task"], row["method"], row["outcome"]) for row in until(recorded)] == [
        ("Navigate Fridge; Open Fridge", "Direct command", "unverified"),
        ("make coffee", "Verified", "planned"),
    ]
    traces = [parse_trace(console.get(f"/api/runs/{one.task_id}/trace").text) for one in sent]
    assert (traces[0].request.steps, traces[1].request.plan_only) == (steps, True)


def test_it_picks_by_pixel_and_pauses_the_planner(attached):
    system, console, _ = attached
    system.client.reset_scene("kitchen")
    assert console.read("/api/simulator/pick", x=0.51, y=0.42)["object_id"].startswith("Window")
    for paused in (True, False):
        console.post("/api/simulator/pause", json={"paused": paused}).raise_for_status()
        until(lambda paused=paused: console.read(STATUS)["paused"] is paused)
        until(lambda paused=paused: system.client.queue.paused is paused)


def test_killed_nodes_are_missed_within_seconds_and_past_runs_stay(system):
    system.allow_kills().start(when_busy="queue")
    system.spawn("web", [*PYPLANNER, "web", "--namespace", system.namespace, "--port", "0"])
    console = client_of(system, "web")
    until(lambda: console.read(STATUS)["ready"])
    running = system.send(waiting()).reach()
    queued = system.send(TaskRequest(task="make coffee"))
    assert until(lambda: console.read(STATUS)["waiting"])[0]["task"] == "make coffee"
    for task in (queued, running):
        console.post(f"/api/runs/{task.task_id}/cancel").raise_for_status()
        assert task.result().outcome is Outcome.CANCELED
    for node in ("skill_executor", "planner"):
        system.processes[node].kill()
        until(lambda node=node: f"No {node}" in console.read(STATUS)["message"], timeout_s=12)
    assert running.task_id in [row["id"] for row in console.read("/api/runs")["runs"]]


def test_the_page_keeps_nothing_of_nodes_that_were_started_again(system, browser):  # noqa: F811
    from playwright.sync_api import expect

    system.allow_kills().start(when_busy="queue")
    system.spawn("web", [*PYPLANNER, "web", "--namespace", system.namespace, "--port", "0"])
    with open_page(browser, client_of(system, "web").url) as page:
        expect(page.locator("#backend")).to_have_text("embedded")
        system.run("flibber the gronk")
        expect(page.locator("#start")).to_have_text("Answer")
        system.processes["planner"].kill()
        expect(page.locator("#fault")).to_contain_text("No planner")
        expect(page.locator("#start")).to_have_text("Run")
        system.start("planner")
        expect(page.locator("#backend")).to_have_text("embedded")
        system.run("open the fridge")
        expect(page.locator("#outcome")).to_have_text("Success")
        system.processes["skill_executor"].kill()
        system.start("skill_executor")
        expect(page.locator("#now-task")).to_have_text("No task yet")
        system.run("make coffee")
        expect(page.locator(".title")).to_have_text(["make coffee"])
        expect(page.locator("#by-run")).to_contain_text("open the fridge")
        system.processes["skill_executor"].terminate()
        expect(page.locator("#camera-note")).to_contain_text("No skill_executor")
        system.start("skill_executor")
        expect(page.locator("#camera")).to_be_visible()


def test_hanging_up_cancels_the_goal(attached):
    _, console, _ = attached
    with console.running(command=LONG_WAIT) as (run_id, _):
        pass
    assert until(lambda: console.read(f"/api/runs/{run_id}")["verdict"])["outcome"] == "canceled"


def test_visual_gets_frames_and_a_close_up_over_ros_with_the_planners_own_key(attached):
    system, console, model = attached
    world = system.client.reset_scene("kitchen")
    mug = world.by_type["Mug"][0].object_id
    model.script = [{"action": action, "object": "mug"} for action in ("Navigate", "Grab")]
    asked = {"task": "pick up the mug", "method": "Visual", "target_object_id": mug}
    result = console.run(**asked, api_key="typed-in-the-page")
    assert result["outcome"] == "success", result["message"]
    assert "Turn 2: Grab Mug" in result["decisions"][-1]
    first, second = (request.body["messages"][-1]["images"] for request in model.requests)
    assert all(base64.b64decode(image).startswith(b"\xff\xd8") for image in first)
    assert (len(first), first[0] != second[0], first[1] == second[1]) == (2, True, True)
    assert {request.headers["authorization"] for request in model.requests} == {f"Bearer {KEY}"}
    assert console.run(**asked, host=model.url)["error_code"] == "INVALID_REQUEST"
